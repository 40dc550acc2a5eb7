#include "tests/fuzz/target.h"

#include "datasets/formats/format.h"

#include <hullmark/vector.h>

#include <stdlib.h>
#include <string.h>

static void require(bool holds, const char *otherwise) {
    if (!holds) {
        fprintf(stderr, "%s\n", otherwise);
        abort();
    }
}

size_t read_soundly(const char *name, const void *bytes, size_t size) {
    hm_model model = {0};
    hm_error error = {""};
    if (hm_file_read(&(hm_file){name, bytes, size}, &model, &error) != HM_OK) {
        require(strstr(error.message, name), "the refusal does not name the file");
        hm_model_free(&model);
        return 0;
    }
    size_t count = model.point_count;
    require(count > 0, "the body has no points");
    for (size_t i = 0; i < count; i++)
        require(hm_finite(model.points[i]), "a point is not finite");
    for (size_t i = 0; i < 3 * model.triangle_count; i++)
        require(model.triangles[i / 3].corner[i % 3] < count, "a triangle names no point");
    hm_model_free(&model);
    return count;
}
