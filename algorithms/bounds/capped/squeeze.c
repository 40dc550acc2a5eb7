/// Minimises the cage's volume plus a spring for each face that cuts into the body, by
/// limited-memory BFGS (Nocedal 1980). Every step lowers that energy, so the cage stays in order
/// even on a body with sharp edges, where the energy has creases.
#include "algorithms/bounds/capped/cage.h"

#include <stdlib.h>
#include <string.h>

enum { MEMORY = 6 };

#define DRAG 0.003 // What it costs a vertex to slide, against 1 to sink.
#define BACKTRACK 0.3

typedef struct {
    hm_vec3 rows[3];
} matrix;

/// A step that was taken, and what it did to the gradient.
typedef struct {
    hm_vec3 *moved, *changed;
    double curvature, weight;
} lesson;

typedef struct {
    hm_vec3 *vertices, *gradient;
    double energy;
} state;

typedef struct {
    const hm_convex *body;
    const hm_polytope *cage;
    double give;
    size_t count;
    uint32_t *contacts; ///< For each triangle, the body's vertex that was last highest.
    matrix *mobilities;
    state now, next;
    hm_vec3 *descent;
    lesson lessons[MEMORY];
    int learned;
} squeeze;

static double dot(const hm_vec3 *a, const hm_vec3 *b, size_t count) {
    hm_vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < count; i++)
        sum = hm_add(sum, hm_multiply(a[i], b[i]));
    return sum.x + sum.y + sum.z;
}

static void add_scaled(hm_vec3 *sum, const hm_vec3 *a, const hm_vec3 *b, double factor,
                       size_t count) {
    for (size_t i = 0; i < count; i++)
        sum[i] = hm_add_scaled(a[i], b[i], factor);
}

/// A spring begins `give` above the body, where it is slack. On the body it just balances the
/// pull of the volume, so a face at rest is nearly tangent.
static void evaluate(const squeeze *self, state *at) {
    const hm_vec3 *v = at->vertices;
    memset(at->gradient, 0, self->count * sizeof *at->gradient);
    at->energy = 0;
    for (size_t i = 0; i < self->cage->triangle_count; i++) {
        const uint32_t *corner = self->cage->triangles[i].corner;
        hm_vec3 area = hm_area_vector(v, self->cage->triangles[i]);
        double size = hm_length(area);
        if (!(size > 0))
            continue;
        hm_vec3 normal = hm_scale(area, 1 / size);
        hm_vec3 top = hm_reach(self->body, normal, &self->contacts[i]);
        double depth = hm_dot(normal, hm_sub(top, v[corner[0]])) + self->give;
        double force = depth > 0 ? depth / self->give : 0;
        at->energy += hm_dot(area, v[corner[0]]) / 3 + size * force * depth / 2;

        hm_vec3 pivot = hm_add_scaled(top, normal, self->give - depth / 2);
        for (int j = 0; j < 3; j++) {
            hm_vec3 lever = hm_cross(hm_sub(v[corner[(j + 1) % 3]], pivot),
                                     hm_sub(v[corner[(j + 2) % 3]], pivot));
            hm_vec3 *gradient = &at->gradient[corner[j]];
            *gradient = hm_add_scaled(hm_add_scaled(*gradient, area, 1.0 / 3), lever, -force);
        }
    }
}

static matrix inverse_with_drag(matrix symmetric) {
    hm_vec3 *r = symmetric.rows;
    double drag = DRAG * (r[0].x + r[1].y + r[2].z);
    r[0].x += drag;
    r[1].y += drag;
    r[2].z += drag;
    double determinant = hm_dot(r[0], hm_cross(r[1], r[2])),
           scale = determinant > 0 ? 1 / determinant : 0;
    return (matrix){{hm_scale(hm_cross(r[1], r[2]), scale), hm_scale(hm_cross(r[2], r[0]), scale),
                     hm_scale(hm_cross(r[0], r[1]), scale)}};
}

