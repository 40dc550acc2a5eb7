/// Capsules and cylinders. Nothing short of a search proves one least, so they need only be snug.
#include "common/memory.h"
#include "harness/tasks/fit/round.h"

#include <hullmark/vector.h>

/// The two have the same members.
static hm_cylinder rod_of(const hm_shape *shape) {
    const hm_capsule *capsule = &shape->capsule;
    if (shape->type == HM_SHAPE_CYLINDER)
        return shape->cylinder;
    return (hm_cylinder){capsule->center, capsule->axis, capsule->half_length, capsule->radius};
}

static void scale_capsule(hm_shape *shape, double factor) {
    shape->capsule.center = hm_scale(shape->capsule.center, factor);
    shape->capsule.half_length *= factor;
    shape->capsule.radius *= factor;
}

static void scale_cylinder(hm_shape *shape, double factor) {
    shape->cylinder.center = hm_scale(shape->cylinder.center, factor);
    shape->cylinder.half_length *= factor;
    shape->cylinder.radius *= factor;
}

static double clearance(const hm_shape *shape, hm_vec3 point) {
    hm_cylinder rod = rod_of(shape);
    hm_vec3 offset = hm_sub(point, rod.center), axis = hm_normalize(rod.axis);
    double past_end = fabs(hm_dot(offset, axis)) - rod.half_length;
    double off_axis = hm_length(hm_cross(offset, axis)), past_side = off_axis - rod.radius;
    if (shape->type == HM_SHAPE_CAPSULE)
        return hypot(fmax(past_end, 0), off_axis) - rod.radius;
    return past_end > 0 && past_side > 0 ? hypot(past_end, past_side) : fmax(past_end, past_side);
}

static bool check(const hm_shape *shape, const hm_fit_truth *truth, hm_error *why) {
    hm_cylinder rod = rod_of(shape);
    const double lengths[] = {rod.half_length, rod.radius};
    if (!hm_check_measures(rod.center, lengths, HM_COUNT(lengths), why))
        return false;
    if (!(fabs(hm_length(rod.axis) - 1) <= truth->promise->tolerance))
        return HM_REJECT(why, "the axis is not a unit vector, or was never set");
    return hm_check_snug(shape, clearance, truth, why);
}

static double volume(const hm_shape *shape) {
    hm_cylinder rod = rod_of(shape);
    double caps = shape->type == HM_SHAPE_CAPSULE ? 4 * rod.radius / 3 : 0;
    return M_PI * rod.radius * rod.radius * (2 * rod.half_length + caps);
}

static json_t *show(const hm_shape *shape) {
    hm_cylinder rod = rod_of(shape);
    return json_pack("{so so so so}", "center", hm_json_vector(rod.center), "axis",
                     hm_json_vector(rod.axis), "half_length", hm_json_number(rod.half_length),
                     "radius", hm_json_number(rod.radius));
}

/// The length of a circle's chord at `x` from its centre.
static double chord(double radius, double x) {
    return 2 * sqrt(fmax((radius - x) * (radius + x), 0));
}

/// The area of a disc on the low side of that chord.
static double area_below(double radius, double x) {
    x = fmax(-radius, fmin(x, radius));
    double half_chord = chord(radius, x) / 2;
    return radius * radius * atan2(half_chord, -x) + x * half_chord;
}

/// The section is a slice of an ellipse, between the lines where the plane meets the planes of the
/// ends, and for a capsule a piece of a disc beyond each. Positions run along the axis's shadow.
static double section(const hm_shape *shape, const hm_span *plane, double tolerance) {
    hm_cylinder rod = rod_of(shape);
    double r = rod.radius, h = rod.half_length;
    if (shape->type == HM_SHAPE_CYLINDER && h <= tolerance)
        return M_PI * r * r;
    hm_vec3 up = hm_scale(plane->axes[2], copysign(1, hm_dot(plane->axes[2], rod.axis)));
    double height = hm_dot(hm_sub(rod.center, plane->origin), up);
    double rise = hm_dot(rod.axis, up), run = fmax(hm_length(hm_cross(rod.axis, up)), 1e-100);

    double from = (height * rise - h) / run, to = (height * rise + h) / run;
    double low = from * rise + height * run, high = to * rise + height * run; // Off the axis.
    double area = rise < 0.5 && high - low < 1e-5 * r // The ellipse is all but a strip.
                      ? (to - from) * chord(r, (low + high) / 2)
                      : (area_below(r, high) - area_below(r, low)) / rise;
    if (shape->type == HM_SHAPE_CYLINDER)
        return area;
    return area + area_below(chord(r, height - h * rise) / 2, from + h * run) +
           area_below(chord(r, height + h * rise) / 2, h * run - to);
}

const hm_shape_judge hm_capsule_judge = {
    sizeof(hm_capsule), scale_capsule, check, volume, show, section,
};
const hm_shape_judge hm_cylinder_judge = {
    sizeof(hm_cylinder), scale_cylinder, check, volume, show, section,
};
