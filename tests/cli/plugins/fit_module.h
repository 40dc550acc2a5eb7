/// Short ways to write the tests' fit modules.
#ifndef TESTS_CLI_PLUGINS_FIT_MODULE_H
#define TESTS_CLI_PLUGINS_FIT_MODULE_H

#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>

#define MAYBE_UNUSED __attribute__((unused))

/// Defines a module, and opens its function. The rest of the arguments are members of the module.
#define FIT(module, ...)                                                                           \
    static hm_status fit_##module(hm_call *call, const hm_body *body, hm_shape *shape);            \
    static const hm_fit_module module = {.info.size = sizeof(hm_fit_module),                       \
                                         .info.task = "fit",                                       \
                                         .info.version = HM_FIT_VERSION,                           \
                                         .info.name = #module,                                     \
                                         .fit = fit_##module,                                      \
                                         __VA_ARGS__};                                             \
    static hm_status fit_##module(MAYBE_UNUSED hm_call *call, MAYBE_UNUSED const hm_body *body,    \
                                  MAYBE_UNUSED hm_shape *shape)

static inline hm_status aabb(const hm_body *body, hm_shape *shape) {
    shape->type = HM_SHAPE_AABB;
    return hm_aabb_fit(body->points, &shape->aabb);
}

/// With one face moved outwards by a share of the height.
static inline hm_status grown_aabb(const hm_body *body, hm_shape *shape, double share) {
    hm_status status = aabb(body, shape);
    shape->aabb.max.y += share * (shape->aabb.max.y - shape->aabb.min.y);
    return status;
}

#endif