/// The first guess at the inverse Hessian: a vertex moves the more freely, the less that disturbs
/// the planes of its faces.
static void set_mobilities(squeeze *self) {
    for (size_t i = 0; i < self->cage->triangle_count; i++) {
        hm_triangle triangle = self->cage->triangles[i];
        hm_vec3 area = hm_area_vector(self->cage->vertices, triangle), normal = hm_normalize(area);
        for (int j = 0; j < 3; j++) {
            hm_vec3 *rows = self->mobilities[triangle.corner[j]].rows;
            for (int k = 0; k < 3; k++)
                rows[k] = hm_add_scaled(rows[k], area, hm_coordinate(normal, k));
        }
    }
    for (size_t i = 0; i < self->count; i++)
        self->mobilities[i] = inverse_with_drag(self->mobilities[i]);
}

/// The two-loop recursion, which gives minus the step.
static void set_descent(squeeze *self) {
    hm_vec3 *descent = self->descent;
    size_t count = self->count;
    int oldest = self->learned > MEMORY ? self->learned - MEMORY : 0;
    memcpy(descent, self->now.gradient, count * sizeof *descent);
    for (int i = self->learned; i-- > oldest;) {
        lesson *past = &self->lessons[i % MEMORY];
        past->weight = dot(past->moved, descent, count) / past->curvature;
        add_scaled(descent, descent, past->changed, -past->weight, count);
    }
    for (size_t i = 0; i < count; i++)
        descent[i] = hm_scale(hm_rotate(self->mobilities[i].rows, descent[i]), 2 * self->give);
    for (int i = oldest; i < self->learned; i++) {
        const lesson *past = &self->lessons[i % MEMORY];
        double taken = dot(past->changed, descent, count) / past->curvature;
        add_scaled(descent, descent, past->moved, past->weight - taken, count);
    }
}

static void advance(squeeze *self) {
    lesson *last = &self->lessons[self->learned % MEMORY];
    add_scaled(last->moved, self->next.vertices, self->now.vertices, -1, self->count);
    add_scaled(last->changed, self->next.gradient, self->now.gradient, -1, self->count);
    last->curvature = dot(last->moved, last->changed, self->count);
    self->learned = last->curvature > 0 ? self->learned + 1 : 0;
    state before = self->now;
    self->now = self->next;
    self->next = before;
}

static void descend(squeeze *self, int steps) {
    evaluate(self, &self->now);
    set_descent(self);
    double length = 1;
    for (int step = 0; step < steps; step++) {
        // A cage of no size has no energy, so a long step could leap to that.
        length = fmin(length, 1 / sqrt(dot(self->descent, self->descent, self->count)));
        add_scaled(self->next.vertices, self->now.vertices, self->descent, -length, self->count);
        evaluate(self, &self->next);
        if (self->next.energy < self->now.energy) {
            advance(self);
            set_descent(self);
            length = 1;
        } else {
            length *= BACKTRACK;
        }
    }
}

hm_status hm_cage_squeeze(const hm_convex *body, double give, int steps, hm_polytope *cage) {
    size_t count = cage->vertex_count;
    squeeze self = {body,
                    cage,
                    give,
                    count,
                    .contacts = calloc(cage->triangle_count, sizeof *self.contacts),
                    .mobilities = calloc(count, sizeof *self.mobilities)};
    hm_vec3 *arrays = calloc((5 + 2 * MEMORY) * count, sizeof *arrays);
    bool ready = self.contacts && self.mobilities && arrays;
    if (ready) {
        self.now = (state){arrays, arrays + count};
        self.next = (state){arrays + 2 * count, arrays + 3 * count};
        self.descent = arrays + 4 * count;
        for (size_t i = 0; i < MEMORY; i++)
            self.lessons[i] = (lesson){arrays + (5 + 2 * i) * count, arrays + (6 + 2 * i) * count};
        memcpy(self.now.vertices, cage->vertices, count * sizeof *arrays);
        set_mobilities(&self);
        descend(&self, steps);
        memcpy(cage->vertices, self.now.vertices, count * sizeof *arrays);
    }
    free(self.contacts);
    free(self.mobilities);
    free(arrays);
    return ready ? hm_polytope_rewrap(cage) : HM_NO_MEMORY;
}
