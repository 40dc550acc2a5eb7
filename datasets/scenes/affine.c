#include "datasets/scenes/affine.h"

#include <hullmark/vector.h>

hm_affine hm_affine_scaling(hm_vec3 factors) {
    return (hm_affine){.rows = {{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}}};
}

hm_affine hm_affine_identity(void) {
    return hm_affine_scaling(hm_vec3_of(1, 1, 1));
}

hm_affine hm_affine_turning(hm_vec3 imaginary, double real) {
    double size =
        fmax(fmax(fabs(imaginary.x), fabs(imaginary.y)), fmax(fabs(imaginary.z), fabs(real)));
    if (size == 0)
        return hm_affine_identity();
    double x = imaginary.x / size, y = imaginary.y / size, z = imaginary.z / size, w = real / size;
    double norm = x * x + y * y + z * z + w * w;
    return (hm_affine){.rows = {
                           {1 - 2 * (y * y + z * z) / norm, 2 * (x * y - z * w) / norm,
                            2 * (x * z + y * w) / norm},
                           {2 * (x * y + z * w) / norm, 1 - 2 * (x * x + z * z) / norm,
                            2 * (y * z - x * w) / norm},
                           {2 * (x * z - y * w) / norm, 2 * (y * z + x * w) / norm,
                            1 - 2 * (x * x + y * y) / norm},
                       }};
}

hm_vec3 hm_affine_apply(const hm_affine *map, hm_vec3 point) {
    return hm_add(hm_rotate(map->rows, point), map->translation);
}

hm_affine hm_affine_compose(hm_affine outer, hm_affine inner) {
    hm_affine both = {.translation = hm_affine_apply(&outer, inner.translation)};
    for (int row = 0; row < 3; row++)
        both.rows[row] = hm_unrotate(inner.rows, outer.rows[row]);
    return both;
}

void hm_affine_add_face(const hm_affine *map, size_t first, const uint32_t *corners, size_t count,
                        hm_builder *builder) {
    bool mirrors = hm_dot(map->rows[0], hm_cross(map->rows[1], map->rows[2])) < 0;
    for (size_t i = 0; i < count; i++)
        hm_builder_add_corner(builder, first + corners[mirrors ? count - 1 - i : i]);
    hm_builder_end_face(builder);
}
