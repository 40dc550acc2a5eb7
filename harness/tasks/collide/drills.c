/// The pairs start on a small grid, where ties are common and exact. The oracle knows the answers.
#include "harness/tasks/collide/drills.h"

#include "common/memory.h"
#include "common/random.h"
#include "harness/tasks/collide/judge.h"

enum { CORNERS = 6 };

typedef void maker(gsl_rng *random, hm_vec3 corners[CORNERS]);

static int whole_between(gsl_rng *random, int low, int high) {
    return low + (int)gsl_rng_uniform_int(random, (unsigned long)(high - low) + 1);
}

static hm_vec3 grid_point(gsl_rng *random, int reach) {
    double x = whole_between(random, -reach, reach), y = whole_between(random, -reach, reach);
    return (hm_vec3){x, y, whole_between(random, -reach, reach)};
}

static void lattice(gsl_rng *random, hm_vec3 corners[CORNERS]) {
    int reach = whole_between(random, 1, 3);
    for (int i = 0; i < CORNERS; i++)
        corners[i] = grid_point(random, reach);
}

static void coplanar(gsl_rng *random, hm_vec3 corners[CORNERS]) {
    hm_vec3 u = grid_point(random, 3), v = grid_point(random, 3), apart = grid_point(random, 3);
    for (int i = 0; i < CORNERS; i++) {
        hm_vec3 at = hm_add_scaled(grid_point(random, 3), apart, i >= 3);
        corners[i] = hm_add_scaled(hm_scale(u, at.x), v, at.y);
    }
}

static void collapse(gsl_rng *random, hm_vec3 triangle[3]) {
    hm_vec3 start = triangle[0], along = hm_sub(triangle[1], start);
    for (int i = 0; i < 3; i++)
        triangle[i] = hm_add_scaled(start, along, whole_between(random, 0, 2) / 2.0);
}

static void collapsed(gsl_rng *random, hm_vec3 corners[CORNERS]) {
    (whole_between(random, 0, 1) ? lattice : coplanar)(random, corners);
    int which = whole_between(random, 1, 3);
    if (which & 1)
        collapse(random, corners);
    if (which & 2)
        collapse(random, corners + 3);
}

/// A corner, or a point of an edge or of the face.
static hm_vec3 spot_on(gsl_rng *random, const hm_vec3 t[3]) {
    int first = whole_between(random, 0, 4), second = whole_between(random, 0, 4 - first);
    return hm_add_scaled(hm_add_scaled(t[0], hm_sub(t[1], t[0]), first / 4.0), hm_sub(t[2], t[0]),
                         second / 4.0);
}

static void touching(gsl_rng *random, hm_vec3 corners[CORNERS]) {
    for (int i = 0; i < CORNERS; i++)
        corners[i] = grid_point(random, 20);
    hm_vec3 on_a = spot_on(random, corners), shift = hm_sub(on_a, spot_on(random, corners + 3));
    double nudge = whole_between(random, 0, 1) ? 0 : ldexp(1, -whole_between(random, 1, 44));
    shift = hm_add_scaled(shift, grid_point(random, 1), nudge);
    for (int i = 3; i < CORNERS; i++)
        corners[i] = hm_add(corners[i], shift);
}

static void any_exact(gsl_rng *random, hm_vec3 corners[CORNERS]) {
    static maker *const makers[] = {lattice, coplanar, collapsed, touching};
    makers[gsl_rng_uniform_int(random, HM_COUNT(makers))](random, corners);
}

static void transform(hm_vec3 corners[CORNERS], hm_vec3 scale, const hm_pose *pose) {
    for (int i = 0; i < CORNERS; i++)
        corners[i] = hm_pose_apply(pose, hm_multiply(corners[i], scale));
}

static void turn(gsl_rng *random, hm_vec3 corners[CORNERS], double stretch) {
    hm_pose pose = hm_pose_identity();
    hm_random_rotation(random, pose.rotation);
    transform(corners, (hm_vec3){stretch, 1, 1}, &pose);
}

