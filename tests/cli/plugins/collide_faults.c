/// Collide modules that each spoil a right answer in one way.
#include <hullmark/modules/collide.h>
#include <hullmark/vector.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    hm_body a, b;
    hm_vec3 *copies[2];
    unsigned queries; ///< Counts from 1, those that warm up included.
} meshes;

static void release(void *state) {
    meshes *pair = state;
    free(pair->copies[0]);
    free(pair->copies[1]);
    free(pair);
}

static hm_status prepare(hm_call *call, const hm_body *a, const hm_body *b, void **state) {
    (void)call;
    meshes *pair = malloc(sizeof *pair);
    if (!pair)
        return HM_NO_MEMORY;
    *pair = (meshes){
        *a,
        *b,
        {calloc(a->points.count, sizeof(hm_vec3)), calloc(b->points.count, sizeof(hm_vec3))}};
    if (!pair->copies[0] || !pair->copies[1]) {
        release(pair);
        return HM_NO_MEMORY;
    }
    pair->a.points.data =
        memcpy(pair->copies[0], a->points.data, a->points.count * sizeof(hm_vec3));
    pair->b.points.data =
        memcpy(pair->copies[1], b->points.data, b->points.count * sizeof(hm_vec3));
    *state = pair;
    return HM_OK;
}

static hm_status follow(hm_call *call, void *state, hm_points a, hm_points b) {
    (void)call;
    meshes *pair = state;
    pair->a.points = a;
    pair->b.points = b;
    return HM_OK;
}

static hm_status follow_only_a(hm_call *call, void *state, hm_points a, hm_points b) {
    (void)b;
    return follow(call, state, a, ((meshes *)state)->b.points);
}

/// Answers rightly for B lifted by `lift`, then spoils the list `found` by the statement.
#define QUERY(name, lift, asked, statement)                                                        \
    static hm_status name(hm_call *call, void *state, const hm_pose *pose,                         \
                          hm_contacts_wanted wanted, hm_pair_list *found) {                        \
        meshes *pair = state;                                                                      \
        hm_pose lifted = *pose;                                                                    \
        lifted.translation.z += (lift);                                                            \
        pair->queries++;                                                                           \
        (void)wanted;                                                                              \
        hm_status status =                                                                         \
            hm_naive_collide(&pair->a, &pair->b, &lifted, asked, found, &call->work);              \
        statement;                                                                                 \
        return status;                                                                             \
    }

QUERY(answer, 0, wanted, (void)0)
QUERY(say_no, 0, wanted, found->count = 0)
QUERY(say_yes, 0, wanted, if (!found->count) hm_pair_list_add(found, (hm_pair){0}))
QUERY(drop_one, 0, wanted, found->count -= found->count > 1)
QUERY(repeat_one, 0, wanted, if (found->count) hm_pair_list_add(found, found->pairs[0]))
QUERY(stray, 0, wanted, if (found->count) found->pairs[0].b = (uint32_t)pair->b.triangle_count)
QUERY(miss_late, 0, wanted, found->count *= pair->queries < 900)
QUERY(list_first, 0, HM_FIRST_CONTACT, (void)0)
QUERY(list_all, 0, HM_ALL_CONTACTS, (void)0)
QUERY(lift_a_hair, 1e-13, wanted, (void)0)
QUERY(sink_a_hair, -1e-13, wanted, (void)0)
QUERY(sink_far, -1e-3, wanted, (void)0)
QUERY(lift_far, 1e-3, wanted, (void)0)

#define COLLIDE(symbol, deforming, answering, peer)                                                \
    static const hm_collide_module symbol = {                                                      \
        .info = {HM_COLLIDE_INFO, .name = #symbol, .summary = #symbol, .library = (peer)},         \
        .prepare = prepare,                                                                        \
        .deform = (deforming),                                                                     \
        .query = (answering),                                                                      \
        .release = release}

COLLIDE(rigid, NULL, answer, NULL);
COLLIDE(half_bent, follow_only_a, answer, NULL);
COLLIDE(never, follow, say_no, NULL);
COLLIDE(always, follow, say_yes, NULL);
COLLIDE(one_short, follow, drop_one, NULL);
COLLIDE(twice, follow, repeat_one, NULL);
COLLIDE(no_such_pair, follow, stray, NULL);
COLLIDE(tires, follow, miss_late, NULL);
COLLIDE(only_first, follow, list_first, NULL);
COLLIDE(always_all, follow, list_all, NULL);
COLLIDE(a_hair_high, follow, lift_a_hair, NULL);
COLLIDE(a_hair_low, follow, sink_a_hair, NULL);
COLLIDE(peer_a_hair_high, follow, lift_a_hair, "a library");
COLLIDE(peer_a_hair_low, follow, sink_a_hair, "a library");
COLLIDE(peer_far_high, follow, lift_far, "a library");
COLLIDE(peer_far_low, follow, sink_far, "a library");

HM_PLUGIN(&rigid.info, &half_bent.info, &never.info, &always.info, &one_short.info, &twice.info,
          &no_such_pair.info, &tires.info, &only_first.info, &always_all.info, &a_hair_high.info,
          &a_hair_low.info, &peer_a_hair_high.info, &peer_a_hair_low.info, &peer_far_high.info,
          &peer_far_low.info)
