#include "algorithms/hull/heights_kernel.h"

#include "algorithms/core/lanes.h"

void HM_KERNEL(hm_greatest_heights)(hm_height_batch *batch, const hm_filter_plane *planes,
                                    size_t plane_count) {
    for (size_t i = 0; i < batch->count; i += HM_LANES) {
        hm_lanes3 p = {lanes_load(batch->x + i), lanes_load(batch->y + i),
                       lanes_load(batch->z + i)};
        hm_lanes greatest = lanes_splat(-INFINITY), which = {0}, index = {0};
        for (size_t j = 0; j < plane_count; j++, index += 1) {
            // Not fused: every width then builds the same triangles, which searches rely on.
            hm_vec3 normal = planes[j].normal;
            hm_lanes height =
                (p.x * normal.x + planes[j].offset) + (p.y * normal.y + p.z * normal.z);
            which = lanes_select(height > greatest, index, which);
            greatest = lanes_max(height, greatest);
        }
        lanes_store(batch->height + i, greatest);
        lanes_store(batch->plane + i, which);
    }
}
