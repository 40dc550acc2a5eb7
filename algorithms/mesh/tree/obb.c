/// Boxes on the principal axes of a node's surface, tested on 15 axes (Gottschalk, Lin and Manocha
/// 1996). The surface is that of the triangles themselves, not of their hull.
#include "algorithms/core/frame.h"
#include "algorithms/mesh/tree/moments.h"
#include "algorithms/mesh/tree/volume.h"

#include <hullmark/overlap.h>

/// Lengths below this lose digits when they are squared.
#define SHORTEST 0x1p-450

/// Along the longest edge, and flat in the triangle's plane. Square even for a sliver.
static void axes_of_triangle(const hm_vec3 c[3], hm_vec3 axes[3]) {
    const hm_vec3 edges[3] = {hm_sub(c[1], c[0]), hm_sub(c[2], c[1]), hm_sub(c[0], c[2])};
    hm_vec3 lengths = {hm_length(edges[0]), hm_length(edges[1]), hm_length(edges[2])};
    int longest = hm_dominant_axis(lengths);
    bool has_length = hm_coordinate(lengths, longest) > SHORTEST;
    hm_frame_about(has_length ? hm_normalize(edges[longest]) : (hm_vec3){0, 0, 1}, axes);

    hm_vec3 across = hm_rotate(axes, edges[(longest + 1) % 3]);
    across.z = 0;
    if (hm_length(across) > SHORTEST) {
        axes[0] = hm_unrotate(axes, hm_normalize(across));
        axes[1] = hm_cross(axes[2], axes[0]);
    }
}

/// A triangle has the moments of a twelfth of its area at each corner, and the rest at its centre.
static hm_status axes_of_surface(hm_points corners, hm_vec3 axes[3]) {
    hm_moments sums = {0};
    double total = 0;
    for (const hm_vec3 *c = corners.data; c < corners.data + corners.count; c += 3) {
        // The floor lets triangles that have all collapsed count alike.
        double area = hm_length(hm_cross(hm_sub(c[1], c[0]), hm_sub(c[2], c[0]))) + SHORTEST;
        hm_vec3 center = {0, 0, 0};
        for (int i = 0; i < 3; i++) {
            hm_vec3 corner = hm_sub(c[i], corners.data[0]);
            sums = hm_moments_with(sums, corner, area);
            center = hm_add_scaled(center, corner, 1.0 / 3);
        }
        sums = hm_moments_with(sums, center, 9 * area);
        total += 12 * area;
    }
    return hm_principal_axes(sums, total, axes);
}

static hm_obb box_along(const hm_vec3 axes[3], hm_points corners) {
    hm_vec3 low = {0, 0, 0}, high = low;
    for (size_t i = 1; i < corners.count; i++) {
        hm_vec3 heights = hm_rotate(axes, hm_sub(corners.data[i], corners.data[0]));
        low = hm_min(low, heights);
        high = hm_max(high, heights);
    }
    hm_vec3 half = hm_scale(hm_sub(high, low), 0.5);
    int first = hm_dominant_axis(half), second = (first + 1) % 3, third = (first + 2) % 3;
    if (hm_coordinate(half, second) < hm_coordinate(half, third))
        second = third, third = (first + 1) % 3;
    return (hm_obb){
        hm_add(corners.data[0], hm_unrotate(axes, hm_add(low, half))),
        {axes[first], axes[second], hm_cross(axes[first], axes[second])},
        {hm_coordinate(half, first), hm_coordinate(half, second), hm_coordinate(half, third)}};
}

static hm_status fit(const hm_volume_table *kind, const hm_contents *contents, void *volume,
                     double *girth) {
    (void)kind;
    hm_vec3 axes[3];
    if (!contents->children[0])
        axes_of_triangle(contents->corners.data, axes);
    else if (axes_of_surface(contents->corners, axes) != HM_OK)
        return HM_INVALID;
    hm_obb *box = volume;
    *box = box_along(axes, contents->corners);
    *girth = 4 * box->half_extents[0] * box->half_extents[0];
    return HM_OK;
}

static void move(const hm_volume_table *kind, const void *volume, hm_points corners,
                 const hm_move *by, hm_moved_volume *moved) {
    (void)kind, (void)corners;
    const hm_obb *box = volume;
    moved->obb.center = hm_pose_apply(&by->pose, box->center);
    for (int i = 0; i < 3; i++) {
        moved->obb.axes[i] = hm_rotate(by->pose.rotation, box->axes[i]);
        moved->obb.half_extents[i] = box->half_extents[i] + by->margin;
    }
}

static bool meets(const void *volume, const hm_moved_volume *moved) {
    return hm_obbs_overlap(volume, &moved->obb);
}

const hm_volume_table hm_obb_volume = {sizeof(hm_obb), .oriented = true, fit, move, meets};
