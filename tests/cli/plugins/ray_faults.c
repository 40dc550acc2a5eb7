/// Ray modules that each spoil a right answer in one way, and some that keep a weaker promise.
#include <hullmark/modules/ray.h>
#include <hullmark/vector.h>

static hm_status prepare(hm_call *call, const hm_body *body, void **state) {
    (void)call;
    *state = (void *)body;
    return HM_OK;
}

static void release(void *state) {
    (void)state;
}

static hm_hit first_hit(const hm_body *body, hm_ray ray) {
    hm_hit hit = {NAN};
    hm_naive_cast(body, &ray, &hit, NULL);
    return hit;
}

/// The hit after the first, as if the ray had slipped through.
static hm_hit second_hit(const hm_body *body, hm_ray ray) {
    double skipped = first_hit(body, ray).t + 1e-3;
    if (skipped == INFINITY)
        return (hm_hit){INFINITY};
    hm_hit hit =
        first_hit(body, (hm_ray){hm_add_scaled(ray.origin, ray.direction, skipped), ray.direction});
    return (hm_hit){skipped + hit.t, hit.triangle};
}

static hm_hit nudged(const hm_body *body, hm_ray ray, double lift) {
    ray.origin.z += lift;
    return first_hit(body, ray);
}

#define MODULE(symbol, text, answer, ...)                                                          \
    static hm_status query_##symbol(hm_call *call, void *body, const hm_ray *ray, hm_hit *out) {   \
        (void)call;                                                                                \
        hm_hit hit = first_hit(body, *ray);                                                        \
        (void)hit;                                                                                 \
        *out = answer;                                                                             \
        return HM_OK;                                                                              \
    }                                                                                              \
    static const hm_ray_module symbol = {                                                          \
        {HM_RAY_INFO, .name = text, .summary = "a test", __VA_ARGS__},                             \
        prepare,                                                                                   \
        query_##symbol,                                                                            \
        release}

#define EXACT .guarantee = HM_EXACT
#define PEER .library = "none", .tolerance = 1e-5

MODULE(right, "right", hit, EXACT);
MODULE(mute, "mute", *out, EXACT);
MODULE(blind, "blind", (hm_hit){INFINITY}, EXACT);
MODULE(late, "late", ((hm_hit){hit.t * (1 + 1e-7), hit.triangle}), EXACT);
MODULE(unscaled, "unscaled", ((hm_hit){hit.t * hm_length(ray->direction), hit.triangle}), EXACT);
MODULE(misnamed, "misnamed", ((hm_hit){hit.t, 0}), EXACT);
MODULE(unheard_of, "unheard-of", ((hm_hit){hit.t, 99}), EXACT);
MODULE(leaky, "leaky", second_hit(body, *ray), EXACT);
MODULE(high, "high", nudged(body, *ray, 1e-12), EXACT);
MODULE(low, "low", nudged(body, *ray, -1e-12), EXACT);
MODULE(any_hit, "any-hit", second_hit(body, *ray), .guarantee = HM_HEURISTIC);
MODULE(high_peer, "high-peer", nudged(body, *ray, 1e-7), PEER);
MODULE(low_peer, "low-peer", nudged(body, *ray, -1e-7), PEER);
MODULE(leaky_peer, "leaky-peer", second_hit(body, *ray), PEER);
MODULE(blind_peer, "blind-peer", (hm_hit){INFINITY}, PEER);

HM_PLUGIN(&right.info, &mute.info, &blind.info, &late.info, &unscaled.info, &misnamed.info,
          &unheard_of.info, &leaky.info, &high.info, &low.info, &any_hit.info, &high_peer.info,
          &low_peer.info, &leaky_peer.info, &blind_peer.info)
