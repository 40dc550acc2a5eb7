#include "datasets/generators/generator.h"
#include "datasets/generators/tube.h"

/// `shape` is the tube's radius. The outer radius is 1.
static hm_vec3 on_torus(const void *shape, double along, double around) {
    double radius = *(const double *)shape;
    hm_vec3 section = hm_circle_point(radius, along, 0);
    return hm_circle_point(1 - radius + section.x, around, section.y);
}

static bool torus(const double *own, gsl_rng *random, hm_model *model) {
    hm_tube surface = {on_torus, &own[0], .pieces = 1, .looped = true};
    return hm_tubes_mesh(&surface, 1, random, model);
}

static const hm_parameter parameters[] = {
    HM_COUNT_AND_SEED(16),
    {"tube", "the tube's radius", 0.3, 0.01, 0.45},
    {0},
};

const hm_generator hm_generator_torus = {
    .name = "torus",
    .summary = "a ring's surface, of outer radius 1",
    .parameters = parameters,
    .generate = torus,
};
