/// The least box against closed forms, published volumes and plain searches; and DiTO.
#include "algorithms/bounds/obb/cells_kernel.h"
#include "datasets/catalog.h"
#include "harness/oracle/span.h"
#include "tests/algorithms/bodies.h"

#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>

typedef hm_status box_fitter(hm_points points, hm_obb *box);

static double volume_by(box_fitter *fit, hm_points points) {
    hm_shape shape = {HM_SHAPE_OBB};
    assert_ok(fit(points, &shape.obb));
    return hm_shape_volume(&shape);
}

static double area_by(box_fitter *fit, hm_points points) {
    hm_obb box;
    assert_ok(fit(points, &box));
    return 4 * box.half_extents[0] * box.half_extents[1];
}

static hm_vec3 widths_along(hm_points points, const hm_vec3 axes[3]) {
    hm_vec3 low = {0, 0, 0}, high = low;
    for (size_t i = 1; i < points.count; i++) {
        hm_vec3 p = hm_rotate(axes, hm_sub(points.data[i], points.data[0]));
        low = hm_min(low, p);
        high = hm_max(high, p);
    }
    return hm_sub(high, low);
}

static double volume_along(hm_points points, const hm_vec3 axes[3]) {
    hm_vec3 widths = widths_along(points, axes);
    return widths.x * widths.y * widths.z;
}

static void turn_at_random(gsl_rng *random, hm_vec3 *points, size_t count) {
    hm_vec3 rows[3];
    hm_random_rotation(random, rows);
    for (size_t i = 0; i < count; i++)
        points[i] = hm_rotate(rows, points[i]);
}

static hm_vec3 random_between(gsl_rng *random, double low, double high) {
    hm_vec3 v;
    v.x = hm_random_between(random, low, high);
    v.y = hm_random_between(random, low, high);
    v.z = hm_random_between(random, low, high);
    return v;
}

/// Sides of 1 down to 10^-decades.
static hm_vec3 random_sides(gsl_rng *random, double decades) {
    hm_vec3 exponents = random_between(random, -decades, 0);
    return (hm_vec3){1, pow(10, exponents.y), pow(10, exponents.z)};
}

/// A tetrahedron fills at most a third of a box, and that on alternate corners does.
TEST(the_least_box_of_a_tetrahedron_is_flush_with_no_face) {
    gsl_rng *random = hm_random_create(1, "tetrahedra");
    for (uint32_t seed = 0; seed < seeds(100); seed++) {
        double size = placements[seed % PLACEMENTS].size;
        hm_vec3 half = seed < 10 ? (hm_vec3){1, 1, 1} : random_sides(random, seed % 9);
        half = hm_scale(half, size);
        hm_vec3 corners[4] = {box_corner(half, 0), box_corner(half, 3), box_corner(half, 5),
                              box_corner(half, 6)};
        turn_at_random(random, corners, 4);
        assert_near(volume_by(hm_obb_min, (hm_points){corners, 4}) / (half.x * half.y * half.z), 8,
                    seed < 10 ? 1e-12 : 8e-6);
    }
    gsl_rng_free(random);
}

TEST(a_sliver_costs_few_cells) {
    const hm_module_info *const *info = hm_modules();
    while (strcmp((*info)->name, "obb-min") != 0)
        info++;
    gsl_rng *random = hm_random_create(1, "slivers");
    for (uint32_t seed = 0; seed < seeds(56); seed++) {
        double thin = pow(10, -(double)(seed / 4 % 14));
        hm_vec3 half = {1, seed % 2 ? thin : 0.8, thin};
        hm_vec3 corners[4] = {box_corner(half, 0), box_corner(half, 3), box_corner(half, 5),
                              box_corner(half, 6)};
        turn_at_random(random, corners, 4);
        hm_call call = {0};
        assert_ok(
            ((const hm_fit_module *)*info)->fit(&call, &(hm_body){{corners, 4}}, &(hm_shape){0}));
        assert_in_range(call.work.nodes, 0, 5000);
    }
    gsl_rng_free(random);
}

TEST(a_box_is_recovered_however_long_or_thin) {
    gsl_rng *random = hm_random_create(1, "boxes");
    for (uint32_t seed = 0; seed < seeds(200); seed++) {
        hm_vec3 half = random_sides(random, seed % 9), points[40];
        for (size_t i = 0; i < HM_COUNT(points); i++)
            points[i] =
                i < 32 ? hm_multiply(half, random_between(random, -1, 1)) : box_corner(half, i % 8);
        turn_at_random(random, points, HM_COUNT(points));
        double volume = volume_by(hm_obb_min, (hm_points){points, HM_COUNT(points)});
        assert_near(volume / (8 * half.x * half.y * half.z), 1, 1e-14 / fmin(half.y, half.z));
    }
    gsl_rng_free(random);
}

