/// Two constructions give every answer. Bodies that meet the plane z = 0 from opposite sides, in a
/// shared point, are as far apart as one is then lifted. Prisms along one axis overlap as deeply as
/// their faces alone say, since their difference is a prism with no other faces.
///
/// Each draw is a statement of its own, because C does not order a call's arguments.
#include "harness/tasks/distance/pairs.h"

#include "common/memory.h"
#include "common/random.h"

#include <hullmark/vector.h>

#include <gsl/gsl_randist.h>

static int pick(gsl_rng *random, size_t count) {
    return (int)gsl_rng_uniform_int(random, count);
}

static bool one_in(gsl_rng *random, size_t count) {
    return pick(random, count) == 0;
}

/// From 2^low up to 2^high, as likely in one octave as in another.
static double magnitude(gsl_rng *random, int low, int high) {
    int exponent = low + pick(random, (size_t)(high - low));
    return ldexp(hm_random_between(random, 1, 2), exponent);
}

// Bodies.

/// From 1/4 to 2. Half are round numbers, which make ties.
static double any_length(gsl_rng *random) {
    return one_in(random, 2) ? ldexp(1, -pick(random, 3)) : magnitude(random, -2, 1);
}

/// A few have enough vertices to be climbed, not scanned.
static hm_solid_form any_prism(gsl_rng *random) {
    static const int sides[] = {3, 3, 4, 4, 4, 4, 5, 6, 8, 12};
    hm_solid_form form = {.taper = 1};
    form.sides = one_in(random, 32) ? HM_MOST_SIDES : sides[pick(random, HM_COUNT(sides))];
    form.half_extents.x = any_length(random);
    form.half_extents.y = any_length(random);
    form.half_extents.z = any_length(random);
    return form;
}

/// Of two dimensions, one or none.
static hm_solid_form flattened(gsl_rng *random, int dimension) {
    hm_solid_form form = any_prism(random);
    form.half_extents = hm_multiply(form.half_extents, (hm_vec3){dimension > 0, dimension > 1, 0});
    return form;
}

static hm_solid_form with_volume(gsl_rng *random) {
    static const double tapers[] = {1, 1, 0.5, 0};
    hm_solid_form form = any_prism(random);
    form.taper = tapers[pick(random, HM_COUNT(tapers))];
    return form;
}

static hm_solid_form any_form(gsl_rng *random) {
    return one_in(random, 3) ? flattened(random, pick(random, 3)) : with_volume(random);
}

// Turns.

/// To the frame with this z axis, and an x axis near `x`.
static void turn_to(hm_solid *solid, hm_vec3 x, hm_vec3 z) {
    z = hm_normalize(z);
    hm_vec3 y = hm_normalize(hm_cross(z, x));
    hm_solid_turn(solid, (hm_vec3[]){hm_cross(y, z), y, z});
}

/// About z.
static void spin(gsl_rng *random, hm_solid *solid) {
    turn_to(solid, hm_random_direction(random), (hm_vec3){0, 0, 1});
}

