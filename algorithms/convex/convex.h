/// A convex hull laid out for support queries.
#ifndef ALGORITHMS_CONVEX_CONVEX_H
#define ALGORITHMS_CONVEX_CONVEX_H

#include "algorithms/core/points.h"

#include <hullmark/distance.h>

typedef struct {
    hm_vec3 position;
    uint32_t first_neighbor; ///< Its neighbours end where the next vertex's begin.
    bool on_sliver;          ///< So a climb that ends here in a tie proves nothing.
} hm_convex_vertex;

struct hm_convex {
    hm_vec3 center; ///< Vertices are kept relative to this.
    double radius;
    hm_columns columns;

    // Only for a hull large enough to climb.
    hm_convex_vertex *vertices;
    uint32_t *neighbors;
    uint32_t *starts; ///< The support vertex for each cell of a cube map of directions.
    int cells;        ///< Along each side of the cube.
};

/// The vertex farthest along a unit direction. `hint` is any vertex, the nearer the better.
uint32_t hm_convex_support(const hm_convex *convex, hm_vec3 direction, uint32_t hint,
                           hm_work *work);

#endif
