/// Round fits against closed forms, plain algorithms, and the same body moved about.
#include "tests/algorithms/bodies.h"

#include <hullmark/bounds.h>

#include <gsl/gsl_randist.h>

#define EPS 1e-6

static hm_shape fitted(hm_shape_type type, hm_points points) {
    hm_shape shape = {type};
    assert_ok(type == HM_SHAPE_SPHERE     ? hm_sphere_min(points, &shape.sphere)
              : type == HM_SHAPE_CAPSULE  ? hm_capsule_fit(points, &shape.capsule)
              : type == HM_SHAPE_CYLINDER ? hm_cylinder_fit(points, &shape.cylinder)
                                          : hm_ellipsoid_fit(points, EPS, &shape.ellipsoid));
    return shape;
}

static double volume_of(hm_shape_type type, const cloud *body) {
    hm_shape shape = fitted(type, points_of(body));
    return hm_shape_volume(&shape);
}

/// Turns and shuffles the body, and puts it at the seed's placement. Returns the factor of scale.
static double scatter(cloud *body, uint32_t seed) {
    gsl_rng *random = hm_random_create(seed, "scatter");
    hm_vec3 turn[3];
    hm_random_rotation(random, turn);
    placement place = placements[seed % PLACEMENTS];
    for (size_t i = 0; i < body->count; i++)
        body->data[i] = hm_add_scaled(place.offset, hm_rotate(turn, body->data[i]), place.size);
    gsl_ran_shuffle(random, body->data, body->count, sizeof *body->data);
    gsl_rng_free(random);
    return place.size;
}

/// Random points on a cylinder's rims, or on a capsule's caps.
static cloud rod(double radius, double half_length, bool round_ends, uint32_t seed) {
    cloud body = hard_body(kind_named("sphere"), 600, seed * PLACEMENTS);
    for (hm_vec3 *p = body.data; p < body.data + body.count; p++) {
        hm_vec3 end = {0, 0, copysign(half_length, p->z)};
        *p = hm_add_scaled(end, round_ends ? *p : hm_normalize((hm_vec3){p->x, p->y, 0}), radius);
    }
    return body;
}

static hm_sphere ritter_as_published(hm_points points) {
    hm_sphere sphere = {.radius = -1};
    for (int axis = 0; axis < 3; axis++) {
        hm_vec3 low = points.data[0], high = low;
        for (const hm_vec3 *p = points.data; p < points.data + points.count; p++) {
            low = hm_coordinate(*p, axis) < hm_coordinate(low, axis) ? *p : low;
            high = hm_coordinate(*p, axis) > hm_coordinate(high, axis) ? *p : high;
        }
        if (hm_length(hm_sub(high, low)) / 2 > sphere.radius)
            sphere =
                (hm_sphere){hm_scale(hm_add(low, high), 0.5), hm_length(hm_sub(high, low)) / 2};
    }
    for (const hm_vec3 *p = points.data; p < points.data + points.count; p++) {
        double distance = hm_length(hm_sub(*p, sphere.center));
        if (distance > sphere.radius) {
            sphere.radius = (sphere.radius + distance) / 2;
            sphere.center = hm_add_scaled(*p, hm_sub(sphere.center, *p), sphere.radius / distance);
        }
    }
    return sphere;
}

TEST(ritters_sphere_is_the_one_that_his_plain_loop_gives) {
    for (uint32_t seed = 0; seed < seeds(2 * KINDS); seed++) {
        cloud body = hard_body(seed % KINDS, 1 + seed * 37 % 1500, seed * PLACEMENTS);
        hm_sphere expected = ritter_as_published(points_of(&body)), sphere;
        for (hm_isa isa = HM_ISA_BASELINE; hm_isa_select(isa) == HM_OK; isa++) {
            assert_ok(hm_sphere_ritter(points_of(&body), &sphere));
            assert_near(sphere.radius, expected.radius, 1e-13);
            assert_near_point(sphere.center, expected.center, 1e-13);
        }
        free(body.data);
    }
}

