/// libFuzzer's entry. scripts/fuzz sets FUZZED_NAME, whose extension picks the reader.
#include "tests/fuzz/target.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *name = getenv("FUZZED_NAME");
    read_soundly(name ? name : "fuzzed", bytes, size);
    return 0;
}
