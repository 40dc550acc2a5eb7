/// A DOP's polytope. Each edge lies where two of its planes meet, so clipping each such line by
/// all the slabs finds every corner. The normals are small integers, which keeps this well
/// conditioned however many planes pass through one point.
#include "algorithms/shapes/dop.h"

#include "algorithms/shapes/shape.h"

#include <hullmark/bounds.h>
#include <hullmark/vector.h>

hm_vec3 hm_dop_direction(int k, int slab) {
    bool exists = hm_dop_k_valid(k) && slab >= 0 && slab < k / 2;
    return exists ? hm_slab_direction(k, slab) : (hm_vec3){0, 0, 0};
}

typedef struct {
    const hm_dop *dop;
    hm_vec3 directions[HM_DOP_MOST_SLABS];
    double tolerance; ///< What rounding may have done to an offset.
    hm_vec3 *corners;
    size_t corner_count;
} corner_search;

static void add_corner(corner_search *search, hm_vec3 corner) {
    double reach = 8 * search->tolerance;
    for (size_t i = search->corner_count; i-- > 0;) {
        hm_vec3 apart = hm_abs(hm_sub(search->corners[i], corner));
        if (apart.x <= reach && apart.y <= reach && apart.z <= reach)
            return;
    }
    search->corners[search->corner_count++] = corner;
}

/// Adds the ends of whatever the slabs leave of the line through `point` along `along`.
static void clip_line(corner_search *search, hm_vec3 point, hm_vec3 along) {
    const hm_dop *dop = search->dop;
    double enter = -INFINITY, leave = INFINITY;
    for (int slab = 0; slab < dop->k / 2; slab++) {
        double height = hm_dot(search->directions[slab], point);
        double rate = hm_dot(search->directions[slab], along);
        double below = dop->low[slab] - height, above = dop->high[slab] - height;
        if (rate == 0) {
            if (below > search->tolerance || above < -search->tolerance)
                return;
            continue;
        }
        double first = (rate > 0 ? below : above) / rate, last = (rate > 0 ? above : below) / rate;
        enter = first > enter ? first : enter;
        leave = last < leave ? last : leave;
        if (enter > leave + search->tolerance)
            return;
    }
    add_corner(search, hm_add_scaled(point, along, enter));
    add_corner(search, hm_add_scaled(point, along, leave));
}

/// Two slabs meet in four parallel lines.
static void clip_lines_of(corner_search *search, int i, int j) {
    const hm_dop *dop = search->dop;
    hm_vec3 along = hm_cross(search->directions[i], search->directions[j]);
    hm_vec3 per_i = hm_cross(search->directions[j], along);
    hm_vec3 per_j = hm_cross(along, search->directions[i]);
    for (int sides = 0; sides < 4; sides++) {
        hm_vec3 point = hm_add(hm_scale(per_i, sides & 1 ? dop->high[i] : dop->low[i]),
                               hm_scale(per_j, sides & 2 ? dop->high[j] : dop->low[j]));
        clip_line(search, hm_scale(point, 1 / hm_dot(along, along)), along);
    }
}

size_t hm_dop_corners(const hm_dop *dop, hm_vec3 corners[HM_DOP_MOST_CORNERS]) {
    corner_search search = {dop, .corners = corners};
    for (int slab = 0; slab < dop->k / 2; slab++) {
        search.directions[slab] = hm_dop_direction(dop->k, slab);
        double magnitude = fabs(dop->low[slab]) + fabs(dop->high[slab]);
        if (!isfinite(magnitude))
            return 0;
        search.tolerance = fmax(search.tolerance, 0x1p-47 * magnitude);
    }
    for (int i = 0; i < dop->k / 2; i++)
        for (int j = 0; j < i; j++)
            clip_lines_of(&search, i, j);
    for (size_t i = 0; i < search.corner_count; i++)
        corners[i] = hm_add(corners[i], dop->origin);
    return search.corner_count;
}

hm_status hm_dop_polytope(const hm_dop *dop, hm_polytope *polytope) {
    if (!hm_dop_k_valid(dop->k))
        return HM_INVALID;
    hm_vec3 corners[HM_DOP_MOST_CORNERS];
    return hm_convex_hull((hm_points){corners, hm_dop_corners(dop, corners)}, polytope);
}

static hm_status move(const hm_shape *shape, const hm_affine *transform, hm_shape *moved) {
    hm_status status = hm_dop_move(shape, transform, &moved->dop);
    return status == HM_OK ? hm_dop_polytope(&moved->dop, &moved->polytope) : status;
}

const hm_shape_table hm_dop_table = {"dop",          hm_hull_volume, hm_hull_support, hm_hull_mesh,
                                     hm_hull_around, move,           hm_hull_release};
