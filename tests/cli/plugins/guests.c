/// Modules as users and peers would write them.
#include "fit_module.h"

#include <omp.h>
#include <time.h>

static const hm_parameter parameters[] = {{"steps", "what to report", 3, 1, 9, .whole = true}, {0}};

/// Reports what it was given as work.
FIT(probe, .info.parameters = parameters, .info.summary = "a box that tells on its worker") {
    call->work.iterations += (uint64_t)call->parameters[0];
    call->work.nodes += (uint64_t)omp_get_max_threads();
    call->work.box_tests += (uint64_t)hm_isa_current() + 1;
    return aabb(body, shape);
}

FIT(quadratic, .info.size_limit = 100) {
    return aabb(body, shape);
}

FIT(slow) {
    nanosleep(&(struct timespec){.tv_nsec = 250000000}, NULL);
    return aabb(body, shape);
}

// All three are out by 1e-6. Only a peer may set its own tolerance.

FIT(coarse_peer, .info.library = "Coarse 1.0", .info.tolerance = 1e-5) {
    return grown_aabb(body, shape, 1e-6);
}

FIT(faulty_peer, .info.library = "Faulty 2.0", .info.tolerance = 1e-8) {
    return grown_aabb(body, shape, 1e-6);
}

FIT(lenient, .info.tolerance = 1e-5) {
    return grown_aabb(body, shape, 1e-6);
}

HM_PLUGIN(&probe.info, &quadratic.info, &slow.info, &coarse_peer.info, &faulty_peer.info,
          &lenient.info)