static void blurred(gsl_rng *random, hm_vec3 corners[CORNERS]) {
    any_exact(random, corners);
    turn(random, corners, 1);
}

static void needles(gsl_rng *random, hm_vec3 corners[CORNERS]) {
    any_exact(random, corners);
    turn(random, corners, ldexp(1, whole_between(random, 10, 40)));
}

static void displaced(gsl_rng *random, hm_vec3 corners[CORNERS], int exponent, hm_vec3 offset) {
    (whole_between(random, 0, 1) ? any_exact : blurred)(random, corners);
    hm_pose pose = hm_pose_identity();
    pose.translation = offset;
    transform(corners, hm_scale((hm_vec3){1, 1, 1}, ldexp(1, exponent)), &pose);
}

static void tiny(gsl_rng *random, hm_vec3 corners[CORNERS]) {
    displaced(random, corners, whole_between(random, -33, -13), (hm_vec3){0, 0, 0});
}

static void huge(gsl_rng *random, hm_vec3 corners[CORNERS]) {
    displaced(random, corners, whole_between(random, 17, 54), (hm_vec3){0, 0, 0});
}

static void distant(gsl_rng *random, hm_vec3 corners[CORNERS]) {
    hm_vec3 way = grid_point(random, 1000);
    displaced(random, corners, 0, hm_scale(way, ldexp(1, whole_between(random, 3, 25))));
}

static void set_bodies(const hm_triangle_problem *pair, hm_body bodies[2]) {
    bodies[0] = (hm_body){{pair->corners, 3}, &pair->triangle, 1};
    bodies[1] = (hm_body){{pair->corners + 3, 3}, &pair->triangle, 1};
}

#define DRILL(make)                                                                                \
    static void make##_drill(gsl_rng *random, void *problem, hm_brief *brief) {                    \
        hm_triangle_problem *pair = problem;                                                       \
        make(random, pair->corners);                                                               \
        pair->triangle = (hm_triangle){{0, 1, 2}};                                                 \
        set_bodies(pair, brief->bodies);                                                           \
    }

DRILL(lattice)
DRILL(coplanar)
DRILL(collapsed)
DRILL(touching)
DRILL(blurred)
DRILL(needles)
DRILL(tiny)
DRILL(huge)
DRILL(distant)

static const hm_drill_kind kinds[] = {
    {"lattice", "triangles on a grid of 3 to 7 points a side", lattice_drill},
    {"coplanar", "triangles that lie exactly in one tilted plane", coplanar_drill},
    {"collapsed", "triangles that are segments or points", collapsed_drill},
    {"touching", "corners, edges and faces that share a point, or nearly", touching_drill},
    {"blurred", "any of those, turned so that rounding breaks their ties", blurred_drill},
    {"needles", "any of those, stretched 1e3 to 1e12 times", needles_drill},
    {"tiny", "any of those, 1e-9 to 1e-3 across", tiny_drill},
    {"huge", "any of those, 1e6 to 1e17 across", huge_drill},
    {"far", "any of those, up to 4e9 times their size from the origin", distant_drill},
    {0},
};

static bool judge(const void *problem, const hm_promise *promise, hm_cursor answers,
                  hm_error *why) {
    const size_t *count = HM_TAKE(&answers, size_t, 1);
    const hm_pair *pairs = count ? HM_TAKE(&answers, hm_pair, *count) : NULL;
    if (!pairs)
        return HM_REJECT(why, "its answer is damaged");
    hm_body bodies[2];
    set_bodies(problem, bodies);
    hm_collide_plan plan = {{0, 1}, HM_ALL_CONTACTS, .shapings = {{1}, {1}}};
    hm_collide_frame frame = {hm_pose_identity()};
    hm_collide_judge *own = hm_collide_judge_create(bodies, &plan, &frame);
    bool right = hm_check_contacts(own, promise, &(hm_collide_answer){0, pairs, *count}, why);
    hm_collide_judge_free(own);
    return right;
}

const hm_drills hm_collide_drills = {kinds, sizeof(hm_triangle_problem), .judge = judge};
