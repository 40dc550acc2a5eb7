typedef double real;
#define REAL_EPSILON 0x1p-52
#define PROJECT hm_project_quickly

#include "algorithms/convex/projection_template.h"
