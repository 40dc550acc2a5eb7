#include "tests/fuzz/target.h"

#include "datasets/scenes/scene.h"

#include <hullmark/vector.h>

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t read_soundly(const char *name, const void *bytes, size_t size) {
    hm_file file = {name, bytes, size};
    if (hm_has_extension(name, "urdf"))
        return fuzz_robot(&file);
    if (hm_has_extension(name, "layout"))
        return fuzz_layout(&file);
    return hm_is_scene_name(name) ? fuzz_scene(&file) : fuzz_format(&file);
}

void require(bool holds, const char *otherwise) {
    if (!holds) {
        fprintf(stderr, "%s\n", otherwise);
        abort();
    }
}

static void require_sound_body(const hm_model *model) {
    size_t count = model->point_count;
    require(count > 0, "the body has no points");
    for (size_t i = 0; i < count; i++)
        require(hm_finite(model->points[i]), "a point is not finite");
    for (size_t i = 0; i < 3 * model->triangle_count; i++)
        require(model->triangles[i / 3].corner[i % 3] < count, "a triangle names no point");
    require(!model->link || hm_finite(model->link_frame.translation), "a frame is not finite");
}

size_t require_sound(const char *path, hm_status status, hm_dataset *bodies,
                     const hm_error *error) {
    require(status == HM_OK || strstr(error->message, path), "the refusal does not name the file");
    require((status == HM_OK) == (bodies->count > 0), "the status belies the bodies");
    size_t points = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        require_sound_body(&bodies->models[i]);
        points += bodies->models[i].point_count;
    }
    hm_dataset_free(bodies);
    return points;
}

static char *scratch;

static int remove_entry(const char *path, const struct stat *found, int kind, struct FTW *place) {
    (void)found, (void)kind, (void)place;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void) {
    if (!scratch) {
        char pattern[] = P_tmpdir "/hullmark-fuzz-XXXXXX";
        require(mkdtemp(pattern) && (scratch = realpath(pattern, NULL)), "cannot make a folder");
        atexit(remove_scratch);
    }
    return scratch;
}
