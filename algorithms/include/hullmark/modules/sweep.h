/// The task `sweep`: when, in time 0 to 1, two moving bodies first touch.
#ifndef HULLMARK_MODULES_SWEEP_H
#define HULLMARK_MODULES_SWEEP_H

#include <hullmark/modules/distance.h>
#include <hullmark/sweep.h>

/// All three functions are required.
typedef struct {
    hm_module_info info;
    hm_measures measures; ///< Hulls or surfaces.
    /// Timed as set-up. The bodies and `call` stay valid until release().
    hm_status (*prepare)(hm_call *call, const hm_body *a, const hm_body *b, void **state);
    /// Timed. Answers one sweep.
    hm_status (*query)(hm_call *call, void *state, const hm_movement *of_a, const hm_movement *of_b,
                       hm_impact *impact);
    void (*release)(void *state);
} hm_sweep_module;

#define HM_SWEEP_VERSION 1
#define HM_SWEEP_INFO .size = sizeof(hm_sweep_module), .task = "sweep", .version = HM_SWEEP_VERSION

#endif
