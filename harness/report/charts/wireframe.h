/// The geometry of sketches: where to look from, and which edges to draw. Bodies are about one
/// unit across.
#ifndef HARNESS_REPORT_CHARTS_WIREFRAME_H
#define HARNESS_REPORT_CHARTS_WIREFRAME_H

#include <hullmark/core.h>

/// The rows of a rotation: to the right, up, and towards the eye.
typedef struct {
    hm_vec3 rows[3];
} hm_view;

/// Face on for a flat body; otherwise from a little above and aside, with y up.
hm_view hm_view_of(hm_points body);

typedef struct {
    hm_vec3 from, to;
    bool hidden; ///< Whether every face at it looks away from the eye.
    bool gentle; ///< Whether it bends as little as on a round surface, and is not on the outline.
} hm_crease;

/// The edges at which a mesh bends or ends, for the caller to free. The mesh is given as the eye
/// sees it, from along +z. A mesh with no area is a segment, and gives that.
hm_crease *hm_creases_of(hm_body mesh, size_t *count);

#endif
