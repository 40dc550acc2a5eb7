/// The steps that keep the body inside. Both cut a hole in the cage, around an edge or a vertex,
/// and close it with the least cone that clears the body: a linear program, as in progressive
/// hulls (Sander and others 2000), but bounded by the body itself and not by the last cage.
#include "algorithms/bounds/capped/cage.h"
#include "algorithms/bounds/capped/lowest.h"

#include <stdlib.h>

enum { MOST_RIM_EDGES = 64, MOST_TURNS = 20 };

#define GRAZE 1e-11 // A point no higher than this over a plane is in it.

/// The cage's triangles, linked. Wedge w is corner w % 3 of triangle w / 3, with the edge that
/// lies opposite.
typedef struct {
    const hm_convex *body;
    hm_polytope *cage;
    uint32_t *fans, *fan_start; ///< The wedges at each vertex.
    uint32_t *beyond;           ///< For each wedge, the triangle across its edge.
    hm_plane *tangents;         ///< For each wedge; see tangent_of().
    uint32_t *seen, *queue;     ///< For searches over the triangles.
    uint32_t search;
} mesh;

typedef struct {
    uint32_t ends[2]; ///< An edge, or one vertex twice.
    hm_vec3 apex;
    double cost; ///< Six times the volume that it adds.
} move;

static uint32_t vertex_of(const mesh *self, uint32_t wedge, uint32_t turn) {
    return self->cage->triangles[wedge / 3].corner[(wedge + turn) % 3];
}

static hm_vec3 position_of(const mesh *self, uint32_t wedge, uint32_t turn) {
    return self->cage->vertices[vertex_of(self, wedge, turn)];
}

#define FOR_WEDGES_AT(wedge, self, vertex)                                                         \
    for (const uint32_t *(wedge) = (self)->fans + (self)->fan_start[vertex];                       \
         (wedge) < (self)->fans + (self)->fan_start[(vertex) + 1]; (wedge)++)

static uint32_t degree_of(const mesh *self, uint32_t vertex) {
    return self->fan_start[vertex + 1] - self->fan_start[vertex];
}

static void link_triangles(mesh *self) {
    uint32_t wedges = 3 * (uint32_t)self->cage->triangle_count;
    for (uint32_t wedge = 0; wedge < wedges; wedge++)
        self->fan_start[vertex_of(self, wedge, 0)]++;
    for (size_t i = 0; i < self->cage->vertex_count; i++)
        self->fan_start[i + 1] += self->fan_start[i];
    for (uint32_t wedge = 0; wedge < wedges; wedge++)
        self->fans[--self->fan_start[vertex_of(self, wedge, 0)]] = wedge;

    for (uint32_t wedge = 0; wedge < wedges; wedge++) {
        uint32_t from = vertex_of(self, wedge, 1), to = vertex_of(self, wedge, 2);
        bool at_to = degree_of(self, to) < degree_of(self, from); // A cone's tip has very many.
        FOR_WEDGES_AT(other, self, at_to ? to : from)
        if (vertex_of(self, *other, at_to ? 1 : 2) == (at_to ? from : to))
            self->beyond[wedge] = *other / 3;
    }
}

/// Close the mesh whatever the outcome.
static hm_status open_mesh(const hm_convex *body, hm_polytope *cage, mesh *self) {
    size_t triangles = cage->triangle_count;
    *self = (mesh){body,
                   cage,
                   .fans = calloc(3 * triangles, sizeof *self->fans),
                   .fan_start = calloc(cage->vertex_count + 1, sizeof *self->fan_start),
                   .beyond = calloc(3 * triangles, sizeof *self->beyond),
                   .tangents = calloc(3 * triangles, sizeof *self->tangents),
                   .seen = calloc(triangles, sizeof *self->seen),
                   .queue = calloc(triangles, sizeof *self->queue)};
    if (!self->fans || !self->fan_start || !self->beyond || !self->tangents || !self->seen ||
        !self->queue)
        return HM_NO_MEMORY;
    link_triangles(self);
    return HM_OK;
}

static void close_mesh(mesh *self) {
    free(self->fans);
    free(self->fan_start);
    free(self->beyond);
    free(self->tangents);
    free(self->seen);
    free(self->queue);
}

/// The plane of the wedge's triangle, turned inwards about its edge until it meets the body. We
/// turn it too far, and lift it over the highest point until none is left.
static hm_plane tangent_of(const mesh *self, uint32_t wedge) {
    hm_vec3 from = position_of(self, wedge, 1), edge = hm_sub(position_of(self, wedge, 2), from);
    hm_vec3 face = hm_normalize(hm_cross(edge, hm_sub(position_of(self, wedge, 0), from)));
    hm_vec3 normal = hm_normalize(hm_add_scaled(face, hm_normalize(hm_cross(from, edge)), 0.3));
    uint32_t hint = 0;
    for (int turn = 0; turn < MOST_TURNS && hm_dot(normal, from) > 0; turn++) {
        hm_vec3 top = hm_sub(hm_reach(self->body, normal, &hint), from);
        if (hm_dot(normal, top) <= GRAZE)
            return (hm_plane){normal, hm_dot(normal, from)};
        normal = hm_normalize(hm_cross(edge, top));
    }
    return (hm_plane){face, hm_dot(face, from)};
}

