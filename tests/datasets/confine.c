/// Whatever a confined reader does, its caller lives to tell.
#include "datasets/confine.h"
#include "tests/support/check.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static hm_status die(const void *signal_number, hm_dataset *dataset, hm_error *error) {
    (void)dataset, (void)error;
    raise(*(const int *)signal_number);
    return HM_OK;
}

static hm_status hang(const void *context, hm_dataset *dataset, hm_error *error) {
    (void)context, (void)dataset, (void)error;
    pause();
    return HM_OK;
}

static hm_status reserve(const void *bytes, hm_dataset *dataset, hm_error *error) {
    (void)dataset;
    void *got = mmap(NULL, *(const size_t *)bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return HM_FAIL(error, HM_INVALID, "%s", got == MAP_FAILED ? "denied" : "granted");
}

static void assert_ends(hm_confined_reader reader, hm_status status, const char *message) {
    hm_dataset dataset = {0};
    hm_error error;
    assert_int_equal(hm_read_confined(&reader, &dataset, &error), status);
    assert_string_equal(error.message, message);
}

TEST(a_crash_is_reported) {
    assert_ends((hm_confined_reader){die, &(int){SIGKILL}, 1 << 26, 60}, HM_GAVE_UP,
                "crashed (Killed)");
}

TEST(a_hang_is_cut_short) {
    assert_ends((hm_confined_reader){hang, NULL, 1 << 26, 1}, HM_GAVE_UP, "took more than 1 s");
}

TEST(memory_is_granted_only_up_to_the_limit) {
    assert_ends((hm_confined_reader){reserve, &(size_t){1 << 24}, 1 << 26, 60}, HM_INVALID,
                "granted");
    assert_ends((hm_confined_reader){reserve, &(size_t){1 << 28}, 1 << 26, 60}, HM_INVALID,
                "denied");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_is_reported),
        cmocka_unit_test(a_hang_is_cut_short),
        cmocka_unit_test(memory_is_granted_only_up_to_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
