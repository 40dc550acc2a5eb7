/// The capped hull against closed forms, its rivals and the oracles.
#include "harness/oracle/exact.h"
#include "harness/oracle/span.h"
#include "harness/tasks/fit/judge.h"
#include "tests/algorithms/bodies.h"

#include <hullmark/bounds.h>

static hm_polytope capped(const cloud *body, size_t most) {
    hm_polytope proxy;
    hm_status status = hm_hull_capped(points_of(body), most, &proxy);
    assert_that(status == HM_OK, "%s, at %zu: %s", body->name, most, hm_status_text(status));
    assert_that(proxy.vertex_count <= most, "%s: %zu vertices", body->name, proxy.vertex_count);
    return proxy;
}

/// Frees the polytope, and gives its volume, or its area on one side if it is flat.
static double take_size(hm_polytope proxy, int dimension) {
    double size = dimension == 3 ? hm_oracle_volume(&proxy) : hm_oracle_area(&proxy) / 2;
    hm_polytope_free(&proxy);
    return size;
}

static cloud regular_polygon(size_t count) {
    cloud body = {hm_allocate(count, sizeof(hm_vec3)), count, "a regular polygon"};
    for (size_t i = 0; i < count; i++) {
        double angle = 2 * M_PI * (double)i / (double)count;
        body.data[i] = (hm_vec3){cos(angle), sin(angle), 7};
    }
    return body;
}

TEST(fewer_than_four_vertices_are_refused) {
    hm_polytope proxy;
    assert_int_equal(hm_hull_capped((hm_points){&(hm_vec3){0}, 1}, 3, &proxy), HM_INVALID);
}

TEST(a_hull_with_few_enough_vertices_is_its_own_proxy) {
    cloud body = hard_body(kind_named("sphere"), 30, 0);
    hm_polytope proxy = capped(&body, 30);
    assert_int_equal(proxy.vertex_count, 30);
    assert_memory_equal(proxy.vertices, body.data, 30 * sizeof(hm_vec3));
    hm_polytope_free(&proxy);
    free(body.data);
}

/// The regular tetrahedron around the unit ball has volume 8 sqrt 3, and the octahedron half that.
/// With n vertices, none is smaller than if all 2 n - 4 faces could be equilateral (Fejes Tóth).
TEST(a_ball_gets_nearly_the_least_polytopes) {
    cloud body = hard_body(kind_named("sphere"), 20000, 0);
    assert_near(take_size(capped(&body, 4), 3) / (8 * sqrt(3)), 1, 0.02);
    assert_near(take_size(capped(&body, 6), 3) / (4 * sqrt(3)), 1, 0.02);
    for (size_t count = 32; count <= 512; count *= 4) {
        double n = (double)count, slope = tan(n / (n - 2) * M_PI / 6);
        double least = sqrt(3) / 2 * (n - 2) * (3 * slope * slope - 1);
        assert_near(take_size(capped(&body, count), 3) / least, 1, 0.5 / n);
    }
    free(body.data);
}

/// The points of a cube's corners, each cut off by a small triangle.
TEST(a_chipped_cube_gets_no_more_than_the_cube) {
    hm_vec3 points[24];
    for (size_t i = 0; i < 24; i++)
        points[i] = box_corner(
            (hm_vec3){i / 8 == 0 ? 0.9 : 1, i / 8 == 1 ? 0.9 : 1, i / 8 == 2 ? 0.9 : 1}, i % 8);
    cloud body = {points, 24, "a chipped cube"};
    assert_near(take_size(capped(&body, 8), 3), 8, 1e-12);
    assert_true(take_size(capped(&body, 16), 3) < 8 - 1e-4);
}

/// The least n-gon around a circle is the regular one.
TEST(a_disc_gets_nearly_the_regular_polygon_in_its_own_plane) {
    cloud body = regular_polygon(5040);
    static const size_t counts[] = {4, 5, 7, 12, 64, 255};
    for (size_t i = 0; i < HM_COUNT(counts); i++) {
        hm_polytope proxy = capped(&body, counts[i]);
        for (size_t j = 0; j < proxy.vertex_count; j++)
            assert_near(proxy.vertices[j].z, 7, 0);
        double n = (double)counts[i], excess = n * tan(M_PI / n) - M_PI;
        assert_near((take_size(proxy, 2) - M_PI) / excess, 1, 0.1);
    }
    free(body.data);
}

static void assert_holds_exactly(const hm_polytope *proxy, const cloud *body) {
    const hm_vec3 *v = proxy->vertices;
    for (size_t i = 0; i < proxy->triangle_count; i++) {
        const uint32_t *corner = proxy->triangles[i].corner;
        for (size_t j = 0; j < body->count; j++)
            assert_that(hm_oracle_side(v[corner[0]], v[corner[1]], v[corner[2]], body->data[j]) <=
                            0,
                        "%s: point %zu is outside", body->name, j);
    }
}

