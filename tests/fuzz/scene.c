#include "datasets/scenes/mend.h"
#include "tests/fuzz/target.h"

#include <string.h>

typedef hm_status mending(const hm_file *file, hm_file *mended, hm_error *error);

static void require_mended_for_good(const hm_file *file, mending *mend) {
    hm_file once, twice;
    hm_error error = {""};
    hm_status status = mend(file, &once, &error);
    require(status != HM_INVALID || strstr(error.message, file->path),
            "the refusal does not name the file");
    if (status != HM_OK)
        return;
    status = mend(&once, &twice, &error);
    require(status == HM_OK || status == HM_UNSUPPORTED, "mending broke the file");
    if (status == HM_OK)
        hm_file_close(&twice);
    hm_file_close(&once);
}

size_t fuzz_scene(const hm_file *file) {
    bool is_collada = hm_has_extension(file->path, "dae");
    require_mended_for_good(file, is_collada ? hm_collada_mend : hm_glb_mend);
    return 0;
}
