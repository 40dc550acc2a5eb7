#include "algorithms/bounds/round/spread.h"

#include "algorithms/bounds/round/farthest_kernel.h"
#include "algorithms/core/frame.h"

#include <hullmark/bounds.h>

static bool precedes(hm_vec3 a, hm_vec3 b) {
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

/// A corner of the body that does not depend on the order of its points.
static hm_vec3 first_corner(hm_points points) {
    hm_vec3 first = points.data[0];
    for (size_t i = 1; i < points.count; i++)
        if (precedes(points.data[i], first))
            first = points.data[i];
    return first;
}

/// Turns the axes from the ith on, so that the ith points along `offset` as nearly as it can.
static void aim_axis(hm_vec3 axes[3], int i, hm_vec3 offset) {
    if (i == 0) {
        hm_vec3 frame[3];
        hm_frame_about(hm_normalize(offset), frame);
        for (int j = 0; j < 3; j++)
            axes[j] = frame[(j + 2) % 3];
    } else if (i == 1) {
        hm_vec3 across = {0, hm_dot(axes[1], offset), hm_dot(axes[2], offset)};
        axes[1] = hm_unrotate(axes, hm_normalize(across));
        axes[2] = hm_cross(axes[0], axes[1]);
    } else if (hm_dot(axes[2], offset) < 0) {
        axes[2] = hm_scale(axes[2], -1);
    }
}

hm_status hm_spread_of(hm_points points, hm_spread *spread) {
    hm_aabb box;
    if (hm_aabb_fit(points, &box) != HM_OK)
        return HM_INVALID;
    double size = hm_length(hm_sub(box.max, box.min));
    hm_vec3 magnitudes = hm_max(hm_abs(box.min), hm_abs(box.max)), origin = first_corner(points);
    if (!isfinite(size) || !hm_finite(origin))
        return HM_INVALID;

    *spread = (hm_spread){.corners = {origin}, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int i = 0; i < 3; i++) {
        hm_gauge off_span = {.center = origin};
        for (int j = i; j < 3; j++)
            off_span.rows[j] = spread->axes[j];
        hm_farthest farthest = HM_DISPATCH(hm_farthest_by_gauge)(points, &off_span);
        if (farthest.squared <= 0)
            break;
        aim_axis(spread->axes, i, hm_sub(points.data[farthest.index], origin));
        double rounding = 0x1p-49 * (size + hm_dot(hm_abs(spread->axes[i]), magnitudes));
        if (i > 0 && sqrt(farthest.squared) <= rounding)
            break;
        spread->widths[i] = sqrt(farthest.squared);
        spread->corners[++spread->dimension] = points.data[farthest.index];
    }
    return HM_OK;
}
