/// Bullet's dynamic tree of padded boxes, in double precision. It keeps the pairs of padded boxes
/// from frame to frame, so each frame filters them down to those that do overlap.
#include "broad_phase.h"

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>

#include <vector>

namespace {

enum { PREDICTION };

const hm_parameter parameters[] = {
    {"prediction", "how many of its half sides a box is padded by, in the way that it is going", 1,
     0, 100},
    {},
};

btVector3 vector_of(hm_vec3 v) {
    return {v.x, v.y, v.z};
}

struct scene {
    btDbvtBroadphase tree;
    std::vector<btBroadphaseProxy *> proxies;

    scene(const double *values, box_span boxes) {
        gDbvtMargin = 0; // Beside prediction, its 0.05 gains nothing, and suits only one unit.
        tree.setVelocityPrediction(values[PREDICTION]);
        for (const auto &[min, max] : boxes)
            proxies.push_back(tree.createProxy(
                // NOLINTNEXTLINE(performance-no-int-to-ptr): Bullet keeps our index in a pointer.
                vector_of(min), vector_of(max), 0, reinterpret_cast<void *>(proxies.size()),
                btBroadphaseProxy::DefaultFilter, btBroadphaseProxy::AllFilter, nullptr));
        tree.optimize();
    }

    /// destroyProxy() would search all the pairs for each one.
    ~scene() {
        for (btBroadphaseProxy *proxy : proxies)
            btAlignedFree(proxy);
    }

    void find(box_span boxes, hm_pair_list *pairs) {
        for (size_t i = 0; i < boxes.size(); i++) {
            btVector3 min = vector_of(boxes[i].min), max = vector_of(boxes[i].max);
            if (min != proxies[i]->m_aabbMin || max != proxies[i]->m_aabbMax) // Else it may sleep.
                tree.setAabb(proxies[i], min, max, nullptr);
        }
        tree.calculateOverlappingPairs(nullptr);
        const btBroadphasePairArray &near = tree.m_paircache->getOverlappingPairArray();
        for (int i = 0; i < near.size(); i++) {
            const btBroadphaseProxy *a = near[i].m_pProxy0, *b = near[i].m_pProxy1;
            if (Intersect(btDbvtAabbMm::FromMM(a->m_aabbMin, a->m_aabbMax),
                          btDbvtAabbMm::FromMM(b->m_aabbMin, b->m_aabbMax)))
                add_pair(pairs, reinterpret_cast<size_t>(a->m_clientObject),
                         reinterpret_cast<size_t>(b->m_clientObject));
        }
    }
};

} // namespace

extern "C" const hm_pairs_module hm_pairs_bullet = {
    .info = {HM_PAIRS_INFO, .name = "bullet",
             .summary = "Bullet's dynamic tree, with velocity prediction",
             .citation = "Coumans 2015", .guarantee = HM_EXACT, .parameters = parameters,
             .library = "Bullet " PEER_VERSION, .counterpart = "sweep-prune"},
    .coherent = true,
    .prepare = prepare_scene<scene>,
    .query = query_scene<scene>,
    .release = release_scene<scene>,
};
