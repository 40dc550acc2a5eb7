#include "datasets/generators/generator.h"
#include "datasets/generators/tube.h"

enum { RIMS, RADIUS, HEIGHT };

/// `shape` is the generator's own parameters.
static hm_vec3 on_cylinder(const void *shape, double along, double around) {
    const double *own = shape;
    return hm_circle_point(own[RADIUS] * hm_prism_size(along), around,
                           own[HEIGHT] / 2 * hm_prism_height(along));
}

static hm_vec3 on_wall(const void *shape, double along, double around) {
    return on_cylinder(shape, along + 1, around);
}

static bool cylinder(const double *own, gsl_rng *random, hm_model *model) {
    hm_tube whole = {on_cylinder, own, .pieces = 3};
    hm_tube rims = {on_wall, own, .pieces = 1, .ends_only = true};
    return hm_tubes_mesh(own[RIMS] != 0 ? &rims : &whole, 1, random, model);
}

static const hm_parameter parameters[] = {
    HM_COUNT_AND_SEED(8),
    {"rims", "1 to sample only the two rims", 0, .choices = "0|1"},
    HM_LENGTH("radius", "the radius", 0.5),
    HM_LENGTH("height", "the extent along z", 2),
    {0},
};

const hm_generator hm_generator_cylinder = {
    .name = "cylinder",
    .summary = "a closed cylinder's surface, or only its two rims",
    .parameters = parameters,
    .generate = cylinder,
};
