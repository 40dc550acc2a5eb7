#include "tests/algorithms/soups.h"

soup soup_of(size_t kind, size_t count, uint32_t seed) {
    soup made = {hard_body(kind, count, seed), hm_allocate(count, sizeof(hm_triangle))};
    const hm_vec3 *p = made.points.data;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *corner = made.triangles[i].corner;
        for (uint32_t j = 0; j < 3; j++) {
            corner[j] = (uint32_t)((i + j) % count);
            for (uint32_t k = i + j; j > 0 && k < i + 60 && k < count; k += 2)
                if (hm_distance_squared(p[i], p[k]) < hm_distance_squared(p[i], p[corner[j]]))
                    corner[j] = k;
        }
    }
    made.body = (hm_body){points_of(&made.points), made.triangles, count};
    return made;
}

void soup_free(soup *made) {
    free(made->points.data);
    free(made->triangles);
}
