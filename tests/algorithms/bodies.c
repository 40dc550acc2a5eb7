#include "tests/algorithms/bodies.h"

#include <stdio.h>

const placement placements[PLACEMENTS] = {
    {1}, {1e-9}, {1e17}, {2, {5e5, 5e6, 300}}, {0.25, {1, -2, 3}},
};

/// What the next point may depend on.
typedef struct {
    gsl_rng *random;
    size_t index, count;
    const hm_vec3 *earlier;
} draw;

static double whole_below(const draw *next, unsigned long limit) {
    return (double)gsl_rng_uniform_int(next->random, limit);
}

static hm_vec3 in_ball(const draw *next) {
    return hm_random_in_ball(next->random);
}

static hm_vec3 on_sphere(const draw *next) {
    return hm_random_direction(next->random);
}

static hm_vec3 one_point(const draw *next) {
    return next->index ? next->earlier[0] : in_ball(next);
}

static hm_vec3 duplicate(const draw *next) {
    return next->index < 5 ? in_ball(next) : next->earlier[(size_t)whole_below(next, 5)];
}

static hm_vec3 near_duplicate(const draw *next) {
    hm_vec3 heap = duplicate(next);
    double blur = ldexp(1, -54 + (int)whole_below(next, 24));
    return hm_add_scaled(heap, in_ball(next), blur);
}

static hm_vec3 on_line(const draw *next) {
    return hm_scale((hm_vec3){1, -2, 4}, whole_below(next, 1024) / 4096);
}

static hm_vec3 in_plane(const draw *next) {
    return hm_multiply(in_ball(next), (hm_vec3){1, 1, 0});
}

static hm_vec3 in_lattice(const draw *next) {
    double code = whole_below(next, 125);
    return (hm_vec3){fmod(code, 5) / 4, fmod(floor(code / 5), 5) / 4, floor(code / 25) / 4};
}

static hm_vec3 in_slanted_grid(const draw *next) {
    hm_vec3 p = in_lattice(next);
    return (hm_vec3){p.x, p.y, p.x - p.y / 2};
}

/// The 102 whole-numbered points of the sphere of radius 9.
static hm_vec3 cospherical(const draw *next) {
    for (;;) {
        double x = whole_below(next, 19) - 9, y = whole_below(next, 19) - 9;
        double z = sqrt(81 - x * x - y * y);
        if (z == floor(z))
            return hm_scale((hm_vec3){x, y, next->index % 2 ? z : -z}, 0.125);
    }
}

static hm_vec3 on_rims(const draw *next) {
    if (next->index % 2)
        return hm_add(next->earlier[next->index - 1], (hm_vec3){0, 0, 1});
    return hm_normalize(in_plane(next));
}

static hm_vec3 on_box(const draw *next) {
    hm_vec3 p = on_sphere(next);
    double reach = fabs(hm_coordinate(p, hm_dominant_axis(p)));
    return (hm_vec3){p.x / reach, p.y / reach / 2, p.z / reach / 4};
}

static hm_vec3 on_needle(const draw *next) {
    return hm_multiply(on_sphere(next), (hm_vec3){1, 1e-7, 1e-8});
}

static hm_vec3 on_plate(const draw *next) {
    return hm_multiply(on_sphere(next), (hm_vec3){1, 0.5, 1e-10});
}

/// The moment curve, in order: every point is a vertex, and most faces are slivers.
static hm_vec3 on_curve(const draw *next) {
    double t = 2 * (double)next->index / (double)next->count - 1;
    return (hm_vec3){t, t * t, t * t * t};
}

/// Each point half as far out as the last, until squares of distances underflow.
static hm_vec3 halving(const draw *next) {
    return hm_scale(on_sphere(next), ldexp(1, -(int)(next->index % 600)));
}

static const struct {
    const char *name;
    hm_vec3 (*point)(const draw *next);
    bool turned; ///< By a random rotation, whose rounding blurs whatever was exact.
} kinds[KINDS] = {
    {"ball", in_ball},
    {"sphere", on_sphere},
    {"one point", one_point},
    {"duplicates", duplicate},
    {"near duplicates", near_duplicate},
    {"line", on_line},
    {"tilted line", on_line, true},
    {"plane", in_plane},
    {"tilted plane", in_plane, true},
    {"slanted grid", in_slanted_grid},
    {"lattice", in_lattice},
    {"turned lattice", in_lattice, true},
    {"cospherical", cospherical},
    {"rims", on_rims},
    {"turned rims", on_rims, true},
    {"box", on_box},
    {"turned box", on_box, true},
    {"needle", on_needle, true},
    {"plate", on_plate},
    {"turned plate", on_plate, true},
    {"curve", on_curve},
    {"halving", halving},
};

size_t kind_named(const char *name) {
    size_t kind = 0;
    while (kind < KINDS && strcmp(kinds[kind].name, name) != 0)
        kind++;
    assert_that(kind < KINDS, "no kind of body is named '%s'", name);
    return kind;
}

cloud hard_body(size_t kind, size_t count, uint32_t seed) {
    cloud body = {hm_allocate(count, sizeof(hm_vec3)), count};
    snprintf(body.name, sizeof body.name, "%s of %zu, seed %u", kinds[kind].name, count, seed);
    draw next = {hm_random_create(seed, body.name), 0, count, body.data};
    for (; next.index < count; next.index++)
        body.data[next.index] = kinds[kind].point(&next);

    hm_pose turn = hm_pose_identity();
    if (kinds[kind].turned)
        hm_random_rotation(next.random, turn.rotation);
    placement place = placements[seed % PLACEMENTS];
    for (size_t i = 0; i < count; i++)
        body.data[i] = hm_add_scaled(place.offset, hm_pose_apply(&turn, body.data[i]), place.size);
    gsl_rng_free(next.random);
    return body;
}

void for_each_kind(size_t count, void (*check)(const cloud *body)) {
    for (uint32_t seed = 0; seed < seeds(1); seed++) {
        for (size_t kind = 0; kind < KINDS; kind++) {
            cloud body = hard_body(kind, count, seed + (uint32_t)(count + kind));
            check(&body);
            free(body.data);
        }
    }
}

uint32_t seeds(uint32_t usual) {
    const char *text = getenv("HULLMARK_TEST_EFFORT");
    uint32_t effort = text ? (uint32_t)strtoul(text, NULL, 10) : 1;
    return effort > 1 ? usual * effort : usual;
}

cloud copy_of(hm_points points) {
    cloud copy = {hm_allocate(points.count, sizeof(hm_vec3)), points.count};
    memcpy(copy.data, points.data, points.count * sizeof(hm_vec3));
    return copy;
}

hm_vec3 box_corner(hm_vec3 half, size_t corner) {
    return hm_multiply(half,
                       (hm_vec3){corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1});
}