/// By right angles, which round nothing; half the time it spins too.
static void turn_squarely(gsl_rng *random, hm_solid *solid) {
    static const hm_vec3 axes[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                   {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    int z = pick(random, HM_COUNT(axes));
    turn_to(solid, axes[(z + 1 + pick(random, 2)) % 6], axes[z]);
    if (one_in(random, 2))
        spin(random, solid);
}

static void turn_somehow(gsl_rng *random, hm_solid *solid) {
    hm_vec3 rows[3];
    hm_random_rotation(random, rows);
    if (one_in(random, 2))
        hm_solid_turn(solid, rows);
    else
        turn_squarely(random, solid);
}

// The two constructions.

/// Moves it so that the origin is a corner of its top (1) or bottom (-1), or between corners.
static void seat(gsl_rng *random, hm_solid *solid, double side) {
    hm_vec3 anchor = solid->points[0];
    for (size_t i = 1; i < solid->point_count; i++) {
        hm_vec3 point = solid->points[i];
        if (side * point.z > side * anchor.z)
            anchor = point;
        else if (point.z == anchor.z)
            anchor = hm_add_scaled(anchor, hm_sub(point, anchor), pick(random, 3) / 2.0);
    }
    hm_solid_move(solid, 1, hm_scale(anchor, -1));
}

static void lift(hm_known_pair *pair, double gap) {
    hm_solid_move(&pair->b, 1, (hm_vec3){0, 0, gap});
    pair->distance = gap;
}

static void stack(gsl_rng *random, hm_known_pair *pair, double gap) {
    seat(random, &pair->a, 1);
    seat(random, &pair->b, -1);
    lift(pair, gap);
}

static void measure_prisms(hm_known_pair *pair) {
    pair->distance = fmax(hm_solid_clearance(&pair->a, hm_solid_points(&pair->b)),
                          hm_solid_clearance(&pair->b, hm_solid_points(&pair->a)));
}

// Layouts, near the origin and of about unit size.

typedef void layout(gsl_rng *random, hm_known_pair *pair);

static double any_gap(gsl_rng *random) {
    return one_in(random, 4) ? 0 : magnitude(random, -30, 1);
}

static void face_squarely(gsl_rng *random, hm_known_pair *pair) {
    hm_solid_make(with_volume(random), &pair->a);
    hm_solid_make(with_volume(random), &pair->b);
    turn_squarely(random, &pair->a);
    turn_squarely(random, &pair->b);
}

static void parallel(gsl_rng *random, hm_known_pair *pair) {
    face_squarely(random, pair);
    stack(random, pair, magnitude(random, -10, 2));
}

static void grazing(gsl_rng *random, hm_known_pair *pair) {
    face_squarely(random, pair);
    double angle = magnitude(random, -48, -8);
    turn_to(&pair->b, (hm_vec3){1, 0, 0},
            hm_add_scaled((hm_vec3){0, 0, 1}, hm_random_direction(random), angle));
    stack(random, pair, magnitude(random, -48, -8));
}

static void touching(gsl_rng *random, hm_known_pair *pair) {
    hm_solid_make(with_volume(random), &pair->a);
    hm_solid_make(with_volume(random), &pair->b);
    turn_somehow(random, &pair->a);
    turn_somehow(random, &pair->b);
    stack(random, pair, 0);
}

static void coincident(gsl_rng *random, hm_known_pair *pair) {
    hm_solid_make(one_in(random, 8) ? flattened(random, 2) : any_prism(random), &pair->a);
    pair->b = pair->a;
    double shift = one_in(random, 2) ? 0 : magnitude(random, -50, -10);
    hm_solid_move(&pair->b, 1, hm_scale(hm_random_direction(random), shift));
    measure_prisms(pair);
}

static void flat(gsl_rng *random, hm_known_pair *pair) {
    bool coplanar = one_in(random, 2);
    hm_solid *both[] = {&pair->a, &pair->b};
    for (int i = 0; i < 2; i++) {
        hm_solid_form form = flattened(random, 2);
        if (one_in(random, 4))
            form.half_extents.z = magnitude(random, -50, -10);
        hm_solid_make(form, both[i]);
        if (one_in(random, 2))
            spin(random, both[i]);
        if (coplanar)
            turn_to(both[i], (hm_vec3){1, 0, 0}, (hm_vec3){0, 1, 0});
        else
            turn_somehow(random, both[i]);
    }
    stack(random, pair, any_gap(random));
}

static void point_like(gsl_rng *random, hm_known_pair *pair) {
    hm_solid_make(flattened(random, pick(random, 2)), &pair->a);
    hm_solid_make(any_form(random), &pair->b);
    turn_somehow(random, &pair->a);
    turn_somehow(random, &pair->b);
    stack(random, pair, any_gap(random));
}

/// B's lowest point sinks into the middle of a box's top, and so is nearer to no other face.
static void shallow(gsl_rng *random, hm_known_pair *pair) {
    hm_solid_form box = any_prism(random);
    box.sides = 4;
    hm_solid_make(box, &pair->a);
    hm_solid_move(&pair->a, 1, (hm_vec3){0, 0, -box.half_extents.z});
    hm_solid_make(any_form(random), &pair->b);
    turn_somehow(random, &pair->b);
    seat(random, &pair->b, -1);
    lift(pair, -magnitude(random, -40, -3));
}

static void deep(gsl_rng *random, hm_known_pair *pair) {
    hm_solid_make(any_prism(random), &pair->a);
    hm_solid_make(one_in(random, 4) ? flattened(random, pick(random, 3)) : any_prism(random),
                  &pair->b);
    if (one_in(random, 2))
        spin(random, &pair->b);
    hm_vec3 corner = pair->a.points[pick(random, pair->a.point_count)];
    hm_solid_move(&pair->b, 1, hm_scale(corner, pick(random, 4) / 4.0));
    measure_prisms(pair);
}

static void any_layout(gsl_rng *random, hm_known_pair *pair) {
    static layout *const all[] = {parallel, grazing,    touching, coincident,
                                  flat,     point_like, shallow,  deep};
    all[pick(random, HM_COUNT(all))](random, pair);
}

// Placing a layout.

/// Adds points that change nothing, and shuffles them all.
static void disguise(gsl_rng *random, hm_solid *solid) {
    for (int spare = pick(random, HM_MOST_SPARE_POINTS + 1); spare > 0; spare--) {
        hm_vec3 first = solid->points[pick(random, solid->point_count)];
        hm_vec3 second = solid->points[pick(random, solid->point_count)];
        solid->points[solid->point_count++] = hm_scale(hm_add(first, second), 0.5);
    }
    gsl_ran_shuffle(random, solid->points, solid->point_count, sizeof *solid->points);
}

/// Half stay square to the axes, where ties are exact. Turning the others blurs them by rounding.
static void place(gsl_rng *random, layout *lay_out, double scale, double reach, hm_known_pair *pair,
                  hm_brief *brief) {
    lay_out(random, pair);
    if (one_in(random, 2)) {
        hm_solid first = pair->a;
        pair->a = pair->b;
        pair->b = first;
    }
    hm_pose pose = hm_pose_identity();
    if (one_in(random, 2))
        hm_random_rotation(random, pose.rotation);
    pose.translation = hm_scale(hm_random_direction(random), reach);
    hm_solid *both[] = {&pair->a, &pair->b};
    for (int i = 0; i < 2; i++) {
        disguise(random, both[i]);
        hm_solid_turn(both[i], pose.rotation);
        hm_solid_move(both[i], scale, pose.translation);
        brief->bodies[i] = (hm_body){hm_solid_points(both[i])};
    }
    pair->distance *= scale;
}

#define KIND(name, lay_out, scale, reach)                                                          \
    static void make_##name(gsl_rng *random, void *pair, hm_brief *brief) {                        \
        place(random, lay_out, scale, reach, pair, brief);                                         \
    }

KIND(parallel, parallel, 1, 0)
KIND(grazing, grazing, 1, 0)
KIND(touching, touching, 1, 0)
KIND(coincident, coincident, 1, 0)
KIND(flat, flat, 1, 0)
KIND(point_like, point_like, 1, 0)
KIND(shallow, shallow, 1, 0)
KIND(deep, deep, 1, 0)
KIND(tiny, any_layout, magnitude(random, -30, -10), 0)
KIND(huge, any_layout, magnitude(random, 20, 56), 0)
KIND(far, any_layout, 1, magnitude(random, 10, 32))

const hm_drill_kind hm_pair_kinds[] = {
    {"parallel", "faces and edges that face each other squarely, across a gap", make_parallel},
    {"grazing", "the same, all but touching and all but parallel", make_grazing},
    {"touching", "faces, edges and corners that just touch", make_touching},
    {"coincident", "a body and its copy, in the same place or nearly", make_coincident},
    {"flat", "polygons and slivers, half of them in one plane", make_flat},
    {"point-like", "a point or a segment, many times repeated, and any body", make_point_like},
    {"shallow", "a body sunk a little way into a box", make_shallow},
    {"deep", "prisms that overlap, or lie one in the other", make_deep},
    {"tiny", "any of those, 1e-9 to 1e-3 across", make_tiny},
    {"huge", "any of those, 1e6 to 1e17 across", make_huge},
    {"far", "any of those, 1e3 to 4e9 times their size from the origin", make_far},
    {0},
};
