#include "datasets/scenes/affine.h"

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

void hm_affine_add_face(const hm_affine *map, size_t first, const uint32_t *corners, size_t count,
                        hm_builder *builder) {
    bool mirrors = hm_affine_determinant(map) < 0;
    for (size_t i = 0; i < count; i++)
        hm_builder_add_corner(builder, first + corners[mirrors ? count - 1 - i : i]);
    hm_builder_end_face(builder);
}
