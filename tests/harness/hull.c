#include "harness/oracle/hull.h"
#include "harness/oracle/exact.h"
#include "tests/harness/bodies.h"

#include <gsl/gsl_randist.h>

#ifdef HAVE_QHULL
#include <libqhull_r/qhull_ra.h>
#endif

enum { SIDE = 4, LATTICE = SIDE * SIDE * SIDE };

/// Rows at right angles, each 3 long, which tilt a lattice without rounding it.
static const hm_vec3 tilt[3] = {{1, 2, 2}, {2, 1, -2}, {2, -2, 1}};

/// A shuffled lattice with SIDE points along each of `dimension` axes; a cube of side 9 when full.
static hm_oracle_hull hull_of_lattice(gsl_rng *random, int dimension, struct placement place) {
    hm_vec3 points[LATTICE];
    for (int i = 0; i < LATTICE; i++) {
        int x = i % SIDE, y = i / SIDE % SIDE, z = i / SIDE / SIDE;
        hm_vec3 point = {x * (dimension > 0), y * (dimension > 1), z * (dimension > 2)};
        points[i] = placed(hm_rotate(tilt, point), place);
    }
    gsl_ran_shuffle(random, points, LATTICE, sizeof *points);
    return hm_oracle_hull_of((hm_points){points, LATTICE});
}

TEST(a_lattice_of_any_dimension_keeps_only_its_corners) {
    static const double areas[] = {0, 0, 81, 486};
    gsl_rng *random = hm_random_create(1, "lattice");
    for (size_t trial = 0; trial < 160; trial++) {
        int dimension = (int)(trial % 4);
        struct placement place = placements[trial / 4 % HM_COUNT(placements)];
        hm_oracle_hull hull = hull_of_lattice(random, dimension, place);
        assert_int_equal(hull.dimension, dimension);
        assert_int_equal(hull.mesh.vertex_count, 1 << dimension);
        assert_near(hm_oracle_area(&hull.mesh) / pow(place.scale, 2), areas[dimension], 1e-12);
        assert_near(hm_oracle_volume(&hull.mesh) / pow(place.scale, 3), dimension == 3 ? 729 : 0,
                    1e-12);
        hm_oracle_hull_free(&hull);
    }
    gsl_rng_free(random);
}

TEST(a_tilted_sheet_or_needle_has_its_volume_to_rounding) {
    // Odd and long, so that products of coordinates round.
    const double length = 999999999989;
    const hm_vec3 bodies[] = {{length, length, 1}, {length, 1, 1}};
    for (size_t i = 0; i < HM_COUNT(bodies); i++) {
        hm_vec3 corners[8], sides = bodies[i];
        for (int j = 0; j < 8; j++)
            corners[j] = hm_rotate(tilt, hm_multiply(sides, hm_vec3_of(j & 1, j >> 1 & 1, j >> 2)));
        hm_oracle_hull hull = hm_oracle_hull_of((hm_points){corners, 8});
        assert_near(hm_oracle_volume(&hull.mesh) / (sides.x * sides.y * sides.z), 27, 1e-13);
        hm_oracle_hull_free(&hull);
    }
}

