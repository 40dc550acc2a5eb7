/// The tree of a URDF robot's links, with every joint at zero.
#ifndef DATASETS_SCENES_LINKS_H
#define DATASETS_SCENES_LINKS_H

#include "datasets/scenes/affine.h"
#include "datasets/scenes/xml.h"

typedef struct hm_link {
    const char *name;
    const xmlNode *element;
    const xmlNode *joint; ///< The one that holds it to its parent; NULL for the base.
    struct hm_link *parent, *first_child, *next_sibling;
    hm_affine frame; ///< From its own frame to the base's.
    bool placed;
} hm_link;

/// In the file's order. They borrow from the document.
typedef struct {
    hm_link *links;
    size_t count;
} hm_links;

/// Free `tree->links` whatever the outcome.
hm_status hm_links_read(const xmlNode *robot, hm_links *tree, hm_error *error);

/// Reads the <origin> of a joint or a shape. With none, it is the identity.
hm_status hm_origin_read(const xmlNode *owner, hm_affine *origin, hm_error *error);

#endif
