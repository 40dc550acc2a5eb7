#include "algorithms/mesh/ray/polygon.h"

#include <string.h>

void hm_polygon_clip(hm_convex_polygon *polygon, const hm_divider *plane, double margin) {
    const hm_vec3 *corners = polygon->corners;
    double heights[HM_MOST_CORNERS];
    bool any_above = false;
    for (int i = 0; i < polygon->count; i++) {
        heights[i] = hm_height_above(plane, corners[i]) - margin;
        any_above |= heights[i] > 0;
    }
    if (!any_above)
        return;
    hm_vec3 kept[2 * HM_MOST_CORNERS];
    int count = 0;
    for (int i = 0, before = polygon->count - 1; i < polygon->count; before = i++) {
        if ((heights[before] > 0) != (heights[i] > 0))
            kept[count++] = hm_add_scaled(corners[before], hm_sub(corners[i], corners[before]),
                                          heights[before] / (heights[before] - heights[i]));
        if (heights[i] <= 0)
            kept[count++] = corners[i];
    }
    if (count <= HM_MOST_CORNERS) {
        memcpy(polygon->corners, kept, (size_t)count * sizeof *kept);
        polygon->count = count;
    }
}

hm_vec3 hm_polygon_normal(const hm_convex_polygon *polygon) {
    const hm_vec3 *p = polygon->corners;
    hm_vec3 sum = {0, 0, 0};
    for (int i = 2; i < polygon->count; i++)
        sum = hm_add(sum, hm_cross(hm_sub(p[i - 1], p[0]), hm_sub(p[i], p[0])));
    return sum;
}

hm_aabb hm_polygon_bounds(const hm_convex_polygon *polygon) {
    hm_aabb box = {polygon->corners[0], polygon->corners[0]};
    for (int i = 1; i < polygon->count; i++)
        box = (hm_aabb){hm_min(box.min, polygon->corners[i]), hm_max(box.max, polygon->corners[i])};
    return box;
}
