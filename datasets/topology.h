/// What kind of surface a mesh is. Coincident vertices count as one, and the triangles that this
/// collapses do not count. Which way the triangles are wound does not matter.
#ifndef DATASETS_TOPOLOGY_H
#define DATASETS_TOPOLOGY_H

#include <hullmark/core.h>

typedef struct {
    bool watertight; ///< Every edge has an even number of triangles, so none is open.
    bool manifold;   ///< No edge has more than two, and those at each vertex form one fan.
    bool convex;     ///< It bounds one convex solid, to within its coordinates' rounding.
} hm_topology;

/// For a body with triangles. It fails only for lack of memory.
hm_status hm_topology_of(const hm_body *body, hm_topology *topology);

#endif