TEST(a_point_one_ulp_off_a_face_is_a_vertex_only_on_the_outside) {
    const double heights[] = {nextafter(0.25, 0), 0.25, nextafter(0.25, 1)};
    for (int i = 0; i < 3; i++) {
        hm_vec3 points[] = {{0.5, 0.25, heights[i]}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        hm_oracle_hull hull = hm_oracle_hull_of((hm_points){points, 5});
        assert_int_equal(hm_oracle_has_vertex(&hull, points[0]), i == 2);
        hm_oracle_hull_free(&hull);
    }
}

TEST(a_hull_is_solid_and_its_surface_is_not) {
    hm_vec3 corners[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    hm_oracle_hull octahedron = hm_oracle_hull_of((hm_points){corners, 6});
    assert_near(hm_oracle_volume(&octahedron.mesh), 4.0 / 3, 1e-15);
    assert_near(hm_oracle_surface_distance(&octahedron, (hm_vec3){0, 0, 0}), 1 / sqrt(3), 1e-15);
    assert_near(hm_oracle_reach(&octahedron, (hm_vec3){0, 0, 1}, (hm_vec3){1, 2, -3}), 6, 0);
    assert_true(hm_oracle_hull_holds(&octahedron, (hm_vec3){0, 0, 0}, 0));
    assert_true(hm_oracle_hull_holds(&octahedron, (hm_vec3){1.1, 0, 0}, 0.11));
    assert_false(hm_oracle_hull_holds(&octahedron, (hm_vec3){1.1, 0, 0}, 0.09));
    hm_oracle_hull_free(&octahedron);

    hm_oracle_hull square = hm_oracle_hull_of((hm_points){corners, 4});
    assert_true(hm_oracle_hull_holds(&square, (hm_vec3){0.1, 0.2, 0}, 1e-15));
    assert_false(hm_oracle_hull_holds(&square, (hm_vec3){0.6, 0.6, 0}, 1e-9));
    assert_false(hm_oracle_hull_holds(&square, (hm_vec3){0.1, 0.2, -1e-6}, 1e-9));
    hm_oracle_hull_free(&square);
}

/// In a ball, on a sphere, or on a lattice.
static hm_points random_cloud(gsl_rng *random, int kind, hm_vec3 *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        points[i] = kind == 0   ? hm_random_in_ball(random)
                    : kind == 1 ? hm_random_direction(random)
                                : on_lattice(random, 5);
    return (hm_points){points, count};
}

TEST(every_point_is_behind_every_face_of_a_closed_surface) {
    gsl_rng *random = hm_random_create(1, "faces");
    for (int trial = 0; trial < 60; trial++) {
        hm_vec3 points[40];
        hm_oracle_hull hull = hm_oracle_hull_of(random_cloud(random, trial % 3, points, 40));
        const hm_vec3 *v = hull.mesh.vertices;
        assert_int_equal(hull.mesh.triangle_count, 2 * hull.mesh.vertex_count - 4); // Euler.
        for (size_t i = 0; i < hull.mesh.triangle_count; i++) {
            const uint32_t *c = hull.mesh.triangles[i].corner;
            for (size_t j = 0; j < HM_COUNT(points); j++)
                assert_true(hm_oracle_side(v[c[0]], v[c[1]], v[c[2]], points[j]) <= 0);
        }
        hm_oracle_hull_free(&hull);
    }
    gsl_rng_free(random);
}

TEST(volume_area_and_vertices_agree_with_qhull) {
#ifdef HAVE_QHULL
    gsl_rng *random = hm_random_create(1, "qhull");
    for (size_t trial = 0; trial < 60; trial++) {
        hm_vec3 points[620];
        hm_points cloud = random_cloud(random, (int)(trial % 3), points, 20 + 10 * trial);
        qhT qh;
        qh_zero(&qh, stderr);
        char options[] = "qhull";
        assert_int_equal(
            qh_new_qhull(&qh, 3, (int)cloud.count, (coordT *)points, False, options, NULL, stderr),
            0);
        qh_getarea(&qh, qh.facet_list);
        hm_oracle_hull hull = hm_oracle_hull_of(cloud);
        assert_near(hm_oracle_volume(&hull.mesh), qh.totvol, 1e-12 * qh.totvol);
        assert_near(hm_oracle_area(&hull.mesh), qh.totarea, 1e-12 * qh.totarea);
        assert_int_equal(hull.mesh.vertex_count, qh.num_vertices);
        hm_oracle_hull_free(&hull);
        qh_freeqhull(&qh, !qh_ALL);
        qh_memfreeshort(&qh, &(int){0}, &(int){0});
    }
    gsl_rng_free(random);
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lattice_of_any_dimension_keeps_only_its_corners),
        cmocka_unit_test(a_tilted_sheet_or_needle_has_its_volume_to_rounding),
        cmocka_unit_test(a_point_one_ulp_off_a_face_is_a_vertex_only_on_the_outside),
        cmocka_unit_test(a_hull_is_solid_and_its_surface_is_not),
        cmocka_unit_test(every_point_is_behind_every_face_of_a_closed_surface),
        cmocka_unit_test(volume_area_and_vertices_agree_with_qhull),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
