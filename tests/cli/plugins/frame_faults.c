/// Frame modules that each spoil a right answer in one way, and one that keeps its promise.
#include <hullmark/mesh.h>
#include <hullmark/modules/frame.h>

#include <stdlib.h>

typedef struct {
    hm_instances scene;
    hm_bvh *trees[2];
    const hm_pose *poses;
    size_t frames;
    hm_pair_list contacts;
} crowd;

static void release(void *state) {
    crowd *self = state;
    hm_bvh_free(self->trees[0]);
    hm_bvh_free(self->trees[1]);
    free(self->contacts.pairs);
    free(self);
}

static hm_status prepare(hm_call *call, const hm_instances *scene, void **state) {
    (void)call;
    crowd *self = *state = calloc(1, sizeof *self);
    if (!self)
        return HM_NO_MEMORY;
    self->scene = *scene;
    hm_status status = hm_bvh_create(&scene->models[0], &self->trees[0]);
    return status == HM_OK ? hm_bvh_create(&scene->models[1], &self->trees[1]) : status;
}

static hm_status update(hm_call *call, void *state, const hm_pose *poses) {
    (void)call;
    crowd *self = state;
    self->poses = poses;
    self->frames++;
    return HM_OK;
}

static hm_status list_all(hm_call *call, void *state, hm_pair_list *pairs) {
    (void)call;
    hm_status status = HM_OK;
    for (uint32_t b = 0; b < ((crowd *)state)->scene.object_count; b++)
        for (uint32_t a = 0; a < b && status == HM_OK; a++)
            status = hm_pair_list_add(pairs, (hm_pair){a, b});
    return status;
}

static hm_status keep_all(hm_call *call, void *state, hm_pair_list *pairs) {
    (void)call, (void)state, (void)pairs;
    return HM_OK;
}

static hm_status keep_touching(crowd *self, hm_pair_list *pairs, bool turned) {
    const uint32_t *model_of = self->scene.model_of;
    hm_status status = HM_OK;
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count && status == HM_OK; i++) {
        hm_pair pair = pairs->pairs[i];
        hm_pose pose = hm_pose_relative(&self->poses[pair.a], &self->poses[pair.b]);
        if (!turned)
            pose = (hm_pose){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, pose.translation};
        status = hm_bvh_collide(self->trees[model_of[pair.a]], self->trees[model_of[pair.b]], &pose,
                                HM_FIRST_CONTACT, NULL, &self->contacts, NULL);
        if (self->contacts.count > 0)
            pairs->pairs[kept++] = pair;
    }
    pairs->count = kept;
    return status;
}

#define MODULE(label, turned, ...)                                                                 \
    static hm_status label##_test(hm_call *call, void *state, hm_pair_list *list) {                \
        (void)call;                                                                                \
        hm_status status = keep_touching(state, list, turned);                                     \
        if (status == HM_OK && list->count > 1)                                                    \
            __VA_ARGS__;                                                                           \
        return status;                                                                             \
    }                                                                                              \
    static const hm_frame_module label = {                                                         \
        {HM_FRAME_INFO, .name = #label, .summary = "a test", .guarantee = HM_HEURISTIC},           \
        prepare,                                                                                   \
        update,                                                                                    \
        list_all,                                                                                  \
        keep_all,                                                                                  \
        label##_test,                                                                              \
        release};

MODULE(all_pairs, true, (void)0)
MODULE(unturned, false, (void)0)
MODULE(one_short, true, list->count--)
MODULE(one_short_once, true, list->count -= ((crowd *)state)->frames == 9)
MODULE(one_too_many, true, status = hm_pair_list_add(list, (hm_pair){0, 1}))
MODULE(twice, true, list->pairs[1] = list->pairs[0])
MODULE(backwards, true, list->pairs[0] = (hm_pair){list->pairs[0].b, list->pairs[0].a})
MODULE(stray_index, true, list->pairs[0].b = UINT32_MAX)

HM_PLUGIN(&all_pairs.info, &unturned.info, &one_short.info, &one_short_once.info,
          &one_too_many.info, &twice.info, &backwards.info, &stray_index.info)
