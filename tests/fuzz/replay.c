/// Replays the corpus: a file named seed-* holds four points, and any other once broke a reader.
#include "common/files.h"
#include "common/memory.h"
#include "common/text.h"
#include "tests/fuzz/target.h"
#include "tests/support/check.h"

#include <glob.h>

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
        assert_that(strncmp(name, "seed-", 5) != 0 || points == 4, "%s has %zu points", name,
                    points);
        free(bytes);
    }
    globfree(&corpus);
    free(pattern);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corpus_and_its_every_prefix_are_read_or_refused_soundly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
