/// Clouds that fill a volume.
#include "datasets/generators/generator.h"

#include <hullmark/vector.h>

static hm_vec3 random_in_cube(gsl_rng *random) {
    hm_vec3 point;
    point.x = hm_random_between(random, -1, 1);
    point.y = hm_random_between(random, -1, 1);
    point.z = hm_random_between(random, -1, 1);
    return point;
}

static bool ball(const double *own, gsl_rng *random, hm_model *model) {
    (void)own;
    for (size_t i = 0; i < model->point_count; i++)
        model->points[i] = hm_random_in_ball(random);
    return true;
}

static bool cube(const double *own, gsl_rng *random, hm_model *model) {
    (void)own;
    for (size_t i = 0; i < model->point_count; i++)
        model->points[i] = random_in_cube(random);
    return true;
}

/// The box's corners come first, so the hull is the box however the rest fall.
static bool cluster(const double *own, gsl_rng *random, hm_model *model) {
    const hm_vec3 half_extents = {1, 0.5, 0.25}, center = {0.6, 0.4, 0.15};
    const double share = own[0], radius = 0.08;
    for (size_t i = 0; i < model->point_count; i++) {
        hm_vec3 *point = &model->points[i];
        if (i < 8)
            *point = hm_multiply(hm_vec3_of(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1),
                                 half_extents);
        else if (hm_random_between(random, 0, 1) < share)
            *point = hm_add_scaled(center, hm_random_in_ball(random), radius);
        else
            *point = hm_multiply(random_in_cube(random), half_extents);
    }
    return true;
}

const hm_generator hm_generator_ball = {
    .name = "ball",
    .summary = "points that fill the unit ball",
    .parameters = (const hm_parameter[]){HM_COUNT_AND_SEED(1), {0}},
    .generate = ball,
};

const hm_generator hm_generator_cube = {
    .name = "cube",
    .summary = "points that fill the cube from -1 to 1",
    .parameters = (const hm_parameter[]){HM_COUNT_AND_SEED(1), {0}},
    .generate = cube,
};

static const hm_parameter cluster_parameters[] = {
    HM_COUNT_AND_SEED(1),
    {"share", "the cluster's share of the points", 0.8, 0, 1},
    {0},
};

const hm_generator hm_generator_cluster = {
    .name = "cluster",
    .summary = "a long box with a dense interior cluster that skews PCA",
    .parameters = cluster_parameters,
    .generate = cluster,
};
