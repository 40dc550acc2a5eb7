/// Rays that meet an octahedron, or triangles on its corners, in degenerate ways. The oracle
/// answers.
#include "common/random.h"
#include "harness/tasks/drill.h"
#include "harness/tasks/ray/judge.h"
#include "harness/tasks/ray/settings.h"

#include <hullmark/vector.h>

#include <string.h>

enum { CORNERS = 6, FACES = 8 };

typedef struct {
    hm_vec3 points[CORNERS]; ///< Those on each axis are neighbours.
    hm_triangle triangles[FACES];
    hm_ray ray;
} problem;

static hm_body body_of(const problem *made) {
    return (hm_body){{made->points, CORNERS}, made->triangles, FACES};
}

static void pose(problem *made, hm_brief *brief, hm_vec3 origin, hm_vec3 direction) {
    made->ray = (hm_ray){origin, direction};
    brief->bodies[0] = body_of(made);
    memcpy(&brief->settings[HM_RAY_ORIGIN], &origin, sizeof origin);
    memcpy(&brief->settings[HM_RAY_DIRECTION], &direction, sizeof direction);
}

/// With 20 bits after the point, so that the drills' sums and midpoints are exact.
static hm_vec3 snapped(hm_vec3 v) {
    return hm_scale((hm_vec3){round(v.x * 0x1p20), round(v.y * 0x1p20), round(v.z * 0x1p20)},
                    0x1p-20);
}

static void make_octahedron(gsl_rng *random, problem *made) {
    hm_vec3 axes[3];
    hm_random_rotation(random, axes);
    for (int i = 0; i < CORNERS; i++)
        made->points[i] =
            snapped(hm_scale(axes[i / 2], (i % 2 ? -1 : 1) * hm_random_between(random, 0.5, 1)));
    for (uint32_t i = 0; i < FACES; i++)
        made->triangles[i] = (hm_triangle){{i & 1, 2 + (i >> 1 & 1), 4 + (i >> 2)}};
}

static hm_vec3 on_first_edge(gsl_rng *random, const problem *made) {
    double share = (double)(1 + gsl_rng_uniform_int(random, 15)) / 16;
    return hm_add_scaled(made->points[0], hm_sub(made->points[2], made->points[0]), share);
}

/// From outside, exactly through a point of the surface and on into the body.
static void enter_at(gsl_rng *random, problem *made, hm_brief *brief, hm_vec3 point) {
    hm_vec3 direction = hm_sub(snapped(hm_scale(hm_random_in_ball(random), 0.2)), point);
    pose(made, brief, hm_add_scaled(point, direction, -2), direction);
}

static void shared_edge(gsl_rng *random, void *made, hm_brief *brief) {
    make_octahedron(random, made);
    enter_at(random, made, brief, on_first_edge(random, made));
}

static void shared_vertex(gsl_rng *random, void *made, hm_brief *brief) {
    make_octahedron(random, made);
    enter_at(random, made, brief, ((problem *)made)->points[0]);
}

static void in_plane(gsl_rng *random, void *data, hm_brief *brief) {
    problem *made = data;
    make_octahedron(random, made);
    hm_vec3 point = on_first_edge(random, made), direction = hm_sub(made->points[4], point);
    pose(made, brief, hm_add_scaled(point, direction, gsl_rng_uniform_int(random, 2) ? -2 : 0.5),
         direction);
}

static void box_face(gsl_rng *random, void *data, hm_brief *brief) {
    problem *made = data;
    make_octahedron(random, made);
    hm_vec3 top = made->points[0];
    for (int i = 1; i < CORNERS; i++)
        top = made->points[i].z > top.z ? made->points[i] : top;
    hm_vec3 direction = {gsl_rng_uniform_int(random, 2) ? 1 : -1, 0, 0};
    direction.y = (double)gsl_rng_uniform_int(random, 3) - 1;
    pose(made, brief, hm_add_scaled(top, direction, -3), direction);
}

static void from_surface(gsl_rng *random, void *made, hm_brief *brief) {
    make_octahedron(random, made);
    hm_vec3 point =
        hm_scale(hm_add(on_first_edge(random, made), ((problem *)made)->points[4]), 0.5);
    pose(made, brief, point, hm_random_direction(random));
}

static void no_area(gsl_rng *random, void *data, hm_brief *brief) {
    problem *made = data;
    make_octahedron(random, made);
    for (int i = 0; i < FACES; i++)
        made->triangles[i].corner[2] = made->triangles[i].corner[0];
    enter_at(random, made, brief, on_first_edge(random, made));
}

static void from_afar(gsl_rng *random, void *made, hm_brief *brief) {
    make_octahedron(random, made);
    hm_vec3 direction = hm_random_direction(random), target = on_first_edge(random, made);
    pose(made, brief,
         hm_add_scaled(target, direction, -ldexp(1, 10 + (int)gsl_rng_uniform_int(random, 30))),
         direction);
}

static void extreme_scale(gsl_rng *random, void *data, hm_brief *brief) {
    problem *made = data;
    shared_edge(random, made, brief);
    static const double scales[] = {1e-9, 1e17, 1e-3};
    size_t choice = gsl_rng_uniform_int(random, 3);
    hm_vec3 site = choice == 2 ? (hm_vec3){5e5, 5e6, 100} : (hm_vec3){0};
    for (int i = 0; i < CORNERS; i++)
        made->points[i] = hm_add_scaled(site, made->points[i], scales[choice]);
    pose(made, brief, hm_add_scaled(site, made->ray.origin, scales[choice]), made->ray.direction);
}

static const hm_drill_kind kinds[] = {
    {"shared-edge", "a ray exactly through an edge of a closed mesh", shared_edge},
    {"shared-vertex", "a ray exactly through a vertex of a closed mesh", shared_vertex},
    {"in-plane", "a ray in a triangle's plane, from outside it or within", in_plane},
    {"box-face", "a ray in a face of the bounding box, which touches one vertex", box_face},
    {"from-surface", "a ray that starts on a triangle", from_surface},
    {"no-area", "a ray through a triangle that has collapsed to a segment", no_area},
    {"from-afar", "a ray at an edge, from up to 1e12 sizes away", from_afar},
    {"extreme-scale", "a ray at an edge of a mesh of size 1e-9 or 1e17, or on a survey's grid",
     extreme_scale},
    {0},
};

static bool judge(const void *data, const hm_promise *promise, hm_cursor answers, hm_error *why) {
    const problem *made = data;
    const hm_hit *hit = HM_TAKE(&answers, hm_hit, 1);
    if (!hit)
        return HM_REJECT(why, "its answer is damaged");
    hm_body body = body_of(made);
    hm_ray_truth truth = hm_ray_truth_of(&body);
    double first = hm_oracle_first_hit(truth.target, &made->ray);
    bool right = hm_check_hit(&truth, &made->ray, first, *hit, promise, why);
    hm_oracle_target_free(truth.target);
    return right;
}

const hm_drills hm_ray_drills = {kinds, sizeof(problem), NULL, judge};
