/// A ray as a search needs it: in units that put the mesh in the cube from -1 to 1, and measured
/// from the middle of that cube. However far off the origin is, the course keeps its digits.
#ifndef ALGORITHMS_MESH_RAY_COURSE_H
#define ALGORITHMS_MESH_RAY_COURSE_H

#include "algorithms/mesh/ray/triangle.h"

/// The points middle + s * direction. Within the cube they are less than 2^-33 off the ray.
typedef struct {
    int axis; ///< The steepest. On it the middle is 0, and the direction 1 or -1.
    double middle[3], direction[3];
    double inverse[3];  ///< Of the direction. It may be infinite.
    double start, pace; ///< s = start + t * pace.
} hm_ray_course;

static inline double hm_ray_course_at(const hm_ray_course *course, double t) {
    return course->start + t * course->pace;
}

/// False if the ray plainly misses the cube.
static inline bool hm_ray_course_of(const hm_ray *ray, hm_vec3 center, double unit,
                                    hm_ray_course *course) {
    const double along[3] = {ray->direction.x, ray->direction.y, ray->direction.z};
    hm_vec3 offset = hm_scale(hm_sub(ray->origin, center), 1 / unit);
    const double from[3] = {offset.x, offset.y, offset.z};
    hm_vec3 size = hm_abs(ray->direction);
    double flat = size.x > size.y ? size.x : size.y, steepest = flat > size.z ? flat : size.z;
    double per_steepest = 1 / steepest;
    int axis = course->axis = (size.x < steepest) * (1 + (size.y < steepest)); // With no branch.
    course->start = from[axis] * copysign(1, along[axis]);
    course->pace = steepest / unit;
    for (int i = 0; i < 3; i++) {
        course->direction[i] = along[i] * per_steepest;
        course->inverse[i] = steepest / along[i];
        course->middle[i] = from[i] - course->start * course->direction[i];
    }
    int next = (axis + 1) % 3, last = (axis + 2) % 3;
    if (course->start < -0x1p16) { // Those differences have lost too many digits.
        long double scale = (long double)along[axis] * unit;
        course->middle[next] = (double)(hm_ray_moment(ray, center, last) / scale);
        course->middle[last] = (double)(-hm_ray_moment(ray, center, next) / scale);
        course->middle[axis] = 0;
    }
    return course->start < 1.1 && fabs(course->middle[next]) < 2.1 &&
           fabs(course->middle[last]) < 2.1;
}

#endif