/// The least of many random starts, each improved by random turns that get ever smaller.
static double volume_by_chance(gsl_rng *random, hm_points points) {
    double least = INFINITY;
    for (int start = 0; start < 12; start++) {
        hm_vec3 axes[3], tried[3];
        hm_random_rotation(random, axes);
        double volume = volume_along(points, axes);
        for (int step = 0; step < 500; step++) {
            hm_turned_axes(hm_scale(hm_random_direction(random), exp2(-step / 32.0)), tried);
            for (int i = 0; i < 3; i++)
                tried[i] = hm_unrotate(axes, tried[i]);
            if (volume_along(points, tried) < volume) {
                volume = volume_along(points, tried);
                memcpy(axes, tried, sizeof axes);
            }
        }
        least = fmin(least, volume);
    }
    return least;
}

TEST(no_search_by_chance_finds_a_smaller_box) {
    gsl_rng *random = hm_random_create(1, "hulls");
    for (uint32_t seed = 0; seed < seeds(60); seed++) {
        hm_vec3 sides = random_sides(random, seed % 3), points[34];
        hm_points body = {points, 4 + seed % 31};
        for (size_t i = 0; i < body.count; i++)
            points[i] = hm_multiply(sides, hm_random_direction(random));
        turn_at_random(random, points, body.count);
        double ratio = volume_by(hm_obb_min, body) / volume_by_chance(random, body);
        assert_that(ratio <= 1.000001, "seed %u: %.9g times as large", seed, ratio);
    }
    gsl_rng_free(random);
}

static void compare_with_other_boxes(const cloud *body) {
    static box_fitter *const others[] = {hm_obb_pca, hm_obb_hull_pca, hm_obb_surface_pca,
                                         hm_obb_dito};
    hm_points points = points_of(body);
    hm_extent extent = hm_extent_of(points);
    bool flat = hm_span_of(points).dimension < 3;
    double (*measure)(box_fitter *, hm_points) = flat ? area_by : volume_by;
    double rounding = hm_allowed_error(1e-14, extent.size, extent.largest);
    double least = measure(hm_obb_min, points) - rounding * pow(extent.size, flat ? 1 : 2);
    for (size_t i = 0; i < HM_COUNT(others); i++) {
        hm_obb other;
        assert_ok(others[i](points, &other));
        bool comparable = !flat || other.half_extents[2] <= rounding;
        assert_that(!comparable || least <= 1.000001 * measure(others[i], points),
                    "box %zu is smaller on %s", i, body->name);
    }
}

TEST(no_other_fit_finds_a_smaller_box) {
    for (size_t count = 1; count < 100; count += 2 * count)
        for_each_kind(count, compare_with_other_boxes);
}

TEST(a_flat_body_gets_the_least_of_the_rectangles_on_its_chords) {
    gsl_rng *random = hm_random_create(1, "polygons");
    for (uint32_t seed = 0; seed < seeds(100); seed++) {
        hm_vec3 sides = {1, random_sides(random, seed % 4).y, 0}, points[24];
        hm_points body = {points, 3 + seed % 22};
        for (size_t i = 0; i < body.count; i++)
            points[i] = hm_multiply(sides, hm_random_direction(random));
        double least = INFINITY;
        for (size_t i = 0; i < body.count; i++) {
            for (size_t j = 0; j < i; j++) {
                hm_vec3 u = hm_normalize(hm_sub(points[i], points[j]));
                hm_vec3 widths = widths_along(body, (hm_vec3[]){u, {-u.y, u.x, 0}, {0, 0, 1}});
                least = fmin(least, widths.x * widths.y);
            }
        }
        if (seed % 2)
            turn_at_random(random, points, body.count);
        assert_near(area_by(hm_obb_min, body), least, 1e-14);
    }
    gsl_rng_free(random);
}

