/// Conservative advancement (Mirtich 1996): a slab parts the pieces, so they are safe for as long
/// as their fastest points need to cross it.
///
/// Where a piece turns close to the other, such steps are as short as the gap is narrow. So a
/// bolder step is guessed from how fast the gap really closes, and then proven from the slabs at
/// its two ends. Those steps shrink only with the root of the gap, and converge as Newton's do.
#include "algorithms/convex/advance.h"

#include "algorithms/convex/epa.h"
#include "algorithms/convex/gjk.h"
#include "algorithms/core/work.h"

enum { MOST_STEPS = 1 << 22 };

typedef struct {
    const hm_approach *approach;
    hm_moment moment;
    hm_simplex simplex;
    hm_gap cores;
    double room; ///< The width of a slab along the cores' normal that stays a hair from contact.
} sample;

static hm_vec3 farthest(const sample *at, int which, hm_vec3 direction, uint32_t *hint) {
    const hm_piece *piece = &at->approach->pieces[which];
    const hm_vec3 *axes = at->moment.attitudes[which].axes;
    return hm_unrotate(axes, piece->support(piece->core, hm_rotate(axes, direction), hint));
}

static hm_simplex_vertex support(const void *shapes, hm_vec3 towards_b,
                                 const hm_simplex_vertex *previous) {
    const sample *at = shapes;
    hm_simplex_vertex vertex = {.index_a = previous->index_a, .index_b = previous->index_b};
    vertex.on_a = farthest(at, 0, towards_b, &vertex.index_a);
    vertex.on_b =
        hm_add(farthest(at, 1, hm_scale(towards_b, -1), &vertex.index_b), at->moment.across);
    HM_COUNT_WORK(at->approach->work, supports, 2);
    return vertex;
}

static hm_difference difference_at(const sample *at) {
    return (hm_difference){support, at, .slack = at->approach->course->hair};
}

/// GJK's distance may be too great by one hair, and by a few ulps.
static double room_in(const hm_approach *approach, double distance) {
    return distance * (1 - 0x1p-45) - approach->pieces[0].margin - approach->pieces[1].margin -
           2 * approach->course->hair;
}

/// Takes the slab along the last normal, which is also where GJK starts.
static void glance(const hm_approach *approach, double time, const hm_simplex_vertex *previous,
                   sample *at) {
    at->approach = approach;
    at->moment = hm_course_at(approach->course, time);
    at->simplex.vertices[0] = support(at, approach->normal, previous);
    at->simplex.count = 1;
    at->cores.normal = approach->normal;
    at->room = room_in(approach, -hm_dot(approach->normal, hm_simplex_point(at->simplex.vertices)));
}

static hm_status measure(sample *at) {
    HM_COUNT_WORK(at->approach->work, iterations, 1);
    hm_difference shapes = difference_at(at);
    hm_status status = hm_gjk_iterate(&shapes, &at->simplex, &at->cores);
    at->room = room_in(at->approach, at->cores.distance);
    return status;
}

/// The greatest speed along `direction` that turning gives any point of a piece.
static double turning_speed(const hm_approach *approach, int which, hm_vec3 direction) {
    hm_vec3 turn = approach->course->movers[which].movement->turn;
    return hm_length(hm_cross(direction, turn)) * approach->pieces[which].lever;
}

/// The greatest speed at which any point of B gains on any point of A, along `direction`.
static double speed_along(const hm_approach *approach, hm_vec3 direction) {
    return hm_dot(direction, approach->course->move) + turning_speed(approach, 0, direction) +
           turning_speed(approach, 1, direction);
}

static double acceleration_along(const hm_approach *approach, hm_vec3 direction) {
    const hm_mover *movers = approach->course->movers;
    return movers[0].rate * turning_speed(approach, 0, direction) +
           movers[1].rate * turning_speed(approach, 1, direction);
}

/// Every step aims to leave a hair of room.
static double safe_step(const sample *now) {
    const hm_course *course = now->approach->course;
    double closing =
        fmin(speed_along(now->approach, hm_scale(now->cores.normal, -1)), course->slip);
    return closing > 0 ? (now->room - course->hair) / closing : INFINITY;
}

