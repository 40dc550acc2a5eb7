/// The k nearest points against closed forms and a plain sort.
#include "tests/algorithms/bodies.h"

#include <hullmark/neighbors.h>

#include <gsl/gsl_sort_double.h>
#include <omp.h>

/// Room that fits exactly, so that a sanitizer sees any write past it.
static hm_neighbors room_for(size_t k, size_t point_count, size_t query_count) {
    size_t total = (k < point_count ? k : point_count) * query_count;
    return (hm_neighbors){k, hm_allocate(total, sizeof(uint32_t)),
                          hm_allocate(total, sizeof(double))};
}

static void free_rows(hm_neighbors rows) {
    free(rows.indices);
    free(rows.distances);
}

/// From a tree with leaves of this size, or for 0 by brute force.
static hm_neighbors find(hm_points points, hm_points queries, size_t k, size_t leaf_size,
                         double eps, hm_work *work) {
    hm_neighbors rows = room_for(k, points.count, queries.count);
    hm_kdtree *tree = NULL;
    if (leaf_size > 0) {
        assert_ok(hm_kdtree_create(points, leaf_size, &tree));
        assert_ok(hm_neighbors_kdtree(tree, queries, eps, rows, work));
    } else {
        assert_ok(hm_neighbors_brute(points, queries, rows, work));
    }
    hm_kdtree_free(tree);
    return rows;
}

/// On, between and beyond the body's points.
static cloud queries_around(const cloud *body, size_t count) {
    cloud queries = {hm_allocate(count, sizeof(hm_vec3)), count};
    gsl_rng *random = hm_random_create(1, body->name);
    for (size_t i = 0; i < count; i++) {
        hm_vec3 from = body->data[gsl_rng_uniform_int(random, body->count)];
        hm_vec3 across = hm_sub(body->data[gsl_rng_uniform_int(random, body->count)], from);
        queries.data[i] = hm_add_scaled(from, across, (double)(i % 4) / 2);
    }
    gsl_rng_free(random);
    return queries;
}

/// A row for each query, with its distances to all of the points, rising.
static double *all_distances(const cloud *body, const cloud *queries) {
    double *all = hm_allocate(body->count * queries->count, sizeof *all);
    for (size_t row = 0; row < queries->count; row++) {
        for (size_t i = 0; i < body->count; i++)
            all[row * body->count + i] = hm_length(hm_sub(body->data[i], queries->data[row]));
        gsl_sort(all + row * body->count, 1, body->count);
    }
    return all;
}

static void check_rows(const cloud *body, const cloud *queries, const double *all,
                       hm_neighbors rows, double eps) {
    const double underflow = 1e-160;
    size_t k = rows.k < body->count ? rows.k : body->count;
    size_t *last_in = hm_allocate(body->count, sizeof *last_in);
    for (size_t i = 0; i < k * queries->count; i++) {
        size_t row = i / k, rank = i % k, index = rows.indices[i];
        assert_that(index < body->count && last_in[index] != row + 1, "%s, k %zu: point %zu",
                    body->name, k, index);
        last_in[index] = row + 1;
        double found = rows.distances[i], least = all[row * body->count + rank];
        assert_near(found, hm_length(hm_sub(body->data[index], queries->data[row])),
                    1e-15 * found + underflow);
        assert_that(rank == 0 || found >= rows.distances[i - 1], "%s: out of order", body->name);
        assert_that(found <= (1 + eps + 1e-14) * least + underflow,
                    "%s, k %zu, eps %g: %.17g, not %.17g", body->name, k, eps, found, least);
    }
    free(last_in);
    free_rows(rows);
}

static void check_every_way(const cloud *body) {
    // Around the lengths at which each vector width turns to a heap.
    static const size_t ks[] = {1, 2, 5, 10, 32, 33, 64, 65, 128, 129, SIZE_MAX};
    static const struct {
        size_t leaf_size;
        double eps;
    } ways[] = {{0}, {1}, {32}, {SIZE_MAX}, {5, 1.5}};
    cloud queries = queries_around(body, 4);
    double *all = all_distances(body, &queries);
    for (hm_isa isa = HM_ISA_BASELINE; hm_isa_select(isa) == HM_OK; isa++)
        for (size_t i = 0; i < HM_COUNT(ks); i++)
            for (size_t j = 0; j < HM_COUNT(ways); j++)
                check_rows(body, &queries, all,
                           find(points_of(body), points_of(&queries), ks[i], ways[j].leaf_size,
                                ways[j].eps, NULL),
                           ways[j].eps);
    free(all);
    free(queries.data);
}

TEST(rows_hold_the_nearest_points_for_any_k) {
    static const size_t counts[] = {1, 3, 32, 33, 300};
    omp_set_num_threads(1);
    for (size_t i = 0; i < HM_COUNT(counts); i++)
        for_each_kind(counts[i], check_every_way);
}

static void check_large_batch(const cloud *body) {
    cloud queries = queries_around(body, 531);
    hm_neighbors truth = find(points_of(body), points_of(&queries), 7, 0, 0, NULL);
    for (size_t leaf_size = 1; leaf_size <= 32; leaf_size *= 32) {
        hm_neighbors rows = find(points_of(body), points_of(&queries), 7, leaf_size, 0, NULL);
        for (size_t i = 0; i < 7 * queries.count; i++)
            assert_near(rows.distances[i], truth.distances[i], 1e-15 * truth.distances[i] + 1e-160);
        free_rows(rows);
    }
    free_rows(truth);
    free(queries.data);
}

