/// The volume is least at a kink, as a rule where three edges of the hull lie in faces of the box
/// (Jylänki 2015). From near such a place, Newton's method on those three lands exactly on it.
#include "algorithms/bounds/obb/grip.h"

enum { MOST_STEPS = 12, EDGES = 6 };

#define LEAST_GAIN 0x1p-50
#define PARALLEL 1e-6 // Two edges whose sine is less hold an axis no better than one.

/// An edge at a contact. A small turn w, in the box's frame, lays it flat if w . lever = -rise.
typedef struct {
    hm_vec3 lever;
    double rise;
} edge;

/// The flattest edge at the two contacts of an axis that is not parallel to `other`.
static edge flattest_edge(const hm_skeleton *hull, const hm_grip *grip, int axis, hm_vec3 other) {
    const uint32_t ends[2] = {grip->contacts.low[axis], grip->contacts.high[axis]};
    const hm_vec3 *vertices = hull->vertices.data, up = hm_pose_identity().rotation[axis];
    edge flattest = {{0, 0, 0}, 1};
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = hull->first[ends[side]]; i < hull->first[ends[side] + 1]; i++) {
            hm_vec3 along = hm_sub(vertices[hull->neighbors[i]], vertices[ends[side]]);
            double rise = hm_dot(along, grip->axes[axis]);
            if (rise * rise >= flattest.rise * flattest.rise * hm_dot(along, along))
                continue;
            along = hm_normalize(hm_rotate(grip->axes, along));
            edge found = {hm_cross(up, along), hm_coordinate(along, axis)};
            if (hm_length(hm_cross(found.lever, other)) >= PARALLEL * hm_length(other))
                flattest = found;
        }
    }
    return flattest;
}

/// Keeps in `best` the box that lays the three edges flat, if it is smaller.
static void try_edges(const hm_skeleton *hull, const hm_grip *from, edge a, edge b, edge c,
                      hm_grip *best) {
    hm_vec3 bc = hm_cross(b.lever, c.lever), ca = hm_cross(c.lever, a.lever);
    hm_vec3 sum = hm_add_scaled(hm_scale(bc, a.rise), ca, b.rise);
    sum = hm_add_scaled(sum, hm_cross(a.lever, b.lever), c.rise);
    hm_vec3 half_turn = hm_scale(sum, -0.5 / hm_dot(a.lever, bc));
    if (!(hm_dot(half_turn, half_turn) < 0.1))
        return;
    hm_grip turned = *from;
    hm_turned_axes(half_turn, turned.axes);
    turned.volume = 1;
    for (int i = 0; i < 3; i++) {
        turned.axes[i] = hm_unrotate(from->axes, turned.axes[i]);
        turned.volume *= hm_dot(turned.axes[i], hm_chord(hull, &from->contacts, i));
    }
    if (turned.volume >= best->volume) // Moving the contacts could only add to it.
        return;
    hm_grip_close(hull, &turned);
    if (turned.volume < best->volume)
        *best = turned;
}

void hm_grip_settle(const hm_skeleton *hull, hm_grip *grip) {
    for (int step = 0; step < MOST_STEPS; step++) {
        hm_grip from = *grip;
        edge edges[EDGES];
        for (int axis = 0; axis < 3; axis++) {
            edges[2 * axis] = flattest_edge(hull, &from, axis, (hm_vec3){0, 0, 0});
            edges[2 * axis + 1] = flattest_edge(hull, &from, axis, edges[2 * axis].lever);
        }
        for (int i = 0; i < EDGES; i++)
            for (int j = 0; j < i; j++)
                for (int k = 0; k < j; k++)
                    try_edges(hull, &from, edges[i], edges[j], edges[k], grip);
        if (grip->volume >= from.volume * (1 - LEAST_GAIN))
            return;
    }
}
