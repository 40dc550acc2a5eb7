/// A teapot of four closed parts that overlap. It pours towards +x. Like every tube it is made
/// along z, and it is then stood along y, which is up for the bunny and the report's pictures.
#include "common/memory.h"
#include "datasets/generators/generator.h"
#include "datasets/generators/tube.h"

#include <hullmark/vector.h>

/// A ring whose centre is in the plane y = 0.
typedef struct {
    double x, z, radius;
} section;

// Each part is a chain of cubic Bézier curves, which share their ends.
static const section body[] = {
    {0, -0.5, 0},     {0, -0.5, 0.12}, {0, -0.5, 0.24}, {0, -0.5, 0.36},
    {0, -0.36, 0.74}, {0, 0.14, 0.68}, {0, 0.3, 0.32},
};
static const section lid[] = {
    {0, 0.29, 0.35}, {0, 0.38, 0.32}, {0, 0.41, 0.14}, {0, 0.42, 0.04},
    {0, 0.5, 0.13},  {0, 0.56, 0.09}, {0, 0.56, 0},
};
static const section spout[] = {
    {0.44, -0.2, 0.15}, {0.88, -0.2, 0.11}, {0.72, 0.16, 0.06}, {0.98, 0.3, 0.045}};
static const section handle[] = {
    {-0.44, 0.13, 0.045}, {-1.1, 0.36, 0.045}, {-1.12, -0.24, 0.045}, {-0.5, -0.3, 0.045}};

static section blend(const section control[4], const double weights[4]) {
    section sum = {0};
    for (int i = 0; i < 4; i++) {
        sum.x += weights[i] * control[i].x;
        sum.z += weights[i] * control[i].z;
        sum.radius += weights[i] * control[i].radius;
    }
    return sum;
}

static section curve_at(const section control[4], double t) {
    double s = 1 - t;
    return blend(control, (double[]){s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t});
}

static hm_vec3 heading_at(const section control[4], double t) {
    double s = 1 - t;
    section slope = blend(control, (double[]){-s * s, s * (s - 2 * t), t * (2 * s - t), t * t});
    return hm_normalize(hm_vec3_of(slope.x, 0, slope.z));
}

/// A part of two curves, turned about the z axis.
static hm_vec3 on_turned(const void *shape, double along, double around) {
    const section *control = shape;
    section ring = along < 1 ? curve_at(control, along) : curve_at(control + 3, along - 1);
    return hm_circle_point(ring.radius, around, ring.z);
}

/// A part of one curve, with its rings square to it.
static hm_vec3 on_bent(const void *shape, double along, double around) {
    section ring = curve_at(shape, along);
    hm_vec3 heading = heading_at(shape, along), offset = hm_circle_point(ring.radius, around, 0);
    return hm_vec3_of(ring.x + offset.x * heading.z, offset.y, ring.z - offset.x * heading.x);
}

static bool teapot(const double *own, gsl_rng *random, hm_model *model) {
    (void)own;
    static const hm_tube parts[] = {
        {on_turned, body, .pieces = 2},
        {on_turned, lid, .pieces = 2},
        {on_bent, spout, .pieces = 1},
        {on_bent, handle, .pieces = 1},
    };
    if (!hm_tubes_mesh(parts, HM_COUNT(parts), random, model))
        return false;
    for (hm_vec3 *p = model->points; p < model->points + model->point_count; p++)
        *p = hm_vec3_of(p->x, p->z, -p->y);
    return true;
}

const hm_generator hm_generator_teapot = {
    .name = "teapot",
    .summary = "a teapot's surface: body, lid, spout and handle",
    .parameters = (const hm_parameter[]){HM_COUNT_AND_SEED(32), {0}},
    .generate = teapot,
};
