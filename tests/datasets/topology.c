#include "datasets/topology.h"
#include "tests/datasets/support.h"

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
#define THREE_FACES "f 1 3 2\nf 1 2 4\nf 1 4 3\n"
#define TETRAHEDRON CORNERS THREE_FACES "f 2 3 4\n"
#define LAST_FOUR "f -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1\n"

static hm_topology judge(hm_model model) {
    hm_body body = hm_model_body(&model);
    hm_topology topology;
    assert_ok(hm_topology_of(&body, &topology));
    hm_model_free(&model);
    return topology;
}

TEST(small_meshes_are_told_apart) {
    static const struct {
        const char *what, *obj;
        hm_topology expected;
    } cases[] = {
        {"a tetrahedron", TETRAHEDRON, {true, true, true}},
        {"one face wound backwards", CORNERS THREE_FACES "f 4 3 2\n", {true, true, true}},
        {"coincident vertices",
         CORNERS CORNERS THREE_FACES "f 6 7 8\nf 1 5 2\n",
         {true, true, true}},
        {"an open face", CORNERS THREE_FACES, {false, true, false}},
        {"a dent",
         CORNERS THREE_FACES "v .3 .3 .3\nf 2 3 5\nf 3 4 5\nf 4 2 5\n",
         {true, true, false}},
        {"a fin", TETRAHEDRON "v 1 -1 -1\nf 1 2 5\n", {false, false, false}},
        {"two apart",
         TETRAHEDRON "v 5 0 0\nv 6 0 0\nv 5 1 0\nv 5 0 1\n" LAST_FOUR,
         {true, true, false}},
        {"one in another",
         TETRAHEDRON "v -1 -1 -1\nv 4 -1 -1\nv -1 4 -1\nv -1 -1 4\n" LAST_FOUR,
         {true, true, false}},
        {"a shared vertex",
         TETRAHEDRON "v 0 0 0\nv -1 0 0\nv 0 -1 0\nv 0 0 -1\n" LAST_FOUR,
         {true, false, false}},
        {"a shared edge",
         TETRAHEDRON "v 0 0 0\nv 1 0 0\nv 0 -1 0\nv 0 0 -1\n" LAST_FOUR,
         {true, false, false}},
        {"only a collapsed triangle", CORNERS "f 1 1 2\n", {false, false, false}},
    };
    for (size_t i = 0; i < HM_COUNT(cases); i++) {
        hm_topology found = judge(read_text("a.obj", cases[i].obj));
        hm_topology wanted = cases[i].expected;
        assert_that(found.watertight == wanted.watertight && found.manifold == wanted.manifold &&
                        found.convex == wanted.convex,
                    "%s: %d %d %d", cases[i].what, found.watertight, found.manifold, found.convex);
    }
}

TEST(convexity_survives_scale_and_distance) {
    const hm_vec3 turn[3] = {{0.6, 0.8, 0}, {-0.48, 0.36, 0.8}, {0.64, -0.48, 0.6}};
    static const double placements[][2] = {{1e-9, 0}, {1e17, 0}, {1, 5e6}};
    for (size_t i = 0; i < 2 * HM_COUNT(placements); i++) {
        bool dented = i % 2;
        hm_model box = generate("box:n=200");
        box.points[0].x *= dented ? 0.99999 : 1;
        double scale = placements[i / 2][0], offset = placements[i / 2][1];
        for (size_t j = 0; j < box.point_count; j++)
            box.points[j] =
                hm_add_scaled(hm_vec3_of(offset, offset, 0), hm_rotate(turn, box.points[j]), scale);
        assert_int_equal(judge(box).convex, !dented);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_meshes_are_told_apart),
        cmocka_unit_test(convexity_survives_scale_and_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
