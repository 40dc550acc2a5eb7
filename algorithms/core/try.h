#ifndef ALGORITHMS_CORE_TRY_H
#define ALGORITHMS_CORE_TRY_H

#include <hullmark/core.h>

/// Returns the call's status unless it is HM_OK. For functions whose caller owns all that they use.
#define HM_ENSURE(call)                                                                            \
    do {                                                                                           \
        hm_status ensured = (call);                                                                \
        if (ensured != HM_OK)                                                                      \
            return ensured;                                                                        \
    } while (0)

#endif
