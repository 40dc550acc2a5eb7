/// Sweep and prune along one axis (Baraff 1992), within columns that cut space across it. A single
/// sweep tests each box against all that share its slice of the world; columns keep that to a few.
/// A column that is still crowded is laid out afresh, as a scene of its own.
#include "algorithms/core/pair_list.h"
#include "algorithms/core/work.h"
#include "algorithms/pairs/sweep_prune/deal_kernel.h"
#include "algorithms/pairs/sweep_prune/sweep_kernel.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_TEAMS = 64,
    LEAST_FOR_A_TEAM = 4096, // Boxes.
    MOST_COPIES = 3,         // Entries for each box.
    CROWDED = 64,            // Tests for each entry.
    MOST_DEPTH = 6,
};

/// Memory that only ever grows, and keeps nothing when it does.
typedef struct {
    void *data;
    size_t size;
} room;

/// What one thread works with.
typedef struct {
    room table, sweep;
    hm_pair_list pairs;
    uint64_t tests;
    hm_status status;
} team;

struct hm_sweep_prune {
    room entries;
    team teams[MOST_TEAMS];
};

typedef struct {
    hm_sweep_prune *memory;
    hm_box_set set;
    hm_layout layout;
    size_t team_count, entry_count;
    int depth;
} scene;

static void *fit_room(room *memory, size_t size) {
    if (size > memory->size) {
        free(memory->data);
        size = (size + size / 8 + 63) / 64 * 64;
        memory->data = aligned_alloc(64, size);
        memory->size = memory->data ? size : 0;
    }
    return memory->data;
}

static hm_status for_each_team(scene *s, hm_status (*act)(const scene *s, size_t index)) {
    if (s->team_count == 1)
        return act(s, 0);
#pragma omp parallel for schedule(static) num_threads(s->team_count)
    for (size_t i = 0; i < s->team_count; i++)
        s->memory->teams[i].status = act(s, i);
    for (size_t i = 0; i < s->team_count; i++)
        if (s->memory->teams[i].status != HM_OK)
            return s->memory->teams[i].status;
    return HM_OK;
}

static size_t share_of(const scene *s, size_t all, size_t index) {
    return all * index / s->team_count;
}

static hm_status count_share(const scene *s, size_t index) {
    uint32_t *table =
        fit_room(&s->memory->teams[index].table, hm_table_size(&s->layout) * sizeof *table);
    if (!table)
        return HM_NO_MEMORY;
    return HM_DISPATCH(hm_count_entries)(&s->layout, s->set, share_of(s, s->set.count, index),
                                         share_of(s, s->set.count, index + 1), table)
               ? HM_OK
               : HM_INVALID;
}

/// Turns the counts into places: column by column, and within one, team by team.
static void assign_places(scene *s) {
    s->entry_count = 0;
    for (size_t column = 0, size = hm_table_size(&s->layout); column < size; column++) {
        for (size_t i = 0; i < s->team_count; i++) {
            uint32_t *table = s->memory->teams[i].table.data, count = table[column];
            table[column] = (uint32_t)s->entry_count;
            s->entry_count += count;
        }
    }
}

static hm_status place_share(const scene *s, size_t index) {
    HM_DISPATCH(hm_place_entries)
    (&s->layout, s->set, share_of(s, s->set.count, index), share_of(s, s->set.count, index + 1),
     s->memory->teams[index].table.data, s->memory->entries.data);
    return HM_OK;
}

static hm_status deal_boxes(scene *s) {
    for (s->layout = hm_layout_for(s->set);; hm_layout_coarsen(&s->layout)) {
        hm_status status = for_each_team(s, count_share);
        if (status != HM_OK)
            return status;
        assign_places(s);
        if (s->entry_count <= MOST_COPIES * s->set.count)
            break;
    }
    return fit_room(&s->memory->entries, s->entry_count * sizeof(hm_entry))
               ? for_each_team(s, place_share)
               : HM_NO_MEMORY;
}

static hm_status prune(scene *s);

static hm_status prune_afresh(const scene *outer, const hm_sweep *column, team *own) {
    hm_sweep_prune *memory;
    hm_status status = hm_sweep_prune_create(&memory);
    if (status != HM_OK)
        return status;
    team *inner = memory->teams;
    inner->pairs = own->pairs;
    status = prune(&(scene){memory,
                            {outer->set.boxes, column->tags, column->count},
                            .team_count = 1,
                            .depth = outer->depth + 1});
    own->pairs = inner->pairs;
    own->tests += inner->tests;
    inner->pairs = (hm_pair_list){0};
    hm_sweep_prune_free(memory);
    return status;
}

