/// The least sphere of a few points, grown a point at a time.
#ifndef ALGORITHMS_BOUNDS_ROUND_BALL_H
#define ALGORITHMS_BOUNDS_ROUND_BALL_H

#include <hullmark/shapes.h>

/// A sphere, and points on it whose hull holds its centre. No smaller sphere holds them.
typedef struct {
    hm_sphere sphere;
    hm_vec3 support[4];
    int count;
} hm_ball;

static inline hm_ball hm_ball_at(hm_vec3 point) {
    return (hm_ball){{point, 0}, {point}, 1};
}

/// Makes it the least ball of its support and a point that is outside it.
void hm_ball_add(hm_ball *ball, hm_vec3 point);

#endif
