/// The search around a solid. It begins with a close copy of the hull, and collapses edges down a
/// ladder of vertex counts, polishing the cage on each rung.
#include "algorithms/bounds/capped/cage.h"
#include "algorithms/bounds/capped/search.h"
#include "algorithms/core/try.h"

enum {
    FIRST_TOP = 64,      ///< The first ladder runs from here down to 4; the next from 4 times this.
    SKETCH_DETAIL = 3,   ///< How many times a ladder's top its first cage has.
    FEWEST_TO_TRUST = 7, ///< Collapses choose badly among fewer vertices, so we also start afresh.
    FRESH_STARTS = 6,
    SQUEEZES = 3,
    STEPS_IN_A_SQUEEZE = 25,
};

typedef struct {
    const hm_polytope *hull;
    hm_convex *body;
    double volume; ///< The body's.
    size_t most_vertices;
    hm_polytope cage;  ///< The best on this rung, or empty.
    hm_polytope trial; ///< Being polished.
    hm_polytope best;  ///< The best with few enough vertices, or empty.
} search;

static double volume_of(const hm_polytope *cage) {
    return cage->vertices ? hm_polytope_volume(cage) : INFINITY;
}

static hm_status replace(hm_polytope *polytope, const hm_polytope *by) {
    hm_polytope_free(polytope);
    return hm_polytope_copy(by, polytope);
}

static bool has_caved_in(const search *self, const hm_polytope *cage) {
    return !(hm_polytope_volume(cage) > self->volume / 2);
}

/// Scales the polytope about the origin until it just holds the body. False if no scale would do.
static bool scale_to_hold(const search *self, hm_polytope *cage) {
    double scale = 0;
    for (size_t i = 0; i < cage->triangle_count; i++) {
        hm_vec3 normal = hm_normalize(hm_area_vector(cage->vertices, cage->triangles[i]));
        double needed = hm_dot(normal, hm_reach(self->body, normal, &(uint32_t){0}));
        if (needed <= scale * hm_dot(normal, cage->vertices[cage->triangles[i].corner[0]]))
            continue;
        // A sliver's normal may be noise, and then its own corners are not the farthest.
        size_t farthest = hm_farthest_along(hm_polytope_points(cage), normal);
        double reached = hm_dot(normal, cage->vertices[farthest]);
        if (!(reached > 1e-3 * needed))
            return false;
        scale = fmax(scale, needed / reached);
    }
    for (size_t i = 0; i < cage->vertex_count; i++)
        cage->vertices[i] = hm_scale(cage->vertices[i], scale);
    return !has_caved_in(self, cage);
}

/// Takes up the slack that scaling leaves. Half steps share it out among neighbours.
static hm_status settle(const search *self, hm_polytope *cage) {
    HM_ENSURE(hm_cage_settle(self->body, 0.5, cage));
    return hm_cage_settle(self->body, 1, cage);
}

static hm_status keep_trial_if_better(search *self) {
    double volume = volume_of(&self->trial);
    if (volume < volume_of(&self->cage))
        HM_ENSURE(replace(&self->cage, &self->trial));
    if (self->trial.vertex_count <= self->most_vertices && volume < volume_of(&self->best))
        HM_ENSURE(replace(&self->best, &self->trial));
    return HM_OK;
}

/// Soft springs let the vertices travel, and stiffer ones then bring the faces onto the body.
static hm_status polish_trial(search *self) {
    hm_polytope *trial = &self->trial;
    if (!scale_to_hold(self, trial))
        return HM_OK;
    HM_ENSURE(keep_trial_if_better(self));
    double mean_gap = (volume_of(trial) / self->volume - 1) / 3, give = 0.3 * fmin(mean_gap, 0.1);
    if (mean_gap < 1e-9)
        return HM_OK;
    for (int i = 0; i < SQUEEZES && !has_caved_in(self, trial); i++)
        HM_ENSURE(hm_cage_squeeze(self->body, ldexp(give, -2 * i), STEPS_IN_A_SQUEEZE, trial));
    HM_ENSURE(hm_cage_inflate(self->body, trial));
    if (!scale_to_hold(self, trial))
        return HM_OK;
    HM_ENSURE(settle(self, trial));
    return scale_to_hold(self, trial) ? keep_trial_if_better(self) : HM_OK;
}

/// Leaves the cage empty if it cannot get there.
static hm_status collapse_to(search *self, size_t rung) {
    hm_polytope *cage = &self->cage;
    for (size_t count = SIZE_MAX; rung < cage->vertex_count && cage->vertex_count < count;) {
        count = cage->vertex_count;
        size_t wanted = count * 3 / 4;
        HM_ENSURE(hm_cage_collapse(self->body, wanted > rung ? wanted : rung, cage));
    }
    if (cage->vertex_count > rung || !scale_to_hold(self, cage))
        hm_polytope_free(cage);
    return HM_OK;
}

static hm_status step_to(search *self, size_t rung) {
    HM_ENSURE(collapse_to(self, rung));
    bool start_afresh = !self->cage.vertices || rung < FEWEST_TO_TRUST;
    if (self->cage.vertices) {
        HM_ENSURE(replace(&self->trial, &self->cage));
        HM_ENSURE(polish_trial(self));
    }
    for (int seed = 0; start_afresh && seed < FRESH_STARTS; seed++) {
        HM_ENSURE(hm_cage_ball(rung, seed, &self->trial));
        HM_ENSURE(polish_trial(self));
    }
    return HM_OK;
}

/// Every count up to 16, and then four for each doubling. Engines that count in a byte stop at 255.
static size_t rung_below(size_t count) {
    size_t step = 1;
    while (count > 16 && 8 * step < count)
        step *= 2;
    size_t rung = (count - 1) / step * step;
    return rung == 256 ? 255 : rung;
}

static hm_status begin_with_about(search *self, size_t count) {
    if (self->hull->vertex_count > count * 3 / 2) {
        HM_ENSURE(hm_cage_sketch(self->body, count, &self->cage));
        HM_ENSURE(hm_cage_inflate(self->body, &self->cage));
        HM_ENSURE(hm_cage_inflate(self->body, &self->cage)); // The first turned some faces.
        if (scale_to_hold(self, &self->cage))
            return settle(self, &self->cage);
    }
    return replace(&self->cage, self->hull);
}

/// Several short ladders keep the work in proportion to the vertices that are asked for.
static hm_status descend_ladders(search *self) {
    for (size_t floor = 3, top = FIRST_TOP; top <= HM_MOST_SEARCHED; floor = top, top *= 4) {
        if (self->most_vertices < floor + 1 + (floor - 1) / 4)
            break; // Its lowest rung is too high.
        HM_ENSURE(begin_with_about(self, SKETCH_DETAIL * top));
        for (size_t rung = rung_below(top + 1); rung > floor; rung = rung_below(rung))
            if (rung < self->hull->vertex_count)
                HM_ENSURE(step_to(self, rung));
    }
    return self->best.vertices ? HM_OK : HM_GAVE_UP;
}

hm_status hm_search_solid(const hm_polytope *hull, size_t most_vertices, hm_polytope *proxy) {
    search self = {hull, .volume = hm_polytope_volume(hull), .most_vertices = most_vertices};
    hm_status status = hm_convex_of_hull(hull, true, &self.body);
    if (status == HM_OK)
        status = descend_ladders(&self);
    if (status != HM_OK)
        hm_polytope_free(&self.best);
    *proxy = self.best;
    hm_convex_free(self.body);
    hm_polytope_free(&self.cage);
    hm_polytope_free(&self.trial);
    return status;
}
