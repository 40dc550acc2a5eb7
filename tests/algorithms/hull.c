#include "harness/oracle/hull.h"

#include "harness/oracle/exact.h"
#include "tests/algorithms/bodies.h"

#include <hullmark/bounds.h>

#include <gsl/gsl_randist.h>

/// The corner that faces the edge in the triangle that runs it from `from` to `to`.
static uint32_t corner_facing(const hm_polytope *hull, uint32_t from, uint32_t to) {
    uint32_t facing = 0, found = 0;
    for (size_t i = 0; i < 3 * hull->triangle_count; i++) {
        const uint32_t *corner = hull->triangles[i / 3].corner;
        if (corner[i % 3] == from && corner[(i + 1) % 3] == to) {
            facing = corner[(i + 2) % 3];
            found++;
        }
    }
    assert_int_equal(found, 1);
    return facing;
}

/// Exactly, where the judges allow for rounding: hill climbing relies on it.
static void check_surface(const cloud *body) {
    hm_polytope hull;
    assert_ok(hm_convex_hull(points_of(body), &hull));
    hm_oracle_hull truth = hm_oracle_hull_of(points_of(body));
    assert_int_equal(hull.triangle_count, truth.dimension < 2 ? 0 : 2 * hull.vertex_count - 4);
    const hm_vec3 *v = hull.vertices;
    for (size_t i = 0; truth.dimension == 3 && i < 3 * hull.triangle_count; i++) {
        const uint32_t *corner = hull.triangles[i / 3].corner;
        uint32_t beyond = corner_facing(&hull, corner[(i + 1) % 3], corner[i % 3]);
        assert_that(hm_oracle_side(v[corner[0]], v[corner[1]], v[corner[2]], v[beyond]) <= 0,
                    "%s: the surface has a dent", body->name);
    }
    hm_oracle_hull_free(&truth);
    hm_polytope_free(&hull);
}

TEST(the_surface_is_closed_and_convex_at_every_edge) {
    for (size_t count = 1; count < 300; count += 1 + count / 2)
        for_each_kind(count, check_surface);
}

static void assert_vertices(const cloud *body, const hm_oracle_hull *truth) {
    hm_polytope hull;
    assert_ok(hm_convex_hull(points_of(body), &hull));
    assert_that(hull.vertex_count == truth->mesh.vertex_count, "%s: %zu vertices, not %zu",
                body->name, hull.vertex_count, truth->mesh.vertex_count);
    qsort(hull.vertices, hull.vertex_count, sizeof(hm_vec3), hm_oracle_compare);
    for (size_t i = 0; i < hull.vertex_count; i++)
        assert_that(hm_equal(hull.vertices[i], truth->mesh.vertices[i]), "%s: a false vertex",
                    body->name);
    hm_polytope_free(&hull);
}

static void check_rearranged(const cloud *body) {
    hm_oracle_hull truth = hm_oracle_hull_of(points_of(body));
    cloud copies = *body;
    copies.count *= 20;
    copies.data = hm_allocate(copies.count, sizeof(hm_vec3));
    for (size_t i = 0; i < copies.count; i++)
        copies.data[i] = body->data[i % body->count];
    gsl_rng *random = hm_random_create(1, body->name);
    gsl_ran_shuffle(random, copies.data, copies.count, sizeof(hm_vec3));
    assert_vertices(&copies, &truth);
    qsort(copies.data, copies.count, sizeof(hm_vec3), hm_oracle_compare);
    assert_vertices(&copies, &truth);
    gsl_rng_free(random);
    free(copies.data);
    hm_oracle_hull_free(&truth);
}

TEST(shuffling_sorting_and_repeating_points_changes_no_vertex) {
    for_each_kind(9, check_rearranged);
    for_each_kind(250, check_rearranged);
}

static void check_stretched(const cloud *body) {
    static const hm_vec3 stretches[] = {
        {0x1p300, 0x1p300, 0x1p300}, {0x1p-300, 0x1p-300, 0x1p-300}, {-0x1p200, 1, 0x1p-200}};
    for (size_t i = 0; i < HM_COUNT(stretches); i++) {
        cloud stretched = copy_of(points_of(body));
        for (size_t j = 0; j < body->count; j++)
            stretched.data[j] = hm_multiply(body->data[j], stretches[i]);
        memcpy(stretched.name, body->name, sizeof body->name);
        hm_oracle_hull truth = hm_oracle_hull_of(points_of(&stretched));
        assert_vertices(&stretched, &truth);
        hm_oracle_hull_free(&truth);
        free(stretched.data);
    }
}

TEST(vertices_are_exact_far_beyond_ordinary_sizes) {
    for_each_kind(30, check_stretched);
}

TEST(a_lattice_has_eight_vertices_and_its_own_volume) {
    static const size_t sides[] = {2, 3, 16, 52};
    for (size_t i = 0; i < HM_COUNT(sides); i++) {
        size_t side = sides[i], count = side * side * side;
        hm_vec3 *points = hm_allocate(count, sizeof *points);
        // Whole-numbered axes at right angles, each 3 long, turn it with no rounding.
        const hm_vec3 axes[3] = {{1, 2, 2}, {2, 1, -2}, {-2, 2, -1}};
        for (size_t j = 0; j < count; j++) {
            size_t x = j % side, y = j / side % side, z = j / side / side;
            hm_vec3 cell = {(double)x, (double)y, (double)z};
            points[j] = hm_add(hm_rotate(axes, cell), (hm_vec3){5e5, 5e6, 0});
        }
        hm_polytope hull;
        assert_ok(hm_convex_hull((hm_points){points, count}, &hull));
        assert_int_equal(hull.vertex_count, 8);
        assert_near(hm_polytope_volume(&hull), pow(3 * ((double)side - 1), 3), 0);
        hm_polytope_free(&hull);
        free(points);
    }
}

TEST(a_point_one_ulp_off_a_face_is_a_vertex) {
    cloud body = hard_body(kind_named("lattice"), 20000, 0);
    for (int lifted = 0; lifted < 2; lifted++) {
        body.data[12345] = (hm_vec3){0.3, 0.6, lifted ? nextafter(1, 2) : 1};
        hm_polytope hull;
        assert_ok(hm_convex_hull(points_of(&body), &hull));
        assert_int_equal(hull.vertex_count, 8 + lifted);
        hm_polytope_free(&hull);
    }
    free(body.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_surface_is_closed_and_convex_at_every_edge),
        cmocka_unit_test(shuffling_sorting_and_repeating_points_changes_no_vertex),
        cmocka_unit_test(vertices_are_exact_far_beyond_ordinary_sizes),
        cmocka_unit_test(a_lattice_has_eight_vertices_and_its_own_volume),
        cmocka_unit_test(a_point_one_ulp_off_a_face_is_a_vertex),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
