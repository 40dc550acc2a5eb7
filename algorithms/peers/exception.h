/// No exception may leave an adapter.
#ifndef ALGORITHMS_PEERS_EXCEPTION_H
#define ALGORITHMS_PEERS_EXCEPTION_H

#include <hullmark/module.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <new>

/// In a handler: the status for what was thrown.
inline hm_status explain_exception(hm_call *call) try { throw; } catch (const std::bad_alloc &) {
    return HM_NO_MEMORY;
} catch (const std::exception &error) {
    std::snprintf(call->message, sizeof call->message, "%s", error.what());
    std::ranges::replace(call->message, '\n', ' ');
    return HM_GAVE_UP;
}

#endif
