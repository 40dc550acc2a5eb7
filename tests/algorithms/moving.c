/// Moving shapes: closed forms, and that a moved shape holds the image of the old one.
#include "harness/oracle/shapes.h"
#include "tests/algorithms/random_shapes.h"

#include <hullmark/move.h>

static const hm_pose quarter_turn = {{{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}, {10, 20, 30}};
static const hm_affine shear = {{{1, 1, 0}, {0, 1, 0}, {0, 0, 1}}};

TEST(a_transform_scales_then_turns_then_translates) {
    hm_affine child = hm_affine_of((hm_vec3){2, -3, 0.5}, &quarter_turn);
    assert_near_point(hm_affine_apply(&child, (hm_vec3){1, 1, 2}), hm_vec3_of(13, 22, 31), 0);
    hm_affine nested = hm_affine_compose(hm_affine_scaling((hm_vec3){1, 10, 100}), child);
    assert_near_point(hm_affine_apply(&nested, (hm_vec3){1, 1, 2}), hm_vec3_of(13, 220, 3100), 0);
    assert_near(hm_affine_determinant(&nested), -3000, 0);
}

TEST(an_actor_box_is_the_image_of_the_local_box) {
    const hm_aabb local = {{0, 1, 2}, {2, 5, 8}};
    hm_affine transform = hm_affine_of((hm_vec3){2, -3, 0.5}, &quarter_turn);
    hm_actor_box box = hm_actor_box_of(&local, &transform);
    assert_near_point(box.center, hm_vec3_of(19, 22, 32.5), 0);
    assert_near_point(box.extents[0], hm_vec3_of(0, 2, 0), 0);
    assert_near_point(box.extents[1], hm_vec3_of(6, 0, 0), 0);
    assert_near_point(box.extents[2], hm_vec3_of(0, 0, 1.5), 0);

    hm_vec3 corners[8];
    hm_actor_box_corners(&box, corners);
    for (size_t i = 0; i < 8; i++) {
        hm_vec3 corner = hm_add((hm_vec3){1, 3, 5}, box_corner((hm_vec3){1, 2, 3}, i));
        assert_near_point(corners[i], hm_affine_apply(&transform, corner), 0);
    }
    hm_aabb worlds[] = {hm_actor_box_bounds(&box), hm_aabb_move(&local, &transform)};
    for (size_t i = 0; i < HM_COUNT(worlds); i++) {
        assert_near_point(worlds[i].min, hm_vec3_of(13, 20, 31), 1e-11);
        assert_near_point(worlds[i].max, hm_vec3_of(25, 24, 34), 1e-11);
    }
}

TEST(a_shear_has_the_golden_ratio_for_its_stretch) {
    const double golden = (1 + sqrt(5)) / 2;
    const hm_ellipsoid ball = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .radii = {1, 1, 1}};
    hm_ellipsoid moved = hm_ellipsoid_move(&ball, &shear);
    assert_near(moved.radii[0], golden, 1e-12);
    assert_near(moved.radii[1], 1, 1e-12);
    assert_near(moved.radii[2], 1 / golden, 1e-12);

    hm_cylinder upright = hm_cylinder_move(&(hm_cylinder){{0}, {0, 0, 1}, 2, 1}, &shear);
    assert_near(upright.radius, golden, 1e-12);
    assert_near(upright.half_length, 2, 1e-12);
    hm_cylinder lying = hm_cylinder_move(&(hm_cylinder){{0}, {1, 0, 0}, 2, 1}, &shear);
    assert_near(lying.radius, 1, 1e-12);
    assert_near(lying.half_length, 3, 1e-12);

    double radius = hm_sphere_move(&(hm_sphere){.radius = 1}, &shear).radius;
    assert_true(radius >= golden && radius <= 1.17 * golden);
}

TEST(an_uneven_scale_reorders_a_box_and_swells_what_is_round) {
    hm_affine transform = hm_affine_of((hm_vec3){1, -4, 5}, &quarter_turn);
    hm_obb box =
        hm_obb_move(&(hm_obb){{0}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {3, 2, 1}}, &transform);
    assert_near_point(hm_vec3_of(box.half_extents[0], box.half_extents[1], box.half_extents[2]),
                      hm_vec3_of(8, 5, 3), 1e-11);
    assert_near_point(hm_abs(box.axes[0]), hm_vec3_of(1, 0, 0), 1e-15);
    assert_near(hm_sphere_move(&(hm_sphere){.radius = 2}, &transform).radius, 10, 1e-11);
    hm_capsule capsule = hm_capsule_move(&(hm_capsule){{0}, {0, 1, 0}, 3, 2}, &transform);
    assert_near(capsule.half_length, 12, 1e-11);
    assert_near(capsule.radius, 10, 1e-11);
}

static void assert_well_formed(const hm_shape *shape) {
    assert_true(hm_oracle_shape_valid(shape));
    if (shape->type != HM_SHAPE_OBB && shape->type != HM_SHAPE_ELLIPSOID)
        return;
    bool is_box = shape->type == HM_SHAPE_OBB;
    const hm_vec3 *axes = is_box ? shape->obb.axes : shape->ellipsoid.axes;
    const double *lengths = is_box ? shape->obb.half_extents : shape->ellipsoid.radii;
    assert_near_point(hm_cross(axes[0], axes[1]), axes[2], 1e-13);
    assert_true(lengths[0] >= lengths[1] && lengths[1] >= lengths[2]);
}

