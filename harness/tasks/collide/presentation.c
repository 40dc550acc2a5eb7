#include "harness/tasks/presentation.h"

static const hm_metric metrics[] = {
    {"peak_bytes", "", "the worker's memory: both meshes, both trees and the answers",
     HM_LOWER_IS_BETTER, .tolerance = 0.1, .in_table = true},
    {"box_tests", "a frame", "pairs of bounding volumes tested", HM_LOWER_IS_BETTER,
     .tolerance = 0.02, .in_table = true},
    {"triangle_tests", "a frame", "pairs of triangles tested", HM_LOWER_IS_BETTER,
     .tolerance = 0.02, .in_table = true},
    {"touching", "", "the share of the answered poses in which the meshes touch",
     HM_NEITHER_IS_BETTER, .in_table = true},
    {"pairs", "a frame", "pairs of triangles found to touch", HM_NEITHER_IS_BETTER},
    {"excused_pairs", "a frame", "pairs that a peer got wrong by less than its tolerance",
     HM_LOWER_IS_BETTER, .tolerance = 0.02},
    {0},
};

#define LOGARITHMIC .log_x = true, .log_y = true

static const hm_chart charts[] = {
    {"time", "Time by module", HM_CHART_BY_MODULE, .y = "seconds", .log_y = true},
    {"build", "Build time by module", HM_CHART_BY_MODULE, .y = "setup_seconds", .log_y = true},
    {"gap-time", "Time against the gap", HM_CHART_BY_SETTING, LOGARITHMIC, "gap", "seconds"},
    {"gap-volumes", "Volume tests against the gap", HM_CHART_BY_SETTING, LOGARITHMIC, "gap",
     "box_tests"},
    {"gap-triangles", "Triangle tests against the gap", HM_CHART_BY_SETTING, LOGARITHMIC, "gap",
     "triangle_tests"},
    {"scaling", "Time against size", HM_CHART_SCALING, LOGARITHMIC, .y = "seconds"},
    {"size-volumes", "Volume tests against size", HM_CHART_SCALING, LOGARITHMIC, .y = "box_tests"},
    {"size-triangles", "Triangle tests against size", HM_CHART_SCALING, LOGARITHMIC,
     .y = "triangle_tests"},
    {"bend-time", "Refitting and rebuilding: time against the bend", HM_CHART_BY_SETTING,
     LOGARITHMIC, "deform", "seconds"},
    {"bend-volumes", "Refitting and rebuilding: volume tests against the bend", HM_CHART_BY_SETTING,
     LOGARITHMIC, "deform", "box_tests"},
    {0},
};

const hm_presentation hm_collide_presentation = {
    .task = "collide",
    .question = "Do two moving meshes touch, and in which triangles?",
    .item = "frame",
    .metrics = metrics,
    .charts = charts,
};
