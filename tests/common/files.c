#include "common/files.h"
#include "tests/common/owned.h"

#include <glob.h>
#include <unistd.h>

static char folder[] = "/tmp/hullmark-test-XXXXXX";
static hm_error error;

static int enter_folder(__attribute__((unused)) void **state) {
    return !mkdtemp(folder) || chdir(folder);
}

static int remove_folder(__attribute__((unused)) void **state) {
    return rmdir(folder);
}

static hm_output output_with(const char *path, const char *text) {
    hm_output output;
    assert_ok(hm_output_open(&output, path, &error));
    fputs(text, output.stream);
    return output;
}

static char *content_of(const char *path, size_t most_bytes) {
    char *text;
    size_t size;
    assert_ok(hm_read_file(path, most_bytes, &text, &size, &error));
    assert_int_equal(size, strlen(text));
    return text;
}

TEST(paths_split_and_join) {
    assert_string_equal(hm_file_name("a/b.c"), "b.c");
    assert_owned_equal(hm_folder_of("a/b/c"), "a/b");
    assert_owned_equal(hm_folder_of("/c"), "/");
    assert_owned_equal(hm_folder_of("c"), ".");
    assert_owned_equal(hm_path_from("a", "b"), "a/b");
    assert_owned_equal(hm_path_from("a/", "b"), "a/b");
    assert_owned_equal(hm_path_from("a", "/b"), "/b");
    assert_owned_equal(hm_path_from(NULL, "b"), "b");
    assert_owned_equal(hm_path_from("", "b"), "b");
}

TEST(a_file_changes_only_when_it_is_committed) {
    hm_output output = output_with("a", "old");
    assert_false(hm_path_exists("a"));
    assert_ok(hm_output_commit(&output, &error));
    output = output_with("a", "new");
    fflush(output.stream);
    hm_output_discard(&output);
    assert_owned_equal(content_of("a", 99), "old");
    assert_int_equal(glob("a?*", 0, NULL, &(glob_t){0}), GLOB_NOMATCH);
    unlink("a");
}

TEST(a_full_disk_is_the_fault_of_the_machine_and_a_bad_path_is_not) {
    hm_output output = output_with("/dev/full", "text");
    assert_int_equal(hm_output_commit(&output, &error), HM_SYSTEM);
    assert_contains(error.message, "the disk is full");
    assert_int_equal(hm_output_open(&output, "absent/a", &error), HM_INVALID);
    assert_contains(error.message, "absent/a: cannot write");
}

TEST(a_file_is_read_whole_up_to_its_limit) {
    static char text[8194];
    for (size_t size = 8191; size <= 8193; size++) {
        memset(text, 'x', size);
        hm_output output = output_with("a", text);
        assert_ok(hm_output_commit(&output, &error));
        assert_owned_equal(content_of("a", size), text);
        assert_int_equal(hm_read_file("a", size - 1, &(char *){0}, &(size_t){0}, &error),
                         HM_INVALID);
    }
    unlink("a");
}

TEST(folders_are_made_with_their_parents) {
    assert_ok(hm_make_folders("a//b/", &error));
    assert_ok(hm_make_folders("a/b", &error));
    assert_int_equal(rmdir("a/b") | rmdir("a"), 0);
    assert_int_equal(hm_make_folders("/dev/null/a", &error), HM_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_split_and_join),
        cmocka_unit_test(a_file_changes_only_when_it_is_committed),
        cmocka_unit_test(a_full_disk_is_the_fault_of_the_machine_and_a_bad_path_is_not),
        cmocka_unit_test(a_file_is_read_whole_up_to_its_limit),
        cmocka_unit_test(folders_are_made_with_their_parents),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
