/// Overlapping blobs with labels and values, for classification and regression.
#include "datasets/generators/generator.h"

#include <hullmark/vector.h>

#include <stdlib.h>

enum { CLASSES, IMBALANCE, SEPARATION, NOISE };

static const hm_parameter parameters[] = {
    HM_COUNT_AND_SEED(1),
    {"classes", "how many blobs", 3, 2, 7, .whole = true},
    {"imbalance", "how many times as common class 0 is as each of the others", 10, 1, 1e6,
     .in_label = true},
    {"separation", "from class 0's centre to the others', in standard deviations", 2.5, 0, 1e6},
    {"noise", "the standard deviation of the noise on the values", 0.1, 0, 1e6},
    {0},
};

/// Nearly normal, with a standard deviation of 1, from additions alone.
static double bell(gsl_rng *random) {
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += hm_random_between(random, -1, 1);
    return sum;
}

static bool generate(const double *own, gsl_rng *random, hm_model *model) {
    static const hm_vec3 sides[] = {{0, 0, 0},  {1, 0, 0},  {0, 1, 0}, {0, 0, 1},
                                    {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    model->labels = calloc(model->point_count, sizeof *model->labels);
    model->values = calloc(model->point_count, sizeof *model->values);
    if (!model->labels || !model->values)
        return false;
    for (size_t i = 0; i < model->point_count; i++) {
        double lot = hm_random_between(random, 1 - own[IMBALANCE], own[CLASSES]);
        int32_t label = (int32_t)fmin(fmax(lot, 0), own[CLASSES] - 1);
        hm_vec3 point;
        point.x = bell(random);
        point.y = bell(random);
        point.z = bell(random);
        point = hm_add_scaled(point, sides[label], own[SEPARATION]);
        model->points[i] = point;
        model->labels[i] = label;
        model->values[i] = point.x * point.y + point.z + own[NOISE] * bell(random);
    }
    return true;
}

const hm_generator hm_generator_classes = {
    .name = "classes",
    .summary = "overlapping labelled blobs, one far larger than the rest, with the values xy + z",
    .parameters = parameters,
    .generate = generate,
};