static hm_status sweep_column(const scene *s, const hm_entry *entries, size_t count, team *own) {
    size_t length = count + HM_SWEEP_PADDING;
    float *floats = fit_room(&own->sweep, HM_SWEEP_ARRAYS * length * sizeof *floats);
    if (!floats)
        return HM_NO_MEMORY;
    uint32_t *words = (uint32_t *)(floats + 6 * length);
    hm_sweep sweep = {count,
                      {floats, floats + length, floats + 2 * length},
                      {floats + 3 * length, floats + 4 * length, floats + 5 * length},
                      words,
                      words + length,
                      words + 2 * length,
                      words + 3 * length};
    uint64_t tests = HM_DISPATCH(hm_sort_column)(entries, s->layout.axes[0], &sweep);
    if (tests > CROWDED * count && count < s->set.count / 4 * 3 && s->depth < MOST_DEPTH)
        return prune_afresh(s, &sweep, own);
    own->tests += tests;
    return HM_DISPATCH(hm_sweep_column)(&sweep, s->set.boxes, &own->pairs);
}

/// A team takes the columns that begin in its share of the entries.
static hm_status sweep_share(const scene *s, size_t index) {
    const uint32_t *ends = s->memory->teams[s->team_count - 1].table.data;
    const hm_entry *entries = s->memory->entries.data;
    size_t from = share_of(s, s->entry_count, index), to = share_of(s, s->entry_count, index + 1);
    hm_status status = HM_OK;
    for (size_t begin = 0; status == HM_OK && begin < to; begin = *ends++)
        if (begin >= from && *ends > begin + 1)
            status = sweep_column(s, entries + begin, *ends - begin, &s->memory->teams[index]);
    return status;
}

/// Adds to each team's pairs and tests.
static hm_status prune(scene *s) {
    hm_status status = deal_boxes(s);
    return status == HM_OK ? for_each_team(s, sweep_share) : status;
}

static hm_status append(hm_pair_list *list, const hm_pair_list *more) {
    hm_status status = hm_pair_list_reserve(list, more->count);
    if (status == HM_OK && more->count > 0) {
        memcpy(list->pairs + list->count, more->pairs, more->count * sizeof *more->pairs);
        list->count += more->count;
    }
    return status;
}

hm_status hm_sweep_prune_find(hm_sweep_prune *pruner, const hm_aabb *boxes, size_t count,
                              hm_pair_list *pairs, hm_work *work) {
    pairs->count = 0;
    if (count == 0 || !boxes || count > HM_MOST_BOXES)
        return count == 0 ? HM_OK : HM_INVALID;
    size_t team_count = count / LEAST_FOR_A_TEAM, threads = (size_t)omp_get_max_threads();
    team_count = team_count < threads ? team_count : threads;
    team_count = team_count < 1 ? 1 : team_count < MOST_TEAMS ? team_count : MOST_TEAMS;

    team *teams = pruner->teams;
    teams[0].pairs = *pairs;
    for (size_t i = 0; i < team_count; i++)
        teams[i].pairs.count = teams[i].tests = 0;
    hm_status status = prune(&(scene){pruner, {boxes, NULL, count}, .team_count = team_count});
    *pairs = teams[0].pairs;
    teams[0].pairs = (hm_pair_list){0};
    for (size_t i = 0; status == HM_OK && i < team_count; i++) {
        HM_COUNT_WORK(work, box_tests, teams[i].tests);
        status = append(pairs, &teams[i].pairs);
    }
    return status;
}

hm_status hm_sweep_prune_create(hm_sweep_prune **pruner) {
    *pruner = calloc(1, sizeof **pruner);
    return *pruner ? HM_OK : HM_NO_MEMORY;
}

void hm_sweep_prune_free(hm_sweep_prune *pruner) {
    for (int i = 0; pruner && i < MOST_TEAMS; i++) {
        free(pruner->teams[i].table.data);
        free(pruner->teams[i].sweep.data);
        free(pruner->teams[i].pairs.pairs);
    }
    if (pruner)
        free(pruner->entries.data);
    free(pruner);
}
