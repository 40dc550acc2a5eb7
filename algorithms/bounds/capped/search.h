/// The searches for a polytope of few vertices around a body. They take the hull of a body that is
/// about as wide every way, with the origin well inside it, and their answers hold it to rounding.
/// No step depends on `most_vertices`, which only chooses among the polytopes that were passed,
/// so more vertices never give a looser answer.
#ifndef ALGORITHMS_BOUNDS_CAPPED_SEARCH_H
#define ALGORITHMS_BOUNDS_CAPPED_SEARCH_H

#include <hullmark/shapes.h>

/// No search goes past this many vertices, where a ball's proxy is within 0.1 % of it.
enum { HM_MOST_SEARCHED = 4096 };

hm_status hm_search_solid(const hm_polytope *hull, size_t most_vertices, hm_polytope *proxy);

/// For a hull in the plane z = 0.
hm_status hm_search_polygon(const hm_polytope *hull, size_t most_vertices, hm_polytope *proxy);

#endif
