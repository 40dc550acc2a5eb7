/// Bodies in memory, with where they came from.
#ifndef DATASETS_DATASET_H
#define DATASETS_DATASET_H

#include "common/error.h"

/// A body that owns its arrays and its texts, all from malloc().
typedef struct {
    /// Short, with no folders, and the same on every machine: "bunny.ply", "scans.h5:/left",
    /// "real:bunny", "gen:ball:n=1000".
    char *name;
    char *input; ///< What loads just this body again: a path, a group or a full specification.
    char *source, *license, *units; ///< Each may be NULL.

    hm_vec3 *points; ///< Finite, and at least one.
    size_t point_count;
    hm_triangle *triangles; ///< NULL for a bare cloud.
    size_t triangle_count;
    int32_t *labels; ///< One a point, or NULL.
    double *values;  ///< One a point, or NULL.
    size_t dropped;  ///< How many points were left out for not being finite.

    char *link;         ///< The name of the robot's link that this is, or NULL.
    hm_pose link_frame; ///< For a link: from its own frame to the base's, where the points are.
} hm_model;

typedef struct {
    hm_model *models;
    size_t count;
} hm_dataset;

/// The model as the algorithms see it.
hm_body hm_model_body(const hm_model *model);

/// Leaves out the points that are not finite, with their triangles, and renumbers the rest.
/// A model with no point left is HM_INVALID. The message does not name the file.
hm_status hm_model_drop_non_finite(hm_model *model, hm_error *error);

void hm_model_free(hm_model *model);

/// Frees the models past the first `count`.
void hm_dataset_truncate(hm_dataset *dataset, size_t count);

void hm_dataset_free(hm_dataset *dataset);

/// Reports that a body's arrays do not fit. The message does not name the file.
#define HM_FAIL_MEMORY(error)                                                                      \
    HM_FAIL(error, HM_NO_MEMORY, "out of memory; use smaller inputs, or fewer at a time")

#endif
