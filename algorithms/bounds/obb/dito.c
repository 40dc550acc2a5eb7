/// DiTO-14 (Larsson and Källberg 2011). Two tetrahedra on one base are built from 14 extreme
/// points. Each edge of each of their triangles offers a frame, and the one whose box around those
/// points has the least surface wins, unless the axis-aligned box has less.
#include "algorithms/bounds/obb/along.h"
#include "algorithms/bounds/obb/extremes_kernel.h"
#include "algorithms/core/frame.h"
#include "algorithms/core/points.h"
#include "algorithms/hull/polytope.h"

#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>

enum { MOST_FRAMES = 7 * 3 };

/// A triangle whose sides make a smaller angle has no normal to speak of.
#define LEAST_SINE 0x1p-48

typedef struct {
    hm_vec3 axes[3 * MOST_FRAMES + HM_MOST_LANES];
    size_t count; ///< Of axes, three to a frame.
} frames;

static void search_chunk(void *found, size_t index, hm_points chunk) {
    HM_DISPATCH(hm_find_extremes)(chunk, (hm_extremes *)found + index);
}

static hm_extremes find_extremes(hm_points points) {
    hm_extremes found[HM_MOST_CHUNKS];
    size_t chunks = hm_visit_chunks(points, search_chunk, found);
    hm_extremes all = found[0];
    if (chunks > 1)
        search_chunk(&all, 0, (hm_points){(const hm_vec3 *)found, chunks * HM_EXTREMES});
    return all;
}

static hm_vec3 unit(hm_vec3 v) {
    return hm_scale(v, 1 / hm_length(v));
}

static void offer_triangle(frames *offered, hm_vec3 a, hm_vec3 b, hm_vec3 c) {
    const hm_vec3 edges[3] = {hm_sub(b, a), hm_sub(c, b), hm_sub(a, c)};
    hm_vec3 normal = hm_cross(edges[0], edges[1]);
    double most = hm_dot(edges[0], edges[0]) * hm_dot(edges[1], edges[1]);
    if (!(hm_dot(normal, normal) > LEAST_SINE * LEAST_SINE * most))
        return;
    for (int i = 0; i < 3; i++) {
        // A sliver's normal is not quite square to its edges, so the frame takes it afresh.
        hm_vec3 *axes = offered->axes + offered->count;
        axes[0] = unit(edges[i]);
        axes[1] = unit(hm_cross(normal, edges[i]));
        axes[2] = hm_cross(axes[0], axes[1]);
        offered->count += hm_finite(axes[2]) ? 3 : 0;
    }
}

static void offer_tetrahedron(frames *offered, const hm_vec3 base[3], hm_vec3 apex) {
    for (int i = 0; i < 3; i++)
        offer_triangle(offered, base[i], base[(i + 1) % 3], apex);
}

/// The pair of extremes that lie farthest apart, then the extreme farthest from their line.
static void find_base(const hm_vec3 p[HM_EXTREMES], hm_vec3 base[3]) {
    int widest = 0;
    for (int i = 2; i < HM_EXTREMES; i += 2)
        if (hm_distance_squared(p[i], p[i + 1]) > hm_distance_squared(p[widest], p[widest + 1]))
            widest = i;
    base[0] = base[2] = p[widest];
    base[1] = p[widest + 1];
    double farthest = 0;
    for (int i = 0; i < HM_EXTREMES; i++) {
        hm_vec3 across = hm_cross(hm_sub(base[1], base[0]), hm_sub(p[i], base[0]));
        if (hm_dot(across, across) > farthest) {
            farthest = hm_dot(across, across);
            base[2] = p[i];
        }
    }
}

static void offer_frames(const hm_extremes *extremes, frames *offered) {
    hm_vec3 base[3];
    find_base(extremes->points, base);
    offer_triangle(offered, base[0], base[1], base[2]);
    if (offered->count == 0) { // The extremes lie on a line.
        bool is_point = hm_distance_squared(base[0], base[1]) == 0;
        hm_frame_about(is_point ? (hm_vec3){0, 0, 1} : unit(hm_sub(base[1], base[0])),
                       offered->axes);
        offered->count = 3;
        return;
    }
    hm_points all = {extremes->points, HM_EXTREMES};
    hm_vec3 up = offered->axes[2];
    offer_tetrahedron(offered, base, all.data[hm_farthest_along(all, up)]);
    offer_tetrahedron(offered, base, all.data[hm_farthest_along(all, hm_scale(up, -1))]);
}

/// In proportion to the surface of a box with these sides.
static double surface_of(const double sides[3]) {
    return sides[0] * sides[1] + sides[1] * sides[2] + sides[2] * sides[0];
}

static const hm_vec3 *best_frame(const hm_extremes *extremes, const frames *offered) {
    double widths[sizeof offered->axes / sizeof *offered->axes];
    size_t padded = (offered->count + HM_MOST_LANES - 1) / HM_MOST_LANES * HM_MOST_LANES, best = 0;
    HM_DISPATCH(hm_extreme_widths)(extremes, offered->axes, padded, widths);
    for (size_t i = 3; i < offered->count; i += 3)
        best = surface_of(widths + i) < surface_of(widths + best) ? i : best;
    return offered->axes + best;
}

hm_status hm_obb_dito(hm_points points, hm_obb *box) {
    if (!hm_points_valid(points))
        return HM_INVALID;
    hm_extremes extremes = find_extremes(points), centred;
    hm_points corners = {extremes.points, HM_EXTREMES};
    hm_vec3 origin = hm_origin_near(corners);
    for (int i = 0; i < HM_EXTREMES; i++)
        centred.points[i] = hm_sub(extremes.points[i], origin);
    frames offered = {0};
    offer_frames(&centred, &offered);
    *box = hm_obb_along(points, origin, best_frame(&centred, &offered));

    hm_obb aligned = hm_obb_along(corners, origin, hm_pose_identity().rotation);
    if (surface_of(aligned.half_extents) < surface_of(box->half_extents))
        *box = aligned;
    return hm_points_finite(corners) && hm_finite(box->center) ? HM_OK : HM_INVALID;
}

static hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) {
    (void)call;
    shape->type = HM_SHAPE_OBB;
    return hm_obb_dito(body->points, &shape->obb);
}

const hm_fit_module hm_fit_obb_dito = {
    .info = {HM_FIT_INFO, .name = "obb-dito", .guarantee = HM_HEURISTIC, .thread_safe = true,
             .summary = "box on an edge of two tetrahedra of extreme points (DiTO-14)",
             .citation = "Larsson and Källberg 2011"},
    .fit = fit,
};
