/// Over a span of time, a convex piece stays near the hull of its corners' control points. If a
/// slab parts that hull from the other piece, the span is clear; if not, it is halved. A span that
/// is as short as doubles allow and still not clear holds a contact.
///
/// Meshes are clear while boxes part them by more than their speed can cover. Elsewhere, each
/// pair of triangles that is near enough is taken as two pieces.
#include "harness/oracle/sweep.h"

#include "common/memory.h"
#include "harness/oracle/convex.h"

#include <hullmark/vector.h>

#include <stdlib.h>

#define SHORTEST_SPAN 0x1p-52

enum { POINTS_IN_AN_EFFORT = 128, BOXES_IN_AN_EFFORT = 64, MOST_SLICES_ACROSS = 2048 };

hm_swept_body hm_swept_body_of(const hm_body *body, hm_vec3 pivot) {
    hm_vec3 *offsets = hm_allocate(body->points.count, sizeof *offsets);
    hm_swept_body swept = {{{offsets, body->points.count}, body->triangles, body->triangle_count}};
    for (size_t i = 0; i < body->points.count; i++) {
        offsets[i] = hm_sub(body->points.data[i], pivot);
        swept.radius = fmax(swept.radius, hm_length(offsets[i]));
    }
    for (size_t i = 0; i < body->triangle_count; i++) {
        const uint32_t *corner = body->triangles[i].corner;
        swept.grain += hm_length(hm_sub(offsets[corner[0]], offsets[corner[1]])) /
                       (double)body->triangle_count;
    }
    return swept;
}

void hm_swept_body_free(hm_swept_body *swept) {
    free((void *)swept->body.points.data);
    hm_oracle_hull_free(&swept->hull);
    hm_oracle_set_free(swept->surface);
}

hm_oracle_hull *hm_swept_hull(hm_swept_body *swept) {
    if (swept->hull.mesh.vertex_count == 0)
        swept->hull = hm_oracle_hull_of(swept->body.points);
    return &swept->hull;
}

const hm_oracle_set *hm_swept_surface(hm_swept_body *swept) {
    if (!swept->surface)
        swept->surface = hm_oracle_set_create(&swept->body);
    return swept->surface;
}

double hm_oracle_sweep_speed(const hm_swept_body bodies[2], const hm_movement movements[2]) {
    return hm_length(hm_sub(movements[1].move, movements[0].move)) +
           hm_length(movements[0].turn) * bodies[0].radius +
           hm_length(movements[1].turn) * bodies[1].radius;
}

typedef struct {
    hm_swept_body *bodies;
    const hm_movement *movements;
    size_t most_effort;
    hm_oracle_sweep found;
    bool stopped; ///< At found.clear_until, by a contact or for want of effort.

    hm_points pieces[2];
    hm_vec3 *controls; ///< Room for four for each corner of either piece.
    double start, end; ///< The slice of time whose triangles are being visited.
} search;

static void stop_at(search *s, double time, bool contact) {
    s->found.clear_until = time;
    s->found.contact = contact;
    s->stopped = true;
}

static hm_shape hull_of(const hm_vec3 *points, size_t count) {
    return (hm_shape){HM_SHAPE_HULL, .polytope = {(hm_vec3 *)points, count}};
}

/// The watcher's piece, against the volume that the other sweeps in the watcher's frame.
static hm_meeting meeting_for(search *s, int watcher, double start, double end) {
    const hm_movement *own = &s->movements[watcher], *other = &s->movements[!watcher];
    hm_oracle_sight from = hm_oracle_sight_of(own, other, start);
    hm_oracle_sight to = hm_oracle_sight_of(own, other, end);
    hm_points still = s->pieces[watcher], moving = s->pieces[!watcher];
    for (size_t i = 0; i < moving.count; i++)
        hm_oracle_cubic(&from, &to, moving.data[i], &s->controls[4 * i]);
    s->found.effort += 1 + (still.count + 4 * moving.count) / POINTS_IN_AN_EFFORT;
    hm_shape piece = hull_of(still.data, still.count);
    hm_shape volume = hull_of(s->controls, 4 * moving.count);
    return hm_oracle_shapes_meet(
        &piece, &volume, hm_oracle_cubic_error(own, other, &from, &to, s->bodies[!watcher].radius));
}

/// Tells whether the pieces are clear. A face that rocks sweeps far more than a corner that rocks
/// against it, so each piece has a turn as the watcher.
static bool pieces_clear(search *s, double start, double end) {
    hm_meeting meeting = meeting_for(s, 0, start, end);
    bool turns = hm_length(s->movements[0].turn) + hm_length(s->movements[1].turn) > 0;
    if (meeting == HM_SHAPES_APART || (turns && meeting_for(s, 1, start, end) == HM_SHAPES_APART))
        return true;
    bool shortest = end - start <= SHORTEST_SPAN;
    if (shortest || s->found.effort > s->most_effort) {
        stop_at(s, start, shortest && meeting == HM_SHAPES_MEET);
        return false;
    }
    double middle = (start + end) / 2;
    return pieces_clear(s, start, middle) && pieces_clear(s, middle, end);
}

static bool visit_triangles(void *context, const hm_vec3 a[3], const hm_vec3 b[3]) {
    search *s = context;
    s->pieces[0] = (hm_points){a, 3};
    s->pieces[1] = (hm_points){b, 3};
    pieces_clear(s, s->start, fmin(s->end, s->found.clear_until));
    if (s->found.effort > s->most_effort)
        stop_at(s, s->start, false);
    return s->found.clear_until > s->start;
}

static bool surfaces_clear(search *s, double start, double end) {
    hm_swept_body *a = &s->bodies[0], *b = &s->bodies[1];
    double middle = (start + end) / 2, size = a->radius + b->radius;
    double speed = hm_oracle_sweep_speed(s->bodies, s->movements);
    double covered = speed * (end - start) / 2, reach = covered + 0x1p-46 * (size + speed);
    double fine = fmax(fmin(a->grain, b->grain) / 4, size / MOST_SLICES_ACROSS);
    bool coarse = covered > fine && end - start > SHORTEST_SPAN;

    s->start = start;
    s->end = end;
    hm_pose pose = hm_oracle_sight_of(&s->movements[0], &s->movements[1], middle).pose;
    hm_oracle_visitor visitor = {coarse ? NULL : visit_triangles, s};
    bool ended =
        hm_oracle_visit_near(hm_swept_surface(a), hm_swept_surface(b), &pose, reach, &visitor);
    s->found.effort += 1 + visitor.box_tests / BOXES_IN_AN_EFFORT;
    if (!s->stopped && s->found.effort > s->most_effort)
        stop_at(s, start, false);
    if (s->stopped)
        return false;
    return ended || (surfaces_clear(s, start, middle) && surfaces_clear(s, middle, end));
}

hm_oracle_sweep hm_oracle_first_contact(hm_swept_body bodies[2], const hm_movement movements[2],
                                        hm_measures measures, size_t most_effort) {
    search s = {bodies, movements, most_effort, {.clear_until = 1}};
    if (measures == HM_MEASURES_SURFACES) {
        s.controls = (hm_vec3[4 * 3]){0};
        surfaces_clear(&s, 0, 1);
        return s.found;
    }
    for (int i = 0; i < 2; i++)
        s.pieces[i] = hm_oracle_vertices(hm_swept_hull(&bodies[i]));
    s.controls = hm_allocate(4 * (s.pieces[0].count + s.pieces[1].count), sizeof *s.controls);
    pieces_clear(&s, 0, 1);
    free(s.controls);
    return s.found;
}
