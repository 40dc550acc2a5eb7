/// The oracles of contact, and the poses that are made with them.
#include "harness/oracle/contact.h"
#include "datasets/generators/generator.h"
#include "harness/measure/hash.h"
#include "harness/oracle/convex.h"
#include "harness/oracle/triangles.h"
#include "harness/tasks/poses.h"
#include "tests/harness/bodies.h"

typedef struct {
    hm_model model;
    hm_oracle_hull hull;
    hm_oracle_body body;
} specimen;

typedef enum { HOLLOW, SOLID_IF_CONVEX } filling;

static specimen *specimen_of(const char *specification, filling fill) {
    specimen *made = hm_allocate(1, sizeof *made);
    assert_ok(hm_generate(specification, &made->model, &(hm_error){0}));
    hm_body body = {{made->model.points, made->model.point_count},
                    made->model.triangles,
                    made->model.triangle_count};
    made->hull = hm_oracle_hull_of(body.points);
    made->body = hm_oracle_body_of(&body, fill == HOLLOW ? NULL : &made->hull);
    return made;
}

static void free_specimen(specimen *made) {
    hm_oracle_body_free(&made->body);
    hm_oracle_hull_free(&made->hull);
    hm_model_free(&made->model);
    free(made);
}

static bool touch_at(const char *a, const char *b, filling fill, hm_vec3 place) {
    specimen *first = specimen_of(a, fill), *second = specimen_of(b, fill);
    hm_pose pose = hm_pose_identity();
    pose.translation = place;
    hm_pose back = hm_pose_inverse(&pose);
    bool touch = hm_oracle_touch(&first->body, &second->body, &pose);
    assert_true(touch == hm_oracle_touch(&second->body, &first->body, &back));
    free_specimen(first);
    free_specimen(second);
    return touch;
}

#define SPECK "box:n=8:a=0.01:b=0.01:c=0.01"

TEST(only_clouds_and_convex_meshes_are_solid) {
    assert_true(touch_at("frustum", SPECK, SOLID_IF_CONVEX, hm_vec3_of(0, 0, -5)));
    assert_false(touch_at("frustum", SPECK, SOLID_IF_CONVEX, hm_vec3_of(4, 0, -1)));
    assert_false(touch_at("frustum", SPECK, HOLLOW, hm_vec3_of(0, 0, -5)));
    assert_true(touch_at("ball:n=50", SPECK, SOLID_IF_CONVEX, hm_vec3_of(0, 0, 0)));
    assert_false(touch_at("torus", SPECK, SOLID_IF_CONVEX, hm_vec3_of(0, 0, 0)));
    assert_false(touch_at("torus", SPECK, SOLID_IF_CONVEX, hm_vec3_of(0.7, 0, 0)));
    assert_true(touch_at("torus:n=4000", SPECK, SOLID_IF_CONVEX, hm_vec3_of(1, 0, 0)));
}

TEST(faces_that_only_touch_are_a_contact) {
    assert_true(touch_at("box:n=8", "box:n=50", HOLLOW, hm_vec3_of(2, 0.1, 0.2)));
    assert_false(touch_at("box:n=8", "box:n=50", HOLLOW, hm_vec3_of(2 + 1e-12, 0.1, 0.2)));
}

TEST(a_solid_swallows_any_one_piece_of_a_soup) {
    const hm_vec3 points[] = {{5, 0, 0}, {6, 0, 0}, {5, 1, 0}, {0, 0, 0}, {0.1, 0, 0}, {0, 0.1, 0}};
    const hm_triangle triangles[] = {{{0, 1, 2}}, {{3, 4, 5}}};
    specimen *box = specimen_of("box:n=8", SOLID_IF_CONVEX);
    hm_pose unmoved = hm_pose_identity();
    for (size_t count = 1; count <= 2; count++) {
        hm_oracle_body soup = hm_oracle_body_of(&(hm_body){{points, 6}, triangles, count}, NULL);
        assert_true(hm_oracle_touch(&box->body, &soup, &unmoved) == (count == 2));
        hm_oracle_body_free(&soup);
    }
    free_specimen(box);
}

static bool any_pair_touches(const hm_model *a, const hm_model *b, const hm_pose *pose) {
    for (size_t i = 0; i < a->triangle_count * b->triangle_count; i++) {
        hm_vec3 first[3], second[3];
        for (int j = 0; j < 3; j++) {
            first[j] = a->points[a->triangles[i / b->triangle_count].corner[j]];
            second[j] =
                hm_pose_apply(pose, b->points[b->triangles[i % b->triangle_count].corner[j]]);
        }
        if (hm_oracle_triangle_distance(first, second) < 1e-12)
            return true;
    }
    return false;
}

TEST(culling_changes_no_contact) {
    specimen *a = specimen_of("box:n=8", HOLLOW), *b = specimen_of("torus:n=40", HOLLOW);
    hm_pose poses[60];
    hm_make_touching_poses(&a->body, &b->body, HM_MOTION_RANDOM, 1, poses, HM_COUNT(poses));
    for (size_t i = 0; i < HM_COUNT(poses); i++)
        assert_true(hm_oracle_touch(&a->body, &b->body, &poses[i]) ==
                    any_pair_touches(&a->model, &b->model, &poses[i]));
    free_specimen(a);
    free_specimen(b);
}