TEST(every_kind_of_body_is_held_and_touched) {
    for (uint32_t seed = 0; seed < seeds(3 * KINDS); seed++) {
        cloud body = hard_body(seed % KINDS, 5 + seed * 7 % 120, seed);
        hm_shape shape = {HM_SHAPE_HULL, .polytope = capped(&body, 4 + seed % 13)};
        hm_oracle_hull hull = hm_oracle_hull_of(points_of(&body));
        hm_extent extent = hm_extent_of(points_of(&body));
        hm_fit_truth truth = {points_of(&body), &hull, &(hm_promise){HM_HEURISTIC}, extent.size,
                              hm_allowed_error(1e-9, extent.size, extent.largest)};
        hm_error why;
        assert_that(hm_hull_judge.check(&shape, &truth, &why), "%s: %s", body.name, why.message);
        int dimension = hm_span_of(hm_oracle_vertices(&hull)).dimension;
        assert_that(hm_span_of((hm_points){shape.polytope.vertices, shape.polytope.vertex_count})
                            .dimension <= dimension,
                    "%s: it has gained a dimension", body.name);
        if (dimension == 3)
            assert_holds_exactly(&shape.polytope, &body);
        hm_oracle_hull_free(&hull);
        hm_shape_free(&shape);
        free(body.data);
    }
}

static const char *const plain_kinds[] = {"sphere", "plane",       "turned box", "rims",
                                          "box",    "cospherical", "curve"};

static cloud plain_body(uint32_t seed, int *dimension) {
    const char *kind = plain_kinds[seed % HM_COUNT(plain_kinds)];
    *dimension = strcmp(kind, "plane") == 0 ? 2 : 3;
    return hard_body(kind_named(kind), 150, seed * PLACEMENTS + seed % 3); // Around the origin.
}

TEST(more_vertices_are_never_looser) {
    for (uint32_t seed = 0; seed < seeds(3); seed++) {
        int dimension;
        cloud body = plain_body(seed, &dimension);
        double last = INFINITY;
        for (size_t most = 4 + seed % 3; most < 150; most += 1 + most / 2) {
            double size = take_size(capped(&body, most), dimension);
            assert_that(size <= last * (1 + 1e-12), "%s is looser at %zu", body.name, most);
            last = size;
        }
        free(body.data);
    }
}

static void assert_beats(const cloud *body, int dimension, hm_polytope rival) {
    size_t most = rival.vertex_count < 4 ? 4 : rival.vertex_count;
    double ours = take_size(capped(body, most), dimension);
    assert_that(ours <= take_size(rival, dimension) * (1 + 1e-12), "%s loses at %zu", body->name,
                most);
}

TEST(no_box_or_dop_with_as_few_vertices_is_tighter) {
    static const int faces[] = {6, 8, 14, 18, 26};
    for (uint32_t seed = 0; seed < seeds(HM_COUNT(plain_kinds)); seed++) {
        int dimension;
        cloud body = plain_body(seed, &dimension);
        hm_shape box = {HM_SHAPE_OBB};
        hm_polytope rival;
        assert_ok(hm_obb_min(points_of(&body), &box.obb));
        assert_ok(hm_shape_mesh(&box, &rival));
        assert_beats(&body, dimension, rival);
        hm_dop dop;
        assert_ok(hm_dop_fit(points_of(&body), dimension == 2 ? 18 : faces[seed % 5], &dop));
        assert_ok(hm_dop_polytope(&dop, &rival));
        assert_beats(&body, dimension, rival);
        free(body.data);
    }
}

/// The tip has an edge to every other vertex.
TEST(a_cone_gets_nearly_the_pyramid_on_a_regular_polygon) {
    cloud body = regular_polygon(3000);
    body.data[0] = (hm_vec3){0, 0, 10};
    assert_near(take_size(capped(&body, 32), 3) / (31 * tan(M_PI / 31)), 1, 0.003);
    free(body.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fewer_than_four_vertices_are_refused),
        cmocka_unit_test(a_hull_with_few_enough_vertices_is_its_own_proxy),
        cmocka_unit_test(a_ball_gets_nearly_the_least_polytopes),
        cmocka_unit_test(a_chipped_cube_gets_no_more_than_the_cube),
        cmocka_unit_test(a_disc_gets_nearly_the_regular_polygon_in_its_own_plane),
        cmocka_unit_test(a_cone_gets_nearly_the_pyramid_on_a_regular_polygon),
        cmocka_unit_test(every_kind_of_body_is_held_and_touched),
        cmocka_unit_test(more_vertices_are_never_looser),
        cmocka_unit_test(no_box_or_dop_with_as_few_vertices_is_tighter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
