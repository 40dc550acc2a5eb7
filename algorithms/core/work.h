#ifndef ALGORITHMS_CORE_WORK_H
#define ALGORITHMS_CORE_WORK_H

#include <hullmark/core.h>

/// Adds to one of the counts, if the caller wants them.
#define HM_COUNT_WORK(work, field, amount) ((work) ? (void)((work)->field += (amount)) : (void)0)

#endif
