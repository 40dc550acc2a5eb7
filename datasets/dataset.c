#include "datasets/dataset.h"

#include <hullmark/vector.h>

#include <stdlib.h>

static const uint32_t gone = UINT32_MAX;

hm_body hm_model_body(const hm_model *model) {
    return (hm_body){
        .points = {model->points, model->point_count},
        .triangles = model->triangles,
        .triangle_count = model->triangle_count,
        .labels = model->labels,
        .values = model->values,
    };
}

static void keep_finite_points(hm_model *model, uint32_t *new_index) {
    uint32_t kept = 0;
    for (size_t i = 0; i < model->point_count; i++) {
        new_index[i] = hm_finite(model->points[i]) ? kept++ : gone;
        if (new_index[i] == gone)
            continue;
        model->points[new_index[i]] = model->points[i];
        if (model->labels)
            model->labels[new_index[i]] = model->labels[i];
        if (model->values)
            model->values[new_index[i]] = model->values[i];
    }
    model->point_count = kept;
}

static void keep_whole_triangles(hm_model *model, const uint32_t *new_index) {
    size_t kept = 0;
    for (size_t i = 0; i < model->triangle_count; i++) {
        const uint32_t *corner = model->triangles[i].corner;
        uint32_t a = new_index[corner[0]], b = new_index[corner[1]], c = new_index[corner[2]];
        if (a != gone && b != gone && c != gone)
            model->triangles[kept++] = (hm_triangle){{a, b, c}};
    }
    model->triangle_count = kept;
    if (kept == 0) {
        free(model->triangles);
        model->triangles = NULL;
    }
}

hm_status hm_model_drop_non_finite(hm_model *model, hm_error *error) {
    size_t dropped = 0;
    for (size_t i = 0; i < model->point_count; i++)
        dropped += !hm_finite(model->points[i]);
    if (dropped == model->point_count)
        return HM_FAIL(error, HM_INVALID, "holds no %spoints; check that it is the right file",
                       dropped ? "finite " : "");
    if (dropped == 0)
        return HM_OK;

    uint32_t *new_index = calloc(model->point_count, sizeof *new_index);
    if (!new_index)
        return HM_FAIL_MEMORY(error);
    keep_finite_points(model, new_index);
    keep_whole_triangles(model, new_index);
    model->dropped += dropped;
    free(new_index);
    return HM_OK;
}

void hm_model_free(hm_model *model) {
    free(model->name);
    free(model->input);
    free(model->source);
    free(model->license);
    free(model->units);
    free(model->link);
    free(model->points);
    free(model->triangles);
    free(model->labels);
    free(model->values);
    *model = (hm_model){0};
}

void hm_dataset_truncate(hm_dataset *dataset, size_t count) {
    while (dataset->count > count)
        hm_model_free(&dataset->models[--dataset->count]);
    if (dataset->count == 0) {
        free(dataset->models);
        dataset->models = NULL;
    }
}

void hm_dataset_free(hm_dataset *dataset) {
    hm_dataset_truncate(dataset, 0);
}
