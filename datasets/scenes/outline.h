/// A scene's nodes as the file has them. assimp rounds their transforms to single precision, and
/// copies out every instance before it can be asked how many there are.
#ifndef DATASETS_SCENES_OUTLINE_H
#define DATASETS_SCENES_OUTLINE_H

#include "datasets/formats/file.h"
#include "datasets/scenes/affine.h"

enum { HM_DEEPEST_NODE = 2000, HM_MOST_INSTANCES = 1000000 };

typedef struct {
    hm_affine map;
    bool has_map;     ///< False where the transform is left to assimp.
    size_t *children; ///< In assimp's order. A node may be the child of many.
    size_t child_count;
} hm_outline_node;

/// It has no node if the file could not be made out: the verdict on that is assimp's.
typedef struct {
    hm_outline_node *nodes;
    size_t count, root;
} hm_outline;

// Messages do not name the file.

/// Of glTF 2, as text or as GLB. Refuses the extensions that assimp would misread.
hm_status hm_gltf_outline(const hm_file *file, hm_outline *outline, hm_error *error);

hm_status hm_collada_outline(const hm_file *file, hm_outline *outline, hm_error *error);

/// Refuses a cycle, and nodes past the limits, in linear time.
hm_status hm_outline_check(const hm_outline *outline, hm_error *error);

void hm_outline_free(hm_outline *outline);

#define HM_FAIL_NESTING(error)                                                                     \
    HM_FAIL(error, HM_INVALID, "its nodes nest more than %d deep; flatten the scene",              \
            HM_DEEPEST_NODE)

#endif
