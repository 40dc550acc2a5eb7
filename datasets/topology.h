/// What kind of surface a mesh is. Coincident vertices count as one, and the triangles that this
/// collapses do not count. Winding matters only to `misoriented_edges` and the volume.
#ifndef DATASETS_TOPOLOGY_H
#define DATASETS_TOPOLOGY_H

#include <hullmark/core.h>

typedef struct {
    bool watertight; ///< Every edge has an even number of triangles, so none is open.
    bool manifold;   ///< No edge has more than two, and those at each vertex form one fan.
    bool convex;     ///< It bounds one convex solid, to within its coordinates' rounding.
    size_t degenerate_triangles; ///< Of no area, to rounding. The collapsed ones count here.
    size_t open_edges;           ///< With one triangle.
    size_t non_manifold_edges;   ///< With more than two.
    size_t misoriented_edges; ///< With an even number, that do not run half one way and half back.
    size_t components;        ///< Triangles that share a vertex are of one.
    /// What the surface encloses, whichever way it faces; NaN if it is not watertight or has
    /// misoriented edges. Where parts overlap, each counts.
    double volume;
} hm_topology;

/// For a body with triangles. It fails only for lack of memory.
hm_status hm_topology_of(const hm_body *body, hm_topology *topology);

#endif
