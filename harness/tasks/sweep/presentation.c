#include "harness/tasks/presentation.h"

static const hm_metric metrics[] = {
    {"misses", "", "the share of the true contacts that it passes through without a hit",
     HM_LOWER_IS_BETTER, .tolerance = 0.01, .in_table = true},
    {"lateness", "", "how long after the first contact its hits come on average, in sweeps",
     HM_LOWER_IS_BETTER, .tolerance = 0.01, .in_table = true, .negligible = 1e-12},
    {"hits", "", "the share of the sweeps in which it finds a contact", HM_NEITHER_IS_BETTER},
    {"iterations", "a sweep", "times at which two bodies, or two triangles, are tested",
     HM_LOWER_IS_BETTER, .tolerance = 0.02},
    {"supports", "a sweep", "support functions evaluated", HM_LOWER_IS_BETTER, .tolerance = 0.02},
    {"box_tests", "a sweep", "boxes tested", HM_LOWER_IS_BETTER, .tolerance = 0.02},
    {"triangle_tests", "a sweep", "triangles tested", HM_LOWER_IS_BETTER, .tolerance = 0.02},
    {0},
};

static const hm_chart charts[] = {
    {"misses", "Contacts missed against speed", HM_CHART_BY_SETTING, .x = "speed", .y = "misses",
     .log_x = true},
    {"speed", "Time against speed", HM_CHART_BY_SETTING, .x = "speed", .y = "seconds",
     .log_x = true, .log_y = true},
    {"time", "Time a sweep by module", HM_CHART_BY_MODULE, .y = "seconds", .log_y = true},
    {0},
};

const hm_presentation hm_sweep_presentation = {
    .task = "sweep",
    .question = "When, in time 0 to 1, do two moving bodies first touch?",
    .item = "sweep",
    .question_field = "measures",
    .question_verb = "between",
    .question_note =
        "These modules answer different questions: when the bodies' solid convex hulls "
        "first touch, or their hollow surfaces. Each is ranked only against its own "
        "kind.",
    .metrics = metrics,
    .charts = charts,
};