TEST(a_batch_that_is_reordered_answers_in_its_own_order) {
    omp_set_num_threads(1);
    for_each_kind(5000, check_large_batch);
}

enum { SIDE = 32, MANY = SIDE * SIDE * SIDE };

static hm_vec3 on_grid(size_t i) {
    size_t column = i / SIDE, layer = column / SIDE;
    return hm_vec3_of((double)(i % SIDE), (double)(column % SIDE), (double)layer);
}

static hm_vec3 in_two_heaps(size_t i) {
    return hm_vec3_of((double)(i % 2), 0, 0);
}

/// Most of them crowd at the small end, so each midpoint split would peel off only one.
static hm_vec3 ever_closer(size_t i) {
    return hm_vec3_of(i < 900 ? ldexp(1, 450 - (int)i) : ldexp((double)i, -470), 0, 0);
}

static hm_vec3 with_a_stray(size_t i) {
    return i == 1 ? hm_vec3_of(1e30, 0, 0) : on_grid(i);
}

static cloud made_by(hm_vec3 (*point)(size_t)) {
    cloud body = {hm_allocate(MANY, sizeof(hm_vec3)), MANY};
    for (size_t i = 0; i < MANY; i++)
        body.data[i] = point(i);
    return body;
}

TEST(a_grid_point_has_its_shells_of_neighbours) {
    cloud grid = made_by(on_grid);
    hm_neighbors row = find(points_of(&grid), (hm_points){&(hm_vec3){7, 8, 9}, 1}, 28, 32, 0, NULL);
    assert_int_equal(row.indices[0], 7 + SIDE * (8 + SIDE * 9));
    for (size_t rank = 0; rank < 28; rank++)
        assert_near(row.distances[rank], sqrt((rank > 0) + (rank > 6) + (rank > 18) + (rank > 26)),
                    0);
    free_rows(row);
    free(grid.data);
}

TEST(heaps_grids_strays_and_shrinking_gaps_cost_no_more_than_others) {
    hm_vec3 (*const kinds[])(size_t) = {on_grid, in_two_heaps, ever_closer, with_a_stray};
    for (size_t i = 0; i < HM_COUNT(kinds); i++) {
        cloud body = made_by(kinds[i]);
        hm_work work = {0};
        free_rows(find(points_of(&body), points_of(&body), 10, 32, 0, &work));
        assert_in_range(work.point_tests / MANY, 10, 300);
        assert_in_range(work.nodes / MANY, 1, 30);
        free(body.data);
    }
}

TEST(eps_saves_work) {
    cloud body = hard_body(kind_named("ball"), 5000, 0);
    hm_work exact = {0}, rough = {0};
    free_rows(find(points_of(&body), points_of(&body), 10, 8, 0, &exact));
    free_rows(find(points_of(&body), points_of(&body), 10, 8, 3, &rough));
    assert_true(2 * rough.point_tests < exact.point_tests);
    free(body.data);
}

TEST(threads_change_neither_the_work_nor_which_tie_wins) {
    cloud body = hard_body(kind_named("lattice"), 2000, 0);
    for (size_t leaf_size = 0; leaf_size <= 32; leaf_size += 32) {
        hm_work work[2] = {{0}};
        hm_neighbors rows[2];
        for (int i = 0; i < 2; i++) {
            omp_set_num_threads(1 + 2 * i);
            rows[i] = find(points_of(&body), points_of(&body), 4, leaf_size, 0, &work[i]);
        }
        assert_memory_equal(rows[0].indices, rows[1].indices, 4 * body.count * sizeof(uint32_t));
        assert_memory_equal(&work[0], &work[1], sizeof *work);
        free_rows(rows[0]);
        free_rows(rows[1]);
    }
    free(body.data);
}

TEST(bad_arguments_are_refused) {
    static const hm_vec3 queries[] = {{NAN, 0, 0}, {0, INFINITY, 0}, {0, 0, -1e200}};
    cloud body = hard_body(kind_named("ball"), 500, 0);
    hm_points points = points_of(&body), one = {body.data, 1};
    hm_kdtree *tree;
    assert_ok(hm_kdtree_create(points, 8, &tree));
    for (size_t k = 1; k < 500; k *= 15) {
        hm_neighbors row = room_for(k, body.count, 1);
        for (size_t i = 0; i < HM_COUNT(queries); i++) {
            hm_points bad = {&queries[i], 1};
            assert_int_equal(hm_neighbors_brute(points, bad, row, NULL), HM_INVALID);
            assert_int_equal(hm_neighbors_kdtree(tree, bad, 0, row, NULL), HM_INVALID);
        }
        assert_int_equal(hm_neighbors_kdtree(tree, one, -1, row, NULL), HM_INVALID);
        assert_int_equal(hm_neighbors_kdtree(tree, (hm_points){0}, 0, row, NULL), HM_INVALID);
        free_rows(row);
    }
    assert_int_equal(hm_neighbors_brute(points, one, (hm_neighbors){0}, NULL), HM_INVALID);
    assert_int_equal(hm_neighbors_kdtree(tree, one, 0, (hm_neighbors){0}, NULL), HM_INVALID);
    hm_kdtree_free(tree);
    free(body.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_hold_the_nearest_points_for_any_k),
        cmocka_unit_test(a_batch_that_is_reordered_answers_in_its_own_order),
        cmocka_unit_test(a_grid_point_has_its_shells_of_neighbours),
        cmocka_unit_test(heaps_grids_strays_and_shrinking_gaps_cost_no_more_than_others),
        cmocka_unit_test(eps_saves_work),
        cmocka_unit_test(threads_change_neither_the_work_nor_which_tie_wins),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
