#include "harness/tasks/presentation.h"

static const hm_metric metrics[] = {
    {"nodes", "a ray", "nodes or cells visited", HM_LOWER_IS_BETTER, .tolerance = 0.02,
     .in_table = true},
    {"box_tests", "a ray", "boxes tested", HM_LOWER_IS_BETTER, .tolerance = 0.02},
    {"triangle_tests", "a ray", "triangles tested", HM_LOWER_IS_BETTER, .tolerance = 0.02,
     .in_table = true},
    {"hits", "", "the share of the answered rays that hit", HM_NEITHER_IS_BETTER, .in_table = true},
    {"error", "", "the farthest that a hit is from the true one, as a share of the body's size",
     HM_LOWER_IS_BETTER, .tolerance = 1, .in_table = true, .negligible = 1e-12},
    {0},
};

static const hm_chart charts[] = {
    {"time", "Time of a ray by module", HM_CHART_BY_MODULE, .y = "seconds", .log_y = true},
    {"build", "Time of a ray against time to build", HM_CHART_TRADE_OFF, .x = "setup_seconds",
     .y = "seconds", .log_x = true, .log_y = true},
    {"scaling", "Time against size", HM_CHART_SCALING, .y = "seconds", .log_x = true,
     .log_y = true},
    {"size-nodes", "Nodes visited against size", HM_CHART_SCALING, .y = "nodes", .log_x = true,
     .log_y = true},
    {"size-triangles", "Triangle tests against size", HM_CHART_SCALING, .y = "triangle_tests",
     .log_x = true, .log_y = true},
    {0},
};

const hm_presentation hm_ray_presentation = {
    .task = "ray",
    .question = "Where does a ray first meet a mesh?",
    .item = "ray",
    .metrics = metrics,
    .charts = charts,
};