/// How long the two nearest points need to meet, at their speed now and the greatest acceleration.
static double bold_step(const sample *now) {
    const hm_course *course = now->approach->course;
    const hm_moment *moment = &now->moment;
    hm_vec3 arm_a = hm_add(moment->attitudes[0].arm, now->cores.point_a);
    hm_vec3 arm_b = hm_add(moment->attitudes[1].arm, hm_sub(now->cores.point_b, moment->across));
    hm_vec3 velocity =
        hm_add(course->move, hm_sub(hm_cross(course->movers[1].movement->turn, arm_b),
                                    hm_cross(course->movers[0].movement->turn, arm_a)));
    double closing = -hm_dot(now->cores.normal, velocity), room = now->room - course->hair;
    double acceleration = acceleration_along(now->approach, now->cores.normal);
    double mean_speed = (closing + sqrt(closing * closing + 2 * acceleration * room)) / 2;
    return mean_speed > 0 ? room / mean_speed : INFINITY;
}

/// Let the normal go evenly from the one to the other. Along it, the gap of any two points has a
/// second derivative that `bend` bounds, so it stays above a parabola through the two slabs.
static bool clear_between(const sample *from, const sample *to) {
    const hm_approach *approach = from->approach;
    hm_vec3 first = from->cores.normal, last = to->cores.normal;
    double step = to->moment.time - from->moment.time;
    double bend =
        2 * step * speed_along(approach, hm_sub(last, first)) +
        step * step * fmax(acceleration_along(approach, first), acceleration_along(approach, last));
    return to->room > 0 && sqrt(fmax(bend, 0) / 2) <= sqrt(from->room) + sqrt(to->room);
}

/// Zero where EPA cannot choose, as between two balls about one centre.
static hm_vec3 way_out(const sample *at) {
    hm_difference shapes = difference_at(at);
    hm_simplex simplex = at->simplex;
    hm_gap depth;
    return hm_signed_gap(&shapes, &simplex, &depth) == HM_OK ? depth.normal : (hm_vec3){0, 0, 0};
}

static hm_impact impact_at(const sample *at, bool from_the_start) {
    const hm_approach *approach = at->approach;
    hm_vec3 normal = approach->normal;
    if (from_the_start && at->cores.distance == 0)
        normal = approach->solid ? way_out(at) : at->cores.normal;
    double margins = approach->pieces[0].margin + approach->pieces[1].margin;
    double share = margins > 0 ? approach->pieces[0].margin / margins : 0;
    hm_vec3 point = hm_add_scaled(at->cores.point_a, at->cores.normal, share * at->cores.distance);
    return (hm_impact){true, at->moment.time,
                       hm_course_in_world(approach->course, &at->moment, point), normal};
}

hm_status hm_advance(hm_approach *approach, double start, double end, hm_impact *impact) {
    double touching = 2 * approach->course->hair, trusted = INFINITY;
    sample now, next;
    glance(approach, start, &(hm_simplex_vertex){0}, &now);
    if (now.room > touching && safe_step(&now) >= end - start)
        return HM_OK;

    hm_status status = measure(&now);
    for (int steps = 0; status == HM_OK && steps < MOST_STEPS; steps++) {
        if (now.cores.distance > 0)
            approach->normal = now.cores.normal;
        if (now.room <= touching) {
            *impact = impact_at(&now, steps == 0);
            return HM_OK;
        }
        double left = end - now.moment.time, safe = safe_step(&now);
        if (safe >= left)
            return HM_OK;

        double bold = fmin(fmin(bold_step(&now), trusted), left);
        bool daring = bold > 1.01 * safe;
        double step = daring ? bold : safe;
        glance(approach, fmin(now.moment.time + step, end), now.simplex.vertices, &next);
        status = measure(&next);
        if (daring && !clear_between(&now, &next)) {
            trusted = step / 4;
        } else {
            trusted = fmax(trusted, 2 * step);
            now = next;
        }
    }
    return status == HM_OK ? HM_GAVE_UP : status;
}
