#ifdef __SIZEOF_FLOAT128__
typedef __float128 real;
#else
typedef long double real; // Quadruple on 64-bit ARM and RISC-V.
#endif
#define REAL_EPSILON 0x1p-112
#define PROJECT hm_project_precisely

#include "algorithms/convex/projection_template.h"
