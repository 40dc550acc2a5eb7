/// Holds distance modules to their promises, with the harness's judge.
#ifndef TESTS_ALGORITHMS_GAPS_H
#define TESTS_ALGORITHMS_GAPS_H

#include <hullmark/modules/distance.h>

/// Two bodies, and the poses that B takes in turn.
typedef struct {
    hm_body a, b;
    const hm_pose *poses;
    size_t pose_count;
    const char *name_a, *name_b;
} scene;

/// Plays the scene to each variant that measures this, at every vector width, and fails unless
/// every gap is right to 1e-12 of the bodies' size.
void judge_scene(const scene *play, hm_measures measures);

#endif