TEST(about_half_of_the_touching_poses_touch_whatever_the_sizes) {
    static const char *const pairs[][2] = {{"torus:n=60", "teapot:n=60"},
                                           {"frustum", SPECK},
                                           {SPECK, "frustum"},
                                           {"box:n=8:c=1e-9", "box:n=8:a=30"}};
    static hm_pose poses[1000];
    for (size_t i = 0; i < 2 * HM_COUNT(pairs); i++) {
        filling fill = i % 3 ? SOLID_IF_CONVEX : HOLLOW;
        specimen *a = specimen_of(pairs[i / 2][0], fill), *b = specimen_of(pairs[i / 2][1], fill);
        hm_make_touching_poses(&a->body, &b->body, (hm_motion)(i % 2), 1, poses, HM_COUNT(poses));
        size_t touching = 0;
        for (size_t j = 0; j < HM_COUNT(poses); j++)
            touching += hm_oracle_touch(&a->body, &b->body, &poses[j]);
        assert_in_range(touching, 400, 600);
        free_specimen(a);
        free_specimen(b);
    }
}

TEST(smooth_touching_poses_never_jump_and_are_those_of_workload_version_1) {
    static hm_pose poses[1000];
    specimen *a = specimen_of("torus:n=60", HOLLOW), *b = specimen_of("box:n=8", HOLLOW);
    hm_make_touching_poses(&a->body, &b->body, HM_MOTION_SMOOTH, 1, poses, HM_COUNT(poses));
    for (size_t i = 1; i < HM_COUNT(poses); i++) {
        double step = hm_length(hm_sub(poses[i].translation, poses[i - 1].translation));
        assert_true(step > 0 && step < 0.1 * a->body.size);
    }
    hm_hash_text key = hm_hash_key(hm_hash(0, poses, sizeof poses));
    assert_string_equal(key.text, "1d6d8e96cd275da1");
    free_specimen(a);
    free_specimen(b);
}

/// Each shape reaches exactly 2 along x from its centre, which is then stretched to 6.
TEST(convex_shapes_meet_up_to_the_sum_of_their_reaches) {
    hm_vec3 tips[] = {{2, 0, 0}, {-2, 0, 0}, {0, 1, 1}, {0, -1, 1}, {0, 0, -1}};
    const hm_shape shapes[] = {
        {HM_SHAPE_AABB, .aabb = {{-2, -1, -1}, {2, 1, 1}}},
        {HM_SHAPE_OBB, .obb = {{0}, {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}, {4, 3, 2}}},
        {HM_SHAPE_HULL, .polytope = {tips, HM_COUNT(tips)}},
        {HM_SHAPE_SPHERE, .sphere = {{0}, 2}},
        {HM_SHAPE_CAPSULE, .capsule = {{0}, {1, 0, 0}, 1.5, 0.5}},
        {HM_SHAPE_CYLINDER, .cylinder = {{0}, {0, 0, 1}, 1, 2}},
        {HM_SHAPE_ELLIPSOID, .ellipsoid = {{0}, {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}, {4, 3, 2}}},
    };
    const double gaps[] = {
        [HM_SHAPES_MEET] = -1e-6, [HM_SHAPES_GRAZE] = 5e-7, [HM_SHAPES_APART] = 2e-6};
    gsl_rng *random = hm_random_create(1, "reaches");
    for (size_t i = 0; i < HM_COUNT(shapes) * HM_COUNT(shapes) * HM_COUNT(gaps) * 4; i++) {
        struct placement place = placements[i % 4];
        hm_meeting expected = (hm_meeting)(i / 4 % 3);
        hm_pose pose = random_pose(random, 0);
        pose.translation = placed(pose.translation, place);
        hm_affine a = hm_affine_of(hm_scale((hm_vec3){3, -1, 0.5}, place.scale), &pose);
        hm_affine b = hm_affine_identity();
        b.translation.x = 4 + gaps[expected] / 3;
        b = hm_affine_compose(a, b);
        hm_oracle_image first = {&shapes[i / 12 % HM_COUNT(shapes)], &a};
        hm_oracle_image second = {&shapes[i / 12 / HM_COUNT(shapes)], &b};
        assert_that(hm_oracle_images_meet(first, second, 1e-6 * place.scale) == expected,
                    "case %zu", i);
    }
    gsl_rng_free(random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_clouds_and_convex_meshes_are_solid),
        cmocka_unit_test(faces_that_only_touch_are_a_contact),
        cmocka_unit_test(a_solid_swallows_any_one_piece_of_a_soup),
        cmocka_unit_test(culling_changes_no_contact),
        cmocka_unit_test(about_half_of_the_touching_poses_touch_whatever_the_sizes),
        cmocka_unit_test(smooth_touching_poses_never_jump_and_are_those_of_workload_version_1),
        cmocka_unit_test(convex_shapes_meet_up_to_the_sum_of_their_reaches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