TEST(no_box_in_a_cell_is_below_its_bound) {
    gsl_rng *random = hm_random_create(1, "cells");
    for (uint32_t seed = 0; seed < seeds(2000); seed++) {
        hm_vec3 sides = random_sides(random, seed % 3), points[8], axes[3];
        for (size_t i = 0; i < HM_COUNT(points); i++)
            points[i] = hm_multiply(sides, hm_random_direction(random));
        uint32_t first[9], neighbors[64]; // Every point is a neighbour of every other.
        for (uint32_t i = 0; i < 64; i++) {
            first[(i + 1) / 8] = (i + 1) / 8 * 8;
            neighbors[i] = i % 8;
        }
        hm_skeleton hull = {{points, HM_COUNT(points)}, first, neighbors};
        hm_cell cell = {random_between(random, -0.4, 0.4), random_between(random, 0, 0.4)};
        cell.half = hm_scale(cell.half, exp2(-(double)(seed % 8)));
        hm_grip grip = {0};
        hm_turned_axes(cell.center, grip.axes);
        hm_grip_close(&hull, &grip);
        cell.contacts = grip.contacts;
        HM_DISPATCH(hm_bound_cells)(&cell, 1, &hull, 1e-300);
        for (size_t i = 0; i < 24; i++) {
            hm_vec3 offset = i < 8 ? box_corner(cell.half, i)
                                   : hm_multiply(cell.half, random_between(random, -1, 1));
            hm_turned_axes(hm_add(cell.center, offset), axes);
            assert_that(cell.bound <= volume_along(hull.vertices, axes), "seed %u", seed);
        }
    }
    gsl_rng_free(random);
}

/// Each volume is the least that two other searches found.
TEST(real_models_get_their_best_known_boxes_however_they_are_turned) {
    static const struct {
        const char *name;
        double volume;
    } known[] = {
        {"bunny", 5.10132060395},   {"elephant", 0.294295573621}, {"fandisk", 0.445720739703},
        {"anchor", 0.482051330909}, {"blade", 837.286911037},     {"knot1", 0.446113696806},
        {"kitten", 0.325412387943}, {"radar", 7556666.69828},     {"wuson", 4.47176773974},
    };
    gsl_rng *random = hm_random_create(1, "models");
    for (size_t i = 0; i < HM_COUNT(known); i++) {
        hm_model model;
        if (hm_catalog_load(known[i].name, &model, &(hm_error){0}) != HM_OK) {
            gsl_rng_free(random);
            skip();
        }
        for (uint32_t turn = 0; turn < seeds(2); turn++) {
            double volume = volume_by(hm_obb_min, (hm_points){model.points, model.point_count});
            assert_that(volume <= 1.000001 * known[i].volume, "%s: %.12g", known[i].name, volume);
            turn_at_random(random, model.points, model.point_count);
        }
        hm_model_free(&model);
    }
    gsl_rng_free(random);
}

TEST(dito_finds_a_face_of_a_wedge) {
    gsl_rng *random = hm_random_create(1, "wedges");
    for (uint32_t seed = 0; seed < seeds(50); seed++) {
        hm_vec3 points[] = {{0, 0, 0}, {9, 0, 0}, {4, 3, 0}, {4, 1, 1}};
        turn_at_random(random, points, HM_COUNT(points));
        hm_obb box;
        assert_ok(hm_obb_dito((hm_points){points, HM_COUNT(points)}, &box));
        const double *half = box.half_extents;
        double surface = 8 * (half[0] * half[1] + half[1] * half[2] + half[2] * half[0]);
        assert_that(surface <= 2 * (27 + 3 + 9) + 1e-12, "seed %u: %.17g", seed, surface);
    }
    gsl_rng_free(random);
}

TEST(surface_pca_does_not_mind_how_the_hull_is_sampled) {
    hm_vec3 half = {3, 2, 1}, points[208];
    for (size_t i = 0; i < 8; i++)
        points[i] = box_corner(half, i);
    for (size_t i = 8; i < HM_COUNT(points); i++) // A crowd of hull vertices at one corner.
        points[i] = hm_add_scaled(half, hm_vec3_of(cos((double)i), sin((double)i), 1), 1e-9);
    hm_points body = {points, HM_COUNT(points)};
    assert_near(volume_by(hm_obb_surface_pca, body), 48, 1e-6);
    assert_true(volume_by(hm_obb_hull_pca, body) > 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_least_box_of_a_tetrahedron_is_flush_with_no_face),
        cmocka_unit_test(a_sliver_costs_few_cells),
        cmocka_unit_test(a_box_is_recovered_however_long_or_thin),
        cmocka_unit_test(no_search_by_chance_finds_a_smaller_box),
        cmocka_unit_test(no_other_fit_finds_a_smaller_box),
        cmocka_unit_test(a_flat_body_gets_the_least_of_the_rectangles_on_its_chords),
        cmocka_unit_test(no_box_in_a_cell_is_below_its_bound),
        cmocka_unit_test(real_models_get_their_best_known_boxes_however_they_are_turned),
        cmocka_unit_test(dito_finds_a_face_of_a_wedge),
        cmocka_unit_test(surface_pca_does_not_mind_how_the_hull_is_sampled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
