/// Placing the parts of a body. Unlike a pose, an affine map may scale, shear and mirror.
#ifndef DATASETS_SCENES_AFFINE_H
#define DATASETS_SCENES_AFFINE_H

#include "datasets/formats/builder.h"

typedef struct {
    hm_vec3 rows[3];
    hm_vec3 translation;
} hm_affine;

hm_affine hm_affine_scaling(hm_vec3 factors);

hm_affine hm_affine_identity(void);

/// The rotation of a quaternion of any length; the identity if that is zero.
hm_affine hm_affine_turning(hm_vec3 imaginary, double real);

hm_vec3 hm_affine_apply(const hm_affine *map, hm_vec3 point);

/// `inner`, then `outer`.
hm_affine hm_affine_compose(hm_affine outer, hm_affine inner);

/// Adds a face of the part whose points begin at `first`. Where the part's map is a mirror, the
/// corners go in backwards, so that an outward face stays outward.
void hm_affine_add_face(const hm_affine *map, size_t first, const uint32_t *corners, size_t count,
                        hm_builder *builder);

#endif