/// With no tolerance at all: the margins must cover the rounding.
TEST(a_moved_shape_holds_the_image_under_any_transform) {
    gsl_rng *random = hm_random_create(1, "holds");
    for (uint32_t seed = 0; seed < seeds(2800); seed++) {
        hm_shape_type type = seed % SHAPE_TYPES;
        placement place = placements[seed / SHAPE_TYPES % PLACEMENTS];
        hm_shape shape = random_shape(random, type, place), moved;
        hm_affine transform = random_transform(random, seed % TRANSFORM_KINDS, place);
        assert_ok(hm_shape_move(&shape, &transform, &moved));
        assert_int_equal(moved.type, type);
        assert_well_formed(&moved);
        for (int i = 0; i < 20 && type != HM_SHAPE_HULL; i++) {
            hm_vec3 point = hm_shape_support(&shape, hm_random_direction(random));
            assert_that(hm_oracle_shape_holds(&moved, hm_affine_apply(&transform, point), 0),
                        "a moved %s loses a point, seed %u", hm_shape_name(type), seed);
        }
        hm_shape_free(&shape);
        hm_shape_free(&moved);
    }
    gsl_rng_free(random);
}

/// A shape that holds the image and has its volume is the image. A mirrored hull whose triangles
/// faced inwards would have a negative one.
TEST(a_shape_is_moved_exactly_where_its_family_allows) {
    gsl_rng *random = hm_random_create(1, "exact");
    for (uint32_t seed = 0; seed < seeds(400); seed++) {
        hm_shape_type type = seed % SHAPE_TYPES;
        if (type == HM_SHAPE_AABB || type == HM_SHAPE_DOP)
            continue;
        bool takes_shear = type == HM_SHAPE_ELLIPSOID || type == HM_SHAPE_HULL;
        hm_shape shape = solid_shape(random, type, placements[0]), moved;
        hm_affine transform = random_transform(random, takes_shear ? SHEARED : EVEN, placements[0]);
        assert_ok(hm_shape_move(&shape, &transform, &moved));
        assert_near(hm_shape_volume(&moved) / hm_shape_volume(&shape) /
                        fabs(hm_affine_determinant(&transform)),
                    1, 1e-8);
        hm_shape_free(&shape);
        hm_shape_free(&moved);
    }
    gsl_rng_free(random);
}

TEST(every_slab_of_a_realigned_dop_touches_the_image_at_each_vector_width) {
    gsl_rng *random = hm_random_create(1, "slabs");
    hm_isa widest = hm_isa_current();
    for (uint32_t seed = 0; seed < seeds(60); seed++) {
        assert_ok(hm_isa_select((hm_isa)(seed % (widest + 1))));
        hm_shape shape = random_shape(random, HM_SHAPE_DOP, placements[0]);
        hm_affine transform = random_transform(random, SHEARED, placements[0]);
        hm_dop moved;
        assert_ok(hm_dop_move(&shape, &transform, &moved));
        for (int side = 0; side < shape.dop.k; side++) {
            hm_vec3 out = hm_scale(hm_dop_direction(shape.dop.k, side / 2), side % 2 ? 1 : -1);
            hm_vec3 top = hm_shape_support(&shape, hm_unrotate(transform.rows, out));
            assert_near(side % 2 ? moved.high[side / 2] : -moved.low[side / 2],
                        hm_dot(out, hm_sub(hm_affine_apply(&transform, top), moved.origin)), 1e-9);
        }
        hm_shape_free(&shape);
    }
    assert_ok(hm_isa_select(widest));
    gsl_rng_free(random);
}

TEST(what_cannot_be_moved_is_refused) {
    hm_shape moved, ball = {HM_SHAPE_SPHERE}, bare = {HM_SHAPE_DOP, .dop = {.k = 6}};
    hm_affine endless = hm_affine_scaling((hm_vec3){1, INFINITY, 1});
    assert_int_equal(hm_shape_move(&ball, &endless, &moved), HM_INVALID);
    assert_int_equal(hm_shape_move(&bare, &shear, &moved), HM_INVALID);
    assert_int_equal(hm_shape_move(&(hm_shape){(hm_shape_type)99}, &shear, &moved), HM_INVALID);
    assert_int_equal(hm_dop_move(&ball, &shear, &moved.dop), HM_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_transform_scales_then_turns_then_translates),
        cmocka_unit_test(an_actor_box_is_the_image_of_the_local_box),
        cmocka_unit_test(a_shear_has_the_golden_ratio_for_its_stretch),
        cmocka_unit_test(an_uneven_scale_reorders_a_box_and_swells_what_is_round),
        cmocka_unit_test(a_moved_shape_holds_the_image_under_any_transform),
        cmocka_unit_test(a_shape_is_moved_exactly_where_its_family_allows),
        cmocka_unit_test(every_slab_of_a_realigned_dop_touches_the_image_at_each_vector_width),
        cmocka_unit_test(what_cannot_be_moved_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
