#include "datasets/generators/generator.h"
#include "datasets/generators/tube.h"

#include <hullmark/vector.h>

enum { CORNERS_AND_POLES = 10 };

/// The rings go round the x axis. `shape` is the half extents.
static hm_vec3 on_box(const void *shape, double along, double around) {
    double side = floor(4 * around), y = 1, z = 2 * (4 * around - side) - 1;
    for (int i = (int)side & 3; i > 0; i--) {
        double turned = -z;
        z = y;
        y = turned;
    }
    double size = hm_prism_size(along);
    return hm_multiply(hm_vec3_of(hm_prism_height(along), size * y, size * z),
                       *(const hm_vec3 *)shape);
}

static hm_vec3 on_walls(const void *shape, double along, double around) {
    return on_box(shape, along + 1, around);
}

static bool box(const double *own, gsl_rng *random, hm_model *model) {
    hm_vec3 half_extents = {own[0], own[1], own[2]};
    hm_tube whole = {on_box, &half_extents, .pieces = 3, .square = true};
    hm_tube bare = {on_walls, &half_extents, .pieces = 1, .square = true, .ends_only = true};
    return hm_tubes_mesh(model->point_count < CORNERS_AND_POLES ? &bare : &whole, 1, random, model);
}

static const hm_parameter parameters[] = {
    HM_COUNT_AND_SEED(8),
    HM_LENGTH("a", "half the extent along x", 1),
    HM_LENGTH("b", "half the extent along y", 0.7),
    HM_LENGTH("c", "half the extent along z", 0.5),
    {0},
};

const hm_generator hm_generator_box = {
    .name = "box",
    .summary = "a box's surface, with its corners and edges",
    .parameters = parameters,
    .generate = box,
};
