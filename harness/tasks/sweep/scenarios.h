/// Seeded sweeps, the same on every machine. Each body turns about the centre of its box.
#ifndef HARNESS_TASKS_SWEEP_SCENARIOS_H
#define HARNESS_TASKS_SWEEP_SCENARIOS_H

#include <hullmark/sweep.h>

typedef enum {
    HM_SCENARIO_PROJECTILE, ///< B is shot at A, which drifts and tumbles.
    HM_SCENARIO_WALL,       ///< B runs at the broad side of A, at any angle down to a glancing one.
} hm_scenario_kind;

typedef struct {
    hm_scenario_kind kind;
    double speed; ///< How far B goes: in the larger body's sizes for a projectile, else in its own.
    double spin;  ///< The most that a body turns, in radians.
} hm_scenario;

/// A body that rests where it is.
hm_movement hm_resting(hm_points points);

/// Writes A's movement and B's for each of `count` sweeps.
void hm_make_sweeps(const hm_body bodies[2], hm_scenario scenario, uint32_t seed,
                    hm_movement *movements, size_t count);

#endif
