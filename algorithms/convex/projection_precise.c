#include "algorithms/core/precise.h"

typedef hm_precise real;
#define REAL_EPSILON 0x1p-112
#define PROJECT hm_project_precisely

#include "algorithms/convex/projection_template.h"
