/// A convex proxy of few vertices that holds the body. Stretching space changes no ratio of
/// volumes, so the search works on the hull stretched to a round shape, whatever its true size
/// and proportions.
#include "algorithms/bounds/capped/search.h"
#include "algorithms/bounds/round/spread.h"
#include "algorithms/core/try.h"
#include "algorithms/hull/polytope.h"

#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>
#include <hullmark/vector.h>

#include <float.h>

enum { MOST_GROWTHS = 40 };

#define FARTHEST 1e3 // In the round frame, no tight proxy reaches this far.

/// The polytopes are all freed together, whatever the outcome.
typedef struct {
    size_t most_vertices;
    hm_polytope hull;
    hm_spread spread;
    hm_vec3 center, half_widths;    ///< Of the round frame, whose axes are the spread's.
    hm_polytope round, best, rival; ///< In that frame.
    hm_polytope proxy;
} fitting;

/// Drops what a flat body has of thickness.
static hm_vec3 to_round(const fitting *self, hm_vec3 point) {
    hm_vec3 p = hm_rotate(self->spread.axes, hm_sub(point, self->center)), half = self->half_widths;
    return (hm_vec3){p.x / half.x, p.y / half.y, self->spread.dimension == 3 ? p.z / half.z : 0};
}

static hm_vec3 to_world(const fitting *self, hm_vec3 point) {
    return hm_add(self->center,
                  hm_unrotate(self->spread.axes, hm_multiply(point, self->half_widths)));
}

static void set_round_frame(fitting *self) {
    const hm_spread *spread = &self->spread;
    hm_vec3 origin = spread->corners[0], sum = {0, 0, 0}, low = sum, high = sum;
    for (int i = 1; i <= spread->dimension; i++)
        sum = hm_add(sum, hm_sub(spread->corners[i], origin));
    self->center = hm_add_scaled(origin, sum, 1.0 / (spread->dimension + 1));
    for (size_t i = 0; i < self->hull.vertex_count; i++) {
        hm_vec3 p = hm_rotate(spread->axes, hm_sub(self->hull.vertices[i], origin));
        low = hm_min(low, p);
        high = hm_max(high, p);
    }
    self->half_widths = hm_scale(hm_sub(high, low), 0.5);
}

static hm_status make_round(const fitting *self, hm_polytope *polytope) {
    for (size_t i = 0; i < polytope->vertex_count; i++)
        polytope->vertices[i] = to_round(self, polytope->vertices[i]);
    return hm_polytope_rewrap(polytope);
}

/// In proportion to the volume, or to a flat one's area.
static double size_of(const fitting *self, const hm_polytope *polytope) {
    if (self->spread.dimension == 3)
        return hm_polytope_volume(polytope);
    double area = 0;
    for (size_t i = 0; i < polytope->triangle_count; i++)
        area += fabs(hm_area_vector(polytope->vertices, polytope->triangles[i]).z);
    return area;
}

/// Takes the rival if it has few enough vertices and is the tighter.
static hm_status consider_rival(fitting *self) {
    HM_ENSURE(make_round(self, &self->rival));
    hm_aabb bounds = hm_polytope_bounds(&self->rival);
    if (self->rival.vertex_count <= self->most_vertices &&
        hm_length(hm_sub(bounds.max, bounds.min)) < FARTHEST &&
        size_of(self, &self->rival) < size_of(self, &self->best)) {
        hm_polytope beaten = self->best;
        self->best = self->rival;
        self->rival = beaten;
    }
    hm_polytope_free(&self->rival);
    return HM_OK;
}

/// False if even the least box of a few extreme points is too large, which is far quicker to tell.
static bool box_might_win(const fitting *self) {
    if (self->spread.dimension == 2)
        return true;
    hm_vec3 few[2 * HM_DOP_MOST_SLABS], half = self->half_widths;
    for (int i = 0; i < 2 * HM_DOP_MOST_SLABS; i++) {
        hm_vec3 direction = hm_scale(hm_dop_direction(26, i / 2), i % 2 ? -1 : 1);
        few[i] = to_world(
            self,
            self->round.vertices[hm_farthest_along(hm_polytope_points(&self->round), direction)]);
    }
    hm_shape box = {.type = HM_SHAPE_OBB};
    return self->most_vertices >= 8 &&
           (hm_obb_min((hm_points){few, sizeof few / sizeof *few}, &box.obb) != HM_OK ||
            hm_shape_volume(&box) < 1.001 * size_of(self, &self->best) * half.x * half.y * half.z);
}

