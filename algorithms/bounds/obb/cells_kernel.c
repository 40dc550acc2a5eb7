/// A box is at least as wide as any chord of the hull, projected on its axis. With the rotation
/// written as a Rodrigues vector r, that projection is a quadratic in r, divided by 1 + r . r.
/// Each of the two is bounded by a linear function over the cell. A product of positive linear
/// functions is log-concave, so it is least at a corner.
///
/// Nothing is fused, so that every vector width takes the same path to the same box.
#include "algorithms/bounds/obb/cells_kernel.h"

#include "algorithms/core/lanes.h"

/// A cell in each lane.
typedef struct {
    hm_lanes3 center, half, chords[3];
} batch;

/// value + slope . t, where each coordinate of t runs from -1 to 1 across the cell.
typedef struct {
    hm_lanes value;
    hm_lanes3 slope;
} linear;

HM_INLINE hm_lanes magnitude(hm_lanes v) {
    return lanes_max(v, -v);
}

HM_INLINE hm_lanes dot(hm_lanes3 a, hm_lanes3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HM_INLINE hm_lanes3 cycled(hm_lanes3 v, int times) {
    return times == 0 ? v : times == 1 ? (hm_lanes3){v.y, v.z, v.x} : (hm_lanes3){v.z, v.x, v.y};
}

HM_INLINE hm_lanes least_of(linear f) {
    return f.value - magnitude(f.slope.x) - magnitude(f.slope.y) - magnitude(f.slope.z);
}

HM_INLINE hm_lanes at_corner(linear f, int corner) {
    return f.value + (corner & 4 ? f.slope.z : -f.slope.z) + (corner & 2 ? f.slope.y : -f.slope.y) +
           (corner & 1 ? f.slope.x : -f.slope.x);
}

/// Lies below the quadratic. Sets `play` to how far each coordinate can move it in the cell.
HM_INLINE linear projection_of(const batch *cells, int axis, hm_lanes3 *play) {
    hm_lanes3 r = cycled(cells->center, axis), h = cycled(cells->half, axis); // The axis is now x.
    hm_lanes3 d = cycled(cells->chords[axis], axis);
    hm_lanes along = dot(r, d);
    hm_lanes value = (1 - dot(r, r)) * d.x + 2 * (r.x * along + r.z * d.y - r.y * d.z);
    hm_lanes3 slope = {2 * h.x * along, 2 * h.y * (r.x * d.y - r.y * d.x - d.z),
                       2 * h.z * (r.x * d.z - r.z * d.x + d.y)};
    hm_lanes bend = lanes_max(d.x * (h.y * h.y + h.z * h.z), -d.x * h.x * h.x);
    hm_lanes twist_y = 2 * h.x * h.y * magnitude(d.y), twist_z = 2 * h.x * h.z * magnitude(d.z);
    *play = cycled((hm_lanes3){magnitude(slope.x) + twist_y + twist_z, magnitude(slope.y) + twist_y,
                               magnitude(slope.z) + twist_z},
                   (3 - axis) % 3);
    return (linear){value - bend - twist_y - twist_z, cycled(slope, (3 - axis) % 3)};
}

/// Lies below 1 / (1 + r . r), because 1 / (1 + y) >= 1 - y.
HM_INLINE linear reciprocal_of(const batch *cells) {
    hm_lanes3 r = cells->center, h = cells->half;
    hm_lanes at_center = 1 / (1 + dot(r, r)), fall = -at_center * at_center;
    return (linear){at_center + fall * dot(h, h),
                    {2 * fall * r.x * h.x, 2 * fall * r.y * h.y, 2 * fall * r.z * h.z}};
}

HM_INLINE hm_lanes least_product(const linear widths[3], linear scale) {
    hm_lanes least = lanes_splat(INFINITY);
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; corner++) {
        hm_lanes s = at_corner(scale, corner);
        least = lanes_min(least, at_corner(widths[0], corner) * at_corner(widths[1], corner) *
                                     at_corner(widths[2], corner) * (s * s * s));
    }
    return least;
}

/// Sets `loss` to the share of the volume that the bound gives away to each coordinate.
HM_INLINE hm_lanes bound_of(const batch *cells, hm_lanes least_width, hm_lanes3 *loss) {
    linear widths[3], scale = reciprocal_of(cells);
    hm_lanes apart = lanes_splat(1), narrowest = lanes_splat(INFINITY);
    hm_lanes3 h = cells->half;
    *loss = (hm_lanes3){8 * h.x * h.x, 8 * h.y * h.y, 8 * h.z * h.z};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        hm_lanes3 play;
        linear width = widths[axis] = projection_of(cells, axis, &play);
        hm_lanes least = least_of(width) * least_of(scale);
        hm_lanes per_width = 1 / lanes_max(width.value, least_width);
        narrowest = lanes_min(narrowest, least);
        apart *= lanes_max(least, least_width);
        loss->x += play.x * per_width;
        loss->y += play.y * per_width;
        loss->z += play.z * per_width;
    }
    return lanes_select(narrowest > 0, lanes_max(least_product(widths, scale), apart), apart);
}

/// Lanes past the count repeat the first cell.
HM_INLINE batch load_batch(const hm_cell *cells, size_t count, const hm_skeleton *hull) {
    hm_vec3 center[HM_LANES], half[HM_LANES], chords[3][HM_LANES];
    for (size_t lane = 0; lane < HM_LANES; lane++) {
        const hm_cell *cell = &cells[lane < count ? lane : 0];
        center[lane] = cell->center;
        half[lane] = cell->half;
        for (int axis = 0; axis < 3; axis++)
            chords[axis][lane] = hm_chord(hull, &cell->contacts, axis);
    }
    return (batch){
        lanes_load_points(center),
        lanes_load_points(half),
        {lanes_load_points(chords[0]), lanes_load_points(chords[1]), lanes_load_points(chords[2])}};
}

void HM_KERNEL(hm_bound_cells)(hm_cell *cells, size_t count, const hm_skeleton *hull,
                               double least_width) {
    for (size_t first = 0; first < count; first += HM_LANES) {
        batch some = load_batch(cells + first, count - first, hull);
        hm_lanes3 loss;
        hm_lanes bound = bound_of(&some, lanes_splat(least_width), &loss);
        hm_lanes cut = lanes_select(loss.y > loss.x, lanes_splat(1), lanes_splat(0));
        cut = lanes_select(loss.z > lanes_max(loss.x, loss.y), lanes_splat(2), cut);
        for (size_t lane = 0; lane < HM_LANES && first + lane < count; lane++) {
            cells[first + lane].bound = bound[lane];
            cells[first + lane].cut = (int)cut[lane];
        }
    }
}
