/// A camera's view frustum, as OpenGL has it: the eye is at the origin and looks down -z.
#include "datasets/generators/generator.h"
#include "datasets/generators/tube.h"

#include <hullmark/vector.h>

enum { FOV, ASPECT, NEAR, FAR };

extern const hm_generator hm_generator_box;

static const char *fault(const double *own) {
    return own[NEAR] < own[FAR] ? NULL : "near must be less than far";
}

/// A cube whose cross-section grows with the depth.
static bool frustum(const double *own, gsl_rng *random, hm_model *model) {
    if (!hm_generator_box.generate((const double[]){1, 1, 1}, random, model))
        return false;
    hm_vec3 half_angle = hm_circle_point(1, own[FOV] / 720, 0);
    double slope = half_angle.y / half_angle.x;
    for (hm_vec3 *p = model->points; p < model->points + model->point_count; p++) {
        double depth = (1 + p->z) / 2 * own[NEAR] + (1 - p->z) / 2 * own[FAR];
        *p = hm_scale(hm_vec3_of(p->x * slope * own[ASPECT], p->y * slope, -1), depth);
    }
    return true;
}

static const hm_parameter parameters[] = {
    HM_COUNT_FROM_AND_SEED(8, 8),
    {"fov", "the vertical field of view, in degrees", 60, 0.01, 179},
    {"aspect", "the width over the height", 1.5, 0.001, 1000},
    HM_LENGTH("near", "the distance to the near plane", 0.1),
    HM_LENGTH("far", "the distance to the far plane", 10),
    {0},
};

const hm_generator hm_generator_frustum = {
    .name = "frustum",
    .summary = "a camera's view frustum, looking down -z",
    .parameters = parameters,
    .generate = frustum,
    .fault = fault,
};
