/// Scenes of boxes, for the task `pairs`.
#include "datasets/generators/boxes.h"

#include "datasets/generators/generator.h"

#include <hullmark/vector.h>

#include <stdlib.h>

enum { PAIRS, CLUSTERS, FLAT, SIZES, REST, TELEPORT };
enum { MOST_COMPARED = 16384 };

/// How many times as wide the world is when its boxes huddle in clusters.
static const double cluster_spread = 10;

typedef struct {
    hm_vec3 *corners;
    size_t count;
    int dimension;
} scene;

/// Until a box is placed, its second corner is its size.
static hm_vec3 size_of(const scene *s, size_t box) {
    return s->corners[2 * box + 1];
}

/// One box in k² is over k times the usual size, up to `largest` times.
static hm_vec3 random_size(gsl_rng *random, double largest, int dimension) {
    double factor = 1 / sqrt(hm_random_between(random, 1 / (largest * largest), 1));
    hm_vec3 size;
    size.x = factor * hm_random_between(random, 0.5, 1.5);
    size.y = factor * hm_random_between(random, 0.5, 1.5);
    size.z = dimension == 3 ? factor * hm_random_between(random, 0.5, 1.5) : 1;
    return size;
}

/// The chance that two of the boxes overlap, once dropped at random in a cube.
static double chance_of_overlap(const scene *s, double side) {
    size_t compared = s->count < MOST_COMPARED ? s->count : MOST_COMPARED;
    double sum = 0;
    for (size_t i = 0; i < compared; i++) {
        double chance = 1;
        for (int axis = 0; axis < s->dimension; axis++) {
            double a = hm_coordinate(size_of(s, i), axis);
            double b = hm_coordinate(size_of(s, (i + 1) % s->count), axis), slack = side - a - b;
            chance *= slack > 0 ? 1 - slack * slack / ((side - a) * (side - b)) : 1;
        }
        sum += chance;
    }
    return sum / (double)compared;
}

/// The side of a cube in which `count` of the boxes have so many pairs for each.
static double side_for(const scene *s, double count, double pairs) {
    double low = 0, high = 1e12;
    for (size_t i = 0; i < s->count; i++)
        low = fmax(low, hm_coordinate(size_of(s, i), hm_dominant_axis(size_of(s, i))));
    while (high > low * 1.001) {
        double side = sqrt(low * high);
        *(chance_of_overlap(s, side) * (count - 1) / 2 > pairs ? &low : &high) = side;
    }
    return high;
}

static hm_vec3 random_up_to(gsl_rng *random, hm_vec3 most) {
    hm_vec3 point;
    point.x = hm_random_between(random, 0, most.x);
    point.y = hm_random_between(random, 0, most.y);
    point.z = hm_random_between(random, 0, most.z);
    return point;
}

static void place(const scene *s, const double *own, gsl_rng *random, int32_t *labels) {
    size_t clusters = (size_t)own[CLUSTERS];
    double side = side_for(s, (double)s->count / (double)clusters, own[PAIRS]);
    double world = clusters > 1 ? cluster_spread * side_for(s, (double)s->count, own[PAIRS]) : 0;
    for (size_t cluster = 0, box = 0; cluster < clusters; cluster++) {
        hm_vec3 origin =
            random_up_to(random, hm_vec3_of(world, world, s->dimension == 3 ? world : 0));
        for (size_t first = box; box < (cluster + 1) * s->count / clusters; box++) {
            hm_vec3 size = size_of(s, box), room = hm_sub(hm_vec3_of(side, side, side), size);
            room.z = s->dimension == 3 ? room.z : 0;
            // Two start in opposite corners, so that however few they are, their bounds are the
            // cube.
            hm_vec3 offset = box - first < 2 ? hm_scale(room, (double)(box - first))
                                             : random_up_to(random, room);
            s->corners[2 * box] = hm_add(origin, offset);
            s->corners[2 * box + 1] = hm_add(s->corners[2 * box], size);
            double lot = hm_random_between(random, 0, 1);
            labels[2 * box] = -1 - (int32_t)cluster;
            labels[2 * box + 1] = lot < own[REST]                   ? HM_LABEL_RESTS
                                  : lot < own[REST] + own[TELEPORT] ? HM_LABEL_TELEPORTS
                                                                    : 0;
        }
    }
}

static bool boxes(const double *own, gsl_rng *random, hm_model *model) {
    scene s = {model->points, model->point_count / 2, own[FLAT] > 0 ? 2 : 3};
    if (!(model->labels = calloc(model->point_count, sizeof *model->labels)))
        return false;
    for (size_t box = 0; box < s.count; box++)
        s.corners[2 * box + 1] = random_size(random, own[SIZES], s.dimension);
    place(&s, own, random, model->labels);
    return true;
}

static const char *fault(const double *own) {
    return own[REST] + own[TELEPORT] <= 1 ? NULL : "rest and teleport must add up to 1 or less";
}

#define BOX_COUNT(preset)                                                                          \
    { "n", "how many boxes", preset, 1, 5e7, .whole = true, .in_label = true }

static const hm_parameter parameters[] = {
    BOX_COUNT(1000),
    HM_SEED(1),
    {"pairs", "about how many overlapping pairs there are for each box", 0.5, 0.001, 1000},
    {"clusters", "how many crowds, far apart, the boxes keep to", 1, 1, HM_MOST_GROUPS,
     .whole = true},
    {"flat", "1 for a flat world, in which every box is 1 high", 0, .choices = "0|1"},
    {"sizes", "how many times the usual size the few largest boxes are", 1, 1, 1000},
    {"rest", "the share of the boxes that never move", 0, 0, 1},
    {"teleport", "the share that jump to a new place in every frame", 0, 0, 1},
    {0},
};

const hm_generator hm_generator_boxes = {
    .name = "boxes",
    .summary = "a scene of moving boxes, each given by two corners",
    .parameters = parameters,
    .generate = boxes,
    .fault = fault,
    .in_pairs = true,
};

/// The published scene was drawn with the rand() of Microsoft's C library.
static double draw(uint32_t *state, uint32_t bits) {
    *state = *state * 214013 + 2531011;
    return *state >> 16 & bits;
}

static hm_vec3 draw_vector(uint32_t *state, uint32_t bits, double offset) {
    hm_vec3 vector;
    vector.x = draw(state, bits) + offset;
    vector.y = draw(state, bits) + offset;
    vector.z = draw(state, bits) + offset;
    return vector;
}

static bool box_pruning(const double *own, gsl_rng *random, hm_model *model) {
    (void)random;
    if (!(model->labels = calloc(model->point_count, sizeof *model->labels)))
        return false;
    uint32_t state = (uint32_t)own[HM_OWN_SEED];
    for (size_t i = 0; i < model->point_count; i += 2) {
        hm_vec3 center = draw_vector(&state, 4095, -2048), half = draw_vector(&state, 127, 0);
        model->points[i] = hm_sub(center, half);
        model->points[i + 1] = hm_add(center, half);
        model->labels[i] = -1;
        model->labels[i + 1] = HM_LABEL_RESTS;
    }
    return true;
}

const hm_generator hm_generator_box_pruning = {
    .name = "box-pruning",
    .summary = "the boxes of Terdiman's \"Box Pruning\", at rest",
    .parameters = (const hm_parameter[]){BOX_COUNT(10000), HM_SEED(42), {0}},
    .generate = box_pruning,
    .in_pairs = true,
};
