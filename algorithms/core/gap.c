#include <hullmark/distance.h>
#include <hullmark/vector.h>

hm_gap hm_gap_between(hm_vec3 point_a, hm_vec3 point_b) {
    hm_vec3 across = hm_sub(point_b, point_a);
    return (hm_gap){hm_length(across), point_a, point_b, hm_normalize(across)};
}
