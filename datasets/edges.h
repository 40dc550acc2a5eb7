/// Which triangles meet along which edges. Half-edge 3t + k leaves corner k of triangle t.
#ifndef DATASETS_EDGES_H
#define DATASETS_EDGES_H

#include <hullmark/core.h>

/// So that a half-edge's number fits in 32 bits.
#define HM_MOST_TRIANGLES 1400000000

static inline uint32_t hm_edge_next(uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline uint32_t hm_edge_previous(uint32_t edge) {
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

static inline uint32_t hm_edge_start(const hm_triangle *triangles, uint32_t edge) {
    return triangles[edge / 3].corner[edge % 3];
}

/// The corner of the half-edge's triangle that it does not touch.
static inline uint32_t hm_edge_apex(const hm_triangle *triangles, uint32_t edge) {
    return hm_edge_start(triangles, hm_edge_previous(edge));
}

/// Links the half-edges between the same two points, in either direction, into a cycle, and
/// returns each one's successor: itself on a border, its twin where two triangles meet.
/// The caller frees the array. NULL if memory runs out.
uint32_t *hm_edge_mates(const hm_body *mesh);

#endif