/// The searches are local, and can miss a box or a DOP that suits the body.
static hm_status consider_rivals(fitting *self) {
    static const int faces[] = {6, 8, 14, 18, 26};
    hm_points points = hm_polytope_points(&self->hull);
    for (size_t i = 0; i < sizeof faces / sizeof *faces; i++) {
        hm_dop dop;
        HM_ENSURE(hm_dop_fit(points, faces[i], &dop));
        HM_ENSURE(hm_dop_polytope(&dop, &self->rival));
        HM_ENSURE(consider_rival(self));
    }
    if (!box_might_win(self))
        return HM_OK;
    hm_shape box = {.type = HM_SHAPE_OBB};
    HM_ENSURE(hm_obb_min(points, &box.obb));
    if (self->spread.dimension == 2)
        box.obb.half_extents[2] = 0;
    HM_ENSURE(hm_shape_mesh(&box, &self->rival));
    return consider_rival(self);
}

/// How far rounding in the world can move a point, in the round frame.
static double rounding_of(const fitting *self) {
    double size = hm_length(self->half_widths), most = 0;
    for (int i = 0; i < self->spread.dimension; i++) {
        double largest = size + hm_dot(hm_abs(self->spread.axes[i]), hm_abs(self->center));
        most = fmax(most, DBL_EPSILON * largest / hm_coordinate(self->half_widths, i));
    }
    return most;
}

/// Makes the proxy the hull of the best polytope, grown by a share, and of `held`.
static hm_status place(fitting *self, double growth, hm_points held) {
    size_t count = self->best.vertex_count;
    hm_polytope_free(&self->proxy);
    HM_ENSURE(hm_polytope_create(count + held.count, 0, &self->proxy));
    for (size_t i = 0; i < count; i++)
        self->proxy.vertices[i] = to_world(self, hm_scale(self->best.vertices[i], 1 + growth));
    for (size_t i = 0; i < held.count; i++)
        self->proxy.vertices[count + i] = held.data[i];
    return hm_polytope_rewrap(&self->proxy);
}

/// The exact hull of the proxy and the body holds the body, whatever rounding has done. We grow
/// the proxy until the body adds no vertices to that.
static hm_status place_around_solid(fitting *self) {
    for (int i = 0; i < MOST_GROWTHS; i++) {
        HM_ENSURE(place(self, ldexp(rounding_of(self), i - 1), hm_polytope_points(&self->hull)));
        if (self->proxy.vertex_count <= self->best.vertex_count)
            return HM_OK;
    }
    return HM_GAVE_UP;
}

/// For a body that is a line but for rounding.
static hm_status keep_ends(fitting *self) {
    hm_points points = hm_polytope_points(&self->hull);
    hm_vec3 ends[] = {self->spread.corners[1], self->spread.corners[1]};
    for (size_t i = 0; i < points.count; i++)
        if (hm_distance_squared(points.data[i], ends[0]) > hm_distance_squared(ends[1], ends[0]))
            ends[1] = points.data[i];
    return hm_convex_hull((hm_points){ends, 2}, &self->proxy);
}

static hm_status cap(fitting *self) {
    HM_ENSURE(hm_spread_of(hm_polytope_points(&self->hull), &self->spread));
    if (self->spread.dimension < 2)
        return keep_ends(self);
    bool solid = self->spread.dimension == 3;
    set_round_frame(self);
    HM_ENSURE(hm_polytope_copy(&self->hull, &self->round));
    HM_ENSURE(make_round(self, &self->round));
    if (self->round.vertex_count <= self->most_vertices) { // Rounding made the others.
        HM_ENSURE(hm_polytope_copy(&self->round, &self->best));
    } else {
        HM_ENSURE((solid ? hm_search_solid : hm_search_polygon)(&self->round, self->most_vertices,
                                                                &self->best));
        HM_ENSURE(consider_rivals(self));
    }
    return solid ? place_around_solid(self) : place(self, 8 * rounding_of(self), (hm_points){0});
}

hm_status hm_hull_capped(hm_points points, size_t most_vertices, hm_polytope *proxy) {
    if (most_vertices < 4)
        return HM_INVALID;
    fitting self = {most_vertices};
    HM_ENSURE(hm_convex_hull(points, &self.hull));
    if (self.hull.vertex_count <= most_vertices) {
        *proxy = self.hull;
        return HM_OK;
    }
    hm_status status = cap(&self);
    if (status == HM_OK)
        *proxy = self.proxy;
    else
        hm_polytope_free(&self.proxy);
    hm_polytope_free(&self.hull);
    hm_polytope_free(&self.round);
    hm_polytope_free(&self.best);
    hm_polytope_free(&self.rival);
    return status;
}

static hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) {
    shape->type = HM_SHAPE_HULL;
    return hm_hull_capped(body->points, (size_t)call->parameters[0], &shape->polytope);
}

static const hm_parameter parameters[] = {
    {"vertices", "the most vertices that the proxy may have", 64, 4, HM_MOST_POINTS, .whole = true},
    {0},
};

const hm_fit_module hm_fit_hull_capped = {
    .info = {HM_FIT_INFO, .name = "hull-capped", .guarantee = HM_HEURISTIC, .thread_safe = true,
             .summary = "a convex polytope of few vertices that still holds the body",
             .citation = "Sander, Gu, Gortler, Hoppe and Snyder 2000", .parameters = parameters},
    .fit = fit,
};