TEST(least_spheres_rest_on_two_three_or_four_points) {
    const hm_vec3 obtuse[] = {{1, 1, 0}, {0, 0, 0}, {4, 0, 0}};
    const hm_vec3 acute[] = {{0, 0, 1}, {6, 0, 1}, {3, 9, 1}, {3, 4, 5}};
    const hm_vec3 regular[] = {{0, 0, 0}, {0, 2, 2}, {2, 0, 2}, {2, 2, 0}};
    const hm_points bodies[] = {{obtuse, 3}, {acute, 4}, {regular, 4}};
    const hm_sphere least[] = {{{2, 0, 0}, 2}, {{3, 4, 1}, 5}, {{1, 1, 1}, sqrt(3)}};
    for (size_t i = 0; i < HM_COUNT(bodies); i++) {
        hm_sphere sphere = fitted(HM_SHAPE_SPHERE, bodies[i]).sphere;
        assert_near_point(sphere.center, least[i].center, 1e-14);
        assert_near(sphere.radius, least[i].radius, 1e-14);
    }
}

/// Four points of a circle leave the sphere through them undecided, and noise decides it wildly.
TEST(a_circle_blurred_by_any_amount_keeps_its_sphere) {
    for (uint32_t seed = 0; seed < seeds(100); seed++) {
        cloud body = rod(1, 0, false, seed);
        cloud noise = hard_body(kind_named("ball"), body.count, seed * PLACEMENTS);
        double blur = ldexp(1, -20 - (int)(seed % 36));
        for (size_t i = 0; i < body.count; i++)
            body.data[i] = hm_add_scaled(body.data[i], noise.data[i], blur);
        scatter(&body, seed * PLACEMENTS);
        assert_near(fitted(HM_SHAPE_SPHERE, points_of(&body)).sphere.radius, 1, blur + 1e-12);
        free(body.data);
        free(noise.data);
    }
}

TEST(a_sampled_cylinder_is_recovered_from_disc_to_needle) {
    static const double half_lengths[] = {0, 0.01, 0.3, 0.9, 1.2, 5, 1000};
    for (uint32_t seed = 0; seed < seeds(2 * HM_COUNT(half_lengths)); seed++) {
        double half_length = half_lengths[seed % HM_COUNT(half_lengths)];
        cloud body = rod(1, half_length, false, seed);
        double scale = scatter(&body, seed);
        hm_cylinder cylinder = fitted(HM_SHAPE_CYLINDER, points_of(&body)).cylinder;
        assert_near(cylinder.radius / scale, 1, 1e-6);
        assert_near(cylinder.half_length / scale, half_length, 1e-6);
        free(body.data);
    }
}

TEST(a_sampled_capsule_is_recovered_from_ball_to_needle) {
    static const double half_lengths[] = {0, 0.01, 0.3, 0.9, 1.2, 5, 1000};
    for (uint32_t seed = 0; seed < seeds(2 * HM_COUNT(half_lengths)); seed++) {
        double half_length = half_lengths[seed % HM_COUNT(half_lengths)];
        cloud body = rod(1, half_length, true, seed);
        double scale = scatter(&body, seed);
        hm_capsule capsule = fitted(HM_SHAPE_CAPSULE, points_of(&body)).capsule;
        double r = capsule.radius / scale, h = capsule.half_length / scale;
        // A sample may fit in a slightly smaller one, but never needs a larger.
        assert_that(r * r * (3 * h + 2 * r) <= (3 * half_length + 2) * (1 + 1e-6), "seed %u", seed);
        assert_near(r, 1, 1e-3);
        assert_near(h, half_length, 1e-3 * (1 + half_length));
        free(body.data);
    }
}

/// Around two unit rims at +-h, a radius r leaves a half length of h - sqrt(r^2 - 1).
TEST(a_capsule_widens_where_that_shortens_it_more) {
    double half_length = 2, least = INFINITY;
    for (int i = 0; i < 10000; i++) {
        double sunk = i * 1e-4, squared = 1 + sunk * sunk;
        least = fmin(least, M_PI * squared * (2 * (half_length - sunk) + 4 * sqrt(squared) / 3));
    }
    cloud body = rod(1, half_length, false, 0);
    scatter(&body, 0);
    assert_near(volume_of(HM_SHAPE_CAPSULE, &body), least, 1e-6);
    free(body.data);
}

static void compare_capsule_with_sphere(const cloud *body) {
    assert_that(volume_of(HM_SHAPE_CAPSULE, body) <= volume_of(HM_SHAPE_SPHERE, body) * (1 + 1e-6),
                "%s", body->name);
}

TEST(a_capsule_is_never_looser_than_the_least_sphere) {
    for_each_kind(50, compare_capsule_with_sphere);
}

