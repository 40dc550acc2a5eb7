/// Placing the parts of a body.
#ifndef DATASETS_SCENES_AFFINE_H
#define DATASETS_SCENES_AFFINE_H

#include "datasets/formats/builder.h"

#include <hullmark/vector.h>

/// The rotation of a quaternion of any length; the identity if that is zero.
hm_affine hm_affine_turning(hm_vec3 imaginary, double real);

/// Adds a face of the part whose points begin at `first`. Where the part's map is a mirror, the
/// corners go in backwards, so that an outward face stays outward.
void hm_affine_add_face(const hm_affine *map, size_t first, const uint32_t *corners, size_t count,
                        hm_builder *builder);

#endif
