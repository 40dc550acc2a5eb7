/// The task `ray`: where a ray first meets a mesh.
#ifndef HULLMARK_MODULES_RAY_H
#define HULLMARK_MODULES_RAY_H

#include <hullmark/module.h>
#include <hullmark/ray.h>

/// All three functions are required.
typedef struct {
    hm_module_info info;
    /// Timed as set-up. The body has triangles. It and `call` stay valid until release().
    hm_status (*prepare)(hm_call *call, const hm_body *body, void **state);
    /// Timed. Answers one ray.
    hm_status (*query)(hm_call *call, void *state, const hm_ray *ray, hm_hit *hit);
    void (*release)(void *state);
} hm_ray_module;

#define HM_RAY_VERSION 1
#define HM_RAY_INFO .size = sizeof(hm_ray_module), .task = "ray", .version = HM_RAY_VERSION

#endif