static void set_tangents(mesh *self, uint32_t vertex) {
    FOR_WEDGES_AT(wedge, self, vertex)
    self->tangents[*wedge] = tangent_of(self, *wedge);
}

static void enqueue(mesh *self, uint32_t triangle, size_t *count) {
    if (self->seen[triangle] != self->search)
        self->queue[(*count)++] = triangle;
    self->seen[triangle] = self->search;
}

/// The apex takes the place of the hole's triangles, and of any others that it can see.
static double cost_of(mesh *self, const move *tried) {
    size_t count = 0;
    self->search++;
    for (int end = 0; end < 2; end++)
        FOR_WEDGES_AT(wedge, self, tried->ends[end])
    enqueue(self, *wedge / 3, &count);
    double cost = 0;
    for (size_t i = 0, in_hole = count; i < count; i++) {
        uint32_t triangle = self->queue[i];
        double cone = hm_dot(hm_area_vector(self->cage->vertices, self->cage->triangles[triangle]),
                             hm_sub(tried->apex, position_of(self, 3 * triangle, 0)));
        if (i >= in_hole && cone <= GRAZE * GRAZE)
            continue;
        cost += cone;
        for (uint32_t wedge = 3 * triangle; wedge < 3 * triangle + 3; wedge++)
            enqueue(self, self->beyond[wedge], &count);
    }
    return cost;
}

/// The best apex for the hole around two vertices, whose tangents are set.
static move plan(mesh *self, uint32_t first, uint32_t second) {
    move best = {{first, second}, .cost = INFINITY};
    int ends = first == second ? 1 : 2;
    if (degree_of(self, first) + (ends == 2 ? degree_of(self, second) : 0) > MOST_RIM_EDGES)
        return best;
    hm_plane rim[MOST_RIM_EDGES];
    size_t count = 0;
    hm_vec3 up = {0, 0, 0};
    for (int end = 0; end < ends; end++) {
        uint32_t other = best.ends[1 - end];
        FOR_WEDGES_AT(wedge, self, best.ends[end]) {
            if (vertex_of(self, *wedge, 1) == other || vertex_of(self, *wedge, 2) == other)
                continue;
            rim[count++] = self->tangents[*wedge];
            up = hm_add(up, hm_cross(position_of(self, *wedge, 1), position_of(self, *wedge, 2)));
        }
    }
    if (hm_lowest_above(rim, count, up, &best.apex))
        best.cost = cost_of(self, &best);
    return best;
}

hm_status hm_cage_settle(const hm_convex *body, double share, hm_polytope *cage) {
    mesh self;
    hm_status status = open_mesh(body, cage, &self);
    for (uint32_t i = 0; status == HM_OK && i < cage->vertex_count; i++) {
        set_tangents(&self, i);
        move best = plan(&self, i, i);
        if (best.cost < -GRAZE)
            cage->vertices[i] =
                hm_add_scaled(cage->vertices[i], hm_sub(best.apex, cage->vertices[i]), share);
    }
    close_mesh(&self);
    return status == HM_OK ? hm_polytope_rewrap(cage) : status;
}

static int by_cost(const void *a, const void *b) {
    const move *first = a, *second = b;
    if (first->cost != second->cost)
        return first->cost < second->cost ? -1 : 1;
    int end = first->ends[0] == second->ends[0];
    return first->ends[end] < second->ends[end] ? -1 : 1;
}

/// Lists the edges that can be collapsed, cheapest first, and returns their number.
static size_t plan_collapses(mesh *self, move *moves) {
    for (uint32_t i = 0; i < self->cage->vertex_count; i++)
        set_tangents(self, i);
    size_t count = 0;
    for (uint32_t wedge = 0; wedge < 3 * self->cage->triangle_count; wedge++) {
        uint32_t from = vertex_of(self, wedge, 1), to = vertex_of(self, wedge, 2);
        if (from < to) {
            moves[count] = plan(self, from, to);
            count += isfinite(moves[count].cost) != 0;
        }
    }
    qsort(moves, count, sizeof *moves, by_cost);
    return count;
}

/// A move counts on its rim, so it pins that.
static bool make_if_free(mesh *self, const move *chosen, bool *pinned) {
    if (pinned[chosen->ends[0]] || pinned[chosen->ends[1]])
        return false;
    for (int end = 0; end < 2; end++) {
        self->cage->vertices[chosen->ends[end]] = chosen->apex;
        FOR_WEDGES_AT(wedge, self, chosen->ends[end])
        pinned[vertex_of(self, *wedge, 1)] = true;
    }
    return true;
}

hm_status hm_cage_collapse(const hm_convex *body, size_t wanted, hm_polytope *cage) {
    mesh self;
    hm_status status = open_mesh(body, cage, &self);
    move *moves = malloc(3 * cage->triangle_count * sizeof *moves);
    bool *pinned = calloc(cage->vertex_count, sizeof *pinned);
    if (status == HM_OK && moves && pinned) {
        size_t count = plan_collapses(&self, moves), surplus = cage->vertex_count - wanted;
        size_t cheap = 2 * surplus; // Better another round than a dear edge in this one.
        for (size_t i = 0; i < count && i < cheap && surplus > 0; i++)
            surplus -= make_if_free(&self, &moves[i], pinned);
        status = hm_polytope_rewrap(cage);
    } else {
        status = HM_NO_MEMORY;
    }
    free(moves);
    free(pinned);
    close_mesh(&self);
    return status;
}