static cloud box(hm_vec3 half) {
    hm_vec3 corners[8];
    for (size_t i = 0; i < HM_COUNT(corners); i++)
        corners[i] = box_corner(half, i);
    return copy_of((hm_points){corners, HM_COUNT(corners)});
}

/// The least ellipsoid of a box is the image of a cube's sphere, or of a square's circle.
TEST(a_box_gets_the_ellipsoid_through_its_corners_however_thin) {
    static const hm_vec3 halves[] = {
        {3, 2, 1}, {1, 1e-7, 1e-8}, {2, 1, 1e-9}, {2, 1, 0}, {1, 0, 0}};
    for (uint32_t seed = 0; seed < seeds(3 * HM_COUNT(halves)); seed++) {
        hm_vec3 half = halves[seed % HM_COUNT(halves)];
        cloud body = box(half);
        double scale = scatter(&body, seed * PLACEMENTS + seed % 3);
        hm_ellipsoid ellipsoid = fitted(HM_SHAPE_ELLIPSOID, points_of(&body)).ellipsoid;
        for (int i = 0; i < 3; i++) {
            double radius = hm_coordinate(half, i) * sqrt(1 + (half.y > 0) + (half.z > 0));
            assert_near(ellipsoid.radii[i] / scale, radius, 1e-5 * radius);
        }
        free(body.data);
    }
}

TEST(a_flat_rectangle_is_the_section_of_its_slimmer_cylinder) {
    for (uint32_t seed = 0; seed < seeds(PLACEMENTS); seed++) {
        cloud body = box((hm_vec3){1, 1.5, 0});
        double scale = scatter(&body, seed);
        hm_cylinder cylinder = fitted(HM_SHAPE_CYLINDER, points_of(&body)).cylinder;
        assert_near(cylinder.radius / scale, 1, 1e-7);
        assert_near(cylinder.half_length / scale, 1.5, 1e-7);
        free(body.data);
    }
}

TEST(turning_scaling_and_shuffling_change_a_volume_only_by_the_scale) {
    static const char *const kinds[] = {"ball", "turned box", "curve", "lattice"};
    for (uint32_t seed = 0; seed < seeds(8); seed++) {
        cloud body =
            hard_body(kind_named(kinds[seed % 4]), 10 + seed * 13 % 200, seed * PLACEMENTS);
        cloud moved = copy_of(points_of(&body));
        double growth = pow(scatter(&moved, seed), 3);
        for (hm_shape_type type = HM_SHAPE_SPHERE; type <= HM_SHAPE_ELLIPSOID; type++) {
            double ratio = volume_of(type, &moved) / growth / volume_of(type, &body);
            bool searched = type == HM_SHAPE_CAPSULE || type == HM_SHAPE_CYLINDER;
            assert_that(fabs(ratio - 1) <= (searched ? 1e-2 : EPS), "%s, %s: %.9g times the volume",
                        hm_shape_name(type), body.name, ratio);
        }
        free(body.data);
        free(moved.data);
    }
}

TEST(an_ellipsoid_refuses_an_eps_out_of_range) {
    static const double refused[] = {0, 1e-7, 1.5, -1, NAN};
    const hm_vec3 point = {1, 2, 3};
    for (size_t i = 0; i < HM_COUNT(refused); i++)
        assert_int_equal(hm_ellipsoid_fit((hm_points){&point, 1}, refused[i], &(hm_ellipsoid){0}),
                         HM_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ritters_sphere_is_the_one_that_his_plain_loop_gives),
        cmocka_unit_test(least_spheres_rest_on_two_three_or_four_points),
        cmocka_unit_test(a_circle_blurred_by_any_amount_keeps_its_sphere),
        cmocka_unit_test(a_sampled_cylinder_is_recovered_from_disc_to_needle),
        cmocka_unit_test(a_sampled_capsule_is_recovered_from_ball_to_needle),
        cmocka_unit_test(a_capsule_widens_where_that_shortens_it_more),
        cmocka_unit_test(a_capsule_is_never_looser_than_the_least_sphere),
        cmocka_unit_test(a_box_gets_the_ellipsoid_through_its_corners_however_thin),
        cmocka_unit_test(a_flat_rectangle_is_the_section_of_its_slimmer_cylinder),
        cmocka_unit_test(turning_scaling_and_shuffling_change_a_volume_only_by_the_scale),
        cmocka_unit_test(an_ellipsoid_refuses_an_eps_out_of_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
