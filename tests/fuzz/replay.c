/// Replays the corpus: a file named seed-* holds four points, and any other once broke a reader.
#include "common/files.h"
#include "common/memory.h"
#include "common/text.h"
#include "datasets/scenes/scene.h"
#include "tests/fuzz/target.h"
#include "tests/support/check.h"

#include <glob.h>

static size_t points_of_scene(const hm_file *file) {
    hm_model model;
    hm_error error;
    assert_that(hm_scene_or_file_read(file, &model, &error) == HM_OK, "%s", error.message);
    size_t points = model.point_count;
    hm_model_free(&model);
    return points;
}

TEST(the_corpus_and_its_every_prefix_are_read_or_refused_soundly) {
    char *pattern = hm_format("%s/fuzz/corpus/*", getenv("HULLMARK_TESTS"));
    glob_t corpus;
    assert_that(glob(pattern, 0, NULL, &corpus) == 0, "nothing matches %s", pattern);
    for (size_t i = 0; i < corpus.gl_pathc; i++) {
        const char *name = hm_file_name(corpus.gl_pathv[i]);
        char *bytes;
        size_t size, points = 0;
        assert_ok(hm_read_file(corpus.gl_pathv[i], 1 << 16, &bytes, &size, &(hm_error){0}));
        for (size_t length = 1; length <= size; length++) {
            char *exact =
                memcpy(hm_allocate(length, 1), bytes, length); // So that ASan sees its end.
            points = read_soundly(name, exact, length);
            free(exact);
        }
        bool is_seed = strncmp(name, "seed-", 5) == 0;
        if (is_seed && hm_is_scene_name(name))
            points = points_of_scene(&(hm_file){name, bytes, size});
        assert_that(!is_seed || points == 4, "%s has %zu points", name, points);
        free(bytes);
    }
    globfree(&corpus);
    free(pattern);
}

TEST(a_fuzzed_robot_reaches_no_mesh_outside_its_folder) {
    char *outside = hm_format("%s/fuzz/corpus/seed-quad.obj", getenv("HULLMARK_TESTS"));
    const char *const addresses[][2] = {{"", outside},
                                        {"file://", outside},
                                        {"../../../../../..", outside},
                                        {"package://", outside}};
    for (size_t i = 0; i < HM_COUNT(addresses); i++) {
        char *robot = hm_format("<robot><link name='a'><collision><geometry><mesh filename='%s%s'/>"
                                "</geometry></collision></link></robot>",
                                addresses[i][0], addresses[i][1]);
        assert_int_equal(read_soundly("a.urdf", robot, strlen(robot)), 0);
        free(robot);
    }
    free(outside);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corpus_and_its_every_prefix_are_read_or_refused_soundly),
        cmocka_unit_test(a_fuzzed_robot_reaches_no_mesh_outside_its_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
