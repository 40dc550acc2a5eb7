/// Every module of `overlap` on pairs of hard bodies, under the task's own driver and judge.
#include "harness/tasks/driver.h"
#include "harness/tasks/task.h"
#include "tests/algorithms/bodies.h"
#include "tests/algorithms/variants.h"

enum { FRAMES = 24 };

extern const hm_task hm_overlap_task;
extern const hm_driver hm_overlap_driver;

typedef struct {
    cloud a, b;
    hm_brief brief;
    hm_bytes questions;
    void *workload;
} bout;

static void judge_module(variant *module, void *context) {
    bout *pair = context;
    hm_turn turn = {&(hm_job){.answered_before = pair->brief.in_place ? 1 : FRAMES},
                    {pair->brief.bodies[0], pair->brief.bodies[1]},
                    {pair->questions.data, pair->questions.size},
                    {.call = module->call}};
    assert_that(hm_overlap_driver.drive(module->info, &turn) == HM_OK, "%s fails on %s and %s",
                module->name, pair->a.name, pair->b.name);
    json_t *traits = hm_overlap_driver.traits(module->info);
    hm_hearing hearing = {{HM_EXACT, .tolerance = 1e-9, .traits = traits},
                          {turn.answers.data, turn.answers.size},
                          turn.reply.answered,
                          .memory = json_object(),
                          .metrics = json_object()};
    hm_error why;
    assert_that(hm_overlap_task.judge(pair->workload, &hearing, &why), "%s on %s and %s: %s",
                module->name, pair->a.name, pair->b.name, why.message);
    json_decref(hearing.memory);
    json_decref(hearing.metrics);
    json_decref(traits);
    free(turn.answers.data);
}

static void judge_pair(cloud a, cloud b, uint32_t seed, bool in_place) {
    bout pair = {
        a, b, {{{points_of(&a)}, {points_of(&b)}}, {seed % 2, seed % 3, FRAMES}, seed, in_place}};
    pair.workload = hm_overlap_task.open(&pair.brief, &pair.questions);
    for_each_variant("overlap", judge_module, &pair);
    hm_overlap_task.close(pair.workload);
    free(pair.questions.data);
    free(a.data);
    free(b.data);
}

TEST(answers_are_right_between_moving_bodies_of_every_kind) {
    for (uint32_t seed = 0; seed < seeds(KINDS); seed++) {
        // Most pairs share a placement; the rest set a tiny body against a huge or a distant one.
        cloud a = hard_body(seed % KINDS, 1 + seed * 7 % 23, seed);
        cloud b = hard_body((seed * 5 + seed / KINDS) % KINDS, 1 + seed * 5 % 19,
                            seed + (seed % 7 ? PLACEMENTS : 1 + seed / 7));
        judge_pair(a, b, seed, false);
    }
}

TEST(bodies_that_share_only_one_point_touch) {
    for (uint32_t seed = 0; seed < seeds(KINDS); seed++) {
        // B is A turned inside out through the point that is farthest from its first.
        cloud a = hard_body(seed % KINDS, 2 + seed % 13, seed), b = copy_of(points_of(&a));
        hm_vec3 tip = a.data[0];
        for (size_t i = 0; i < a.count; i++)
            if (hm_distance_squared(a.data[i], a.data[0]) > hm_distance_squared(tip, a.data[0]))
                tip = a.data[i];
        for (size_t i = 0; i < a.count; i++)
            b.data[i] = hm_add(tip, hm_sub(tip, a.data[i]));
        judge_pair(a, b, seed, true);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_are_right_between_moving_bodies_of_every_kind),
        cmocka_unit_test(bodies_that_share_only_one_point_touch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
