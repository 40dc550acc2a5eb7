#include "datasets/scenes/mend.h"
#include "datasets/scenes/outline.h"
#include "tests/fuzz/target.h"

#include <string.h>

typedef hm_status mending(const hm_file *file, hm_file *mended, hm_error *error);
typedef hm_status outlining(const hm_file *file, hm_outline *outline, hm_error *error);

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

static void require_sound_outline(const hm_file *file, outlining *read) {
    hm_outline outline;
    hm_error error = {""};
    hm_status status = read(file, &outline, &error);
    require(outline.count == 0 || outline.root < outline.count, "the root is no node");
    for (size_t i = 0; i < outline.count; i++)
        for (size_t k = 0; k < outline.nodes[i].child_count; k++)
            require(outline.nodes[i].children[k] < outline.count, "a child is no node");
    if (status == HM_OK)
        status = hm_outline_check(&outline, &error);
    require(status == HM_OK || *error.message, "a refusal is silent");
    hm_outline_free(&outline);
}

size_t fuzz_scene(const hm_file *file) {
    if (hm_has_extension(file->path, "dae")) {
        require_mended_for_good(file, hm_collada_mend);
        require_sound_outline(file, hm_collada_outline);
    } else {
        require_mended_for_good(file, hm_glb_mend);
        require_mended_for_good(file, hm_gltf_mend);
        require_sound_outline(file, hm_gltf_outline);
    }
    return 0;
}
