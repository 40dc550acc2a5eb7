/// A box closed on a hull: its axes, and the vertex that each of its faces rests on.
#ifndef ALGORITHMS_BOUNDS_OBB_GRIP_H
#define ALGORITHMS_BOUNDS_OBB_GRIP_H

#include "algorithms/hull/skeleton.h"

typedef struct {
    uint32_t low[3], high[3];
} hm_contacts;

typedef struct {
    hm_vec3 axes[3];
    hm_contacts contacts;
    double volume;
} hm_grip;

/// From the lowest contact along an axis to the highest.
static inline hm_vec3 hm_chord(const hm_skeleton *hull, const hm_contacts *contacts, int axis) {
    const hm_vec3 *vertices = hull->vertices.data;
    return hm_sub(vertices[contacts->high[axis]], vertices[contacts->low[axis]]);
}

/// Moves the contacts from where they are to where the axes put them, and sets the volume.
static inline void hm_grip_close(const hm_skeleton *hull, hm_grip *grip) {
    hm_contacts *on = &grip->contacts;
    grip->volume = 1;
    for (int i = 0; i < 3; i++) {
        on->high[i] = hm_skeleton_climb(hull, on->high[i], grip->axes[i]);
        on->low[i] = hm_skeleton_climb(hull, on->low[i], hm_scale(grip->axes[i], -1));
        grip->volume *= hm_dot(grip->axes[i], hm_chord(hull, on, i));
    }
}

/// The axes, turned by 2 atan(|r|) about the Rodrigues vector r.
static inline void hm_turned_axes(hm_vec3 r, hm_vec3 axes[3]) {
    double squared = hm_dot(r, r), s = 2 / (1 + squared), c = (1 - squared) / 2;
    axes[0] = hm_scale((hm_vec3){r.x * r.x + c, r.x * r.y + r.z, r.x * r.z - r.y}, s);
    axes[1] = hm_scale((hm_vec3){r.y * r.x - r.z, r.y * r.y + c, r.y * r.z + r.x}, s);
    axes[2] = hm_scale((hm_vec3){r.z * r.x + r.y, r.z * r.y - r.x, r.z * r.z + c}, s);
}

/// Turns the box onto nearby edges of the hull for as long as that shrinks it.
void hm_grip_settle(const hm_skeleton *hull, hm_grip *grip);

#endif
