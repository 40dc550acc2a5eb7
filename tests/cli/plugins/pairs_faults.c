/// Modules of `pairs` that are wrong on purpose, each in one way, and a few that only look it.
#include <hullmark/modules/pairs.h>
#include <hullmark/vector.h>

#include <stdlib.h>
#include <time.h>

typedef enum {
    NONE,
    BACKWARDS,
    MISSES_ONE,
    REPEATS_ONE,
    ADDS_ITSELF,
    SWAPS_PARTNERS,
    NOT_TOUCHING,
    IN_FLOAT,
    STALE,
    LATE,
    SCRIBBLES,
    SLOW,
} fault;

typedef struct {
    size_t frames;
    hm_vec3 last_seen; ///< The first box's corner.
    hm_pair_list first_answer;
} memory;

static bool before(double a, double b, fault flaw) {
    return flaw == NOT_TOUCHING ? a < b : flaw == IN_FLOAT ? (float)a <= (float)b : a <= b;
}

static bool meet(const hm_aabb *a, const hm_aabb *b, fault flaw) {
    for (int axis = 0; axis < 3; axis++)
        if (!before(hm_coordinate(a->min, axis), hm_coordinate(b->max, axis), flaw) ||
            !before(hm_coordinate(b->min, axis), hm_coordinate(a->max, axis), flaw))
            return false;
    return true;
}

static void find(const hm_aabb *boxes, size_t count, fault flaw, hm_pair_list *pairs) {
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = 0; b < a; b++)
            if (meet(&boxes[a], &boxes[b], flaw))
                hm_pair_list_add(pairs, flaw == BACKWARDS ? (hm_pair){a, b} : (hm_pair){b, a});
}

static hm_status prepare(hm_call *call, const hm_aabb *boxes, size_t count, void **state) {
    memory *kept = *state = calloc(1, sizeof *kept);
    if (!kept)
        return HM_NO_MEMORY;
    kept->last_seen = boxes->min;
    if (call->parameters[0] == STALE)
        find(boxes, count, NONE, &kept->first_answer);
    return HM_OK;
}

static hm_status query(hm_call *call, void *state, const hm_aabb *boxes, size_t count,
                       hm_pair_list *pairs) {
    memory *kept = state;
    fault flaw = (fault)call->parameters[0];
    call->work.nodes += hm_length(hm_sub(boxes->min, kept->last_seen)) > 0.051; // Counts jumps.
    kept->last_seen = boxes->min;
    call->work.box_tests += 7;

    find(boxes, flaw == STALE ? 0 : count, flaw, pairs);
    for (size_t i = 0; i < kept->first_answer.count; i++)
        hm_pair_list_add(pairs, kept->first_answer.pairs[i]);
    if (flaw == MISSES_ONE || (flaw == LATE && ++kept->frames == 1000))
        pairs->count--;
    if (flaw == REPEATS_ONE || flaw == ADDS_ITSELF)
        hm_pair_list_add(pairs, flaw == REPEATS_ONE ? pairs->pairs[0] : (hm_pair){0, 0});
    if (flaw == SWAPS_PARTNERS && pairs->count > 1) { // Which keeps the count, and every sum.
        hm_pair *first = pairs->pairs, *last = first + pairs->count - 1, kept_first = *first;
        first->a = last->a;
        last->a = kept_first.a;
    }
    if (flaw == SCRIBBLES)
        ((volatile hm_aabb *)boxes)->min.x = 0;
    if (flaw == SLOW)
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    return HM_OK;
}

static void release(void *state) {
    memory *kept = state;
    free(kept->first_answer.pairs);
    free(kept);
}

static const hm_parameter parameters[] = {
    {"fault", "what is wrong with it", NONE, .in_label = true,
     .choices = "none|backwards|misses-one|repeats-one|adds-itself|swaps-partners|not-touching|"
                "in-float|stale|late|scribbles|slow"},
    {0},
};

static const hm_pairs_module faulty = {
    .info = {HM_PAIRS_INFO, .name = "faulty", .summary = "wrong on purpose", .guarantee = HM_EXACT,
             .parameters = parameters},
    .coherent = true,
    .prepare = prepare,
    .query = query,
    .release = release,
};

static const hm_pairs_module forgetful = {
    .info = {HM_PAIRS_INFO, .name = "forgetful", .summary = "the same, but it may skip frames",
             .guarantee = HM_EXACT, .parameters = parameters},
    .prepare = prepare,
    .query = query,
    .release = release,
};

HM_PLUGIN(&faulty.info, &forgetful.info)
