/// The task `collide`: whether two posed meshes touch, and in which triangles.
#ifndef HULLMARK_MODULES_COLLIDE_H
#define HULLMARK_MODULES_COLLIDE_H

#include <hullmark/mesh.h>
#include <hullmark/module.h>

/// Whatever its guarantee, a module is held to the exact answer. Only a peer may err, and only
/// about triangles that its tolerance could part or join.
typedef struct {
    hm_module_info info;
    /// Timed as set-up. Both bodies have triangles. They and `call` stay valid until release().
    hm_status (*prepare)(hm_call *call, const hm_body *a, const hm_body *b, void **state);
    /// Timed with the query that follows. The points have moved to these, which stay valid until
    /// that query is over. NULL if the module is only for rigid bodies.
    hm_status (*deform)(hm_call *call, void *state, hm_points a, hm_points b);
    /// Timed. Answers one frame, in which `pose` places B in A's frame. The list comes empty.
    hm_status (*query)(hm_call *call, void *state, const hm_pose *pose, hm_contacts_wanted wanted,
                       hm_pair_list *contacts);
    void (*release)(void *state);
} hm_collide_module;

#define HM_COLLIDE_VERSION 1
#define HM_COLLIDE_INFO                                                                            \
    .size = sizeof(hm_collide_module), .task = "collide", .version = HM_COLLIDE_VERSION

#endif
