/// A hash table with linear probing, at most half full. A slot's low bits are a point's index plus
/// one, or 0 if it is free; its spare bits are more of the hash, which saves looking at the point.
#include "datasets/weld.h"

#include "common/memory.h"

#include <hullmark/vector.h>

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/// Slots are fetched this many points early, so that nothing waits for their cache misses.
enum { AHEAD = 32 };

/// A point's bits. Unlike its coordinates, they equal themselves even where they are NaN.
typedef struct {
    uint64_t bits[3];
} place;

static place place_of(hm_vec3 point) {
    point = hm_add(point, hm_vec3_of(0, 0, 0)); // Turns -0 into 0.
    place key;
    memcpy(&key, &point, sizeof key);
    return key;
}

static uint64_t hash(place key) {
    uint64_t mixed = 0;
    for (int axis = 0; axis < 3; axis++) {
        mixed ^= key.bits[axis];
        mixed = (mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15U;
    }
    return mixed;
}

static inline bool coincide(const hm_vec3 *a, const hm_vec3 *b) {
    if (memcmp(a, b, sizeof *a) == 0)
        return true;
    place first = place_of(*a), second = place_of(*b);
    return memcmp(&first, &second, sizeof first) == 0;
}

static bool make_table(hm_welder *table, size_t point_count) {
    table->bits = 1;
    while ((size_t)1 << table->bits < 2 * point_count)
        table->bits++;
    free(table->slots);
    table->slots = hm_with_huge_pages(calloc((size_t)1 << table->bits, sizeof *table->slots));
    return table->slots;
}

static inline uint64_t hash_and_fetch(const hm_welder *table, hm_vec3 point) {
    uint64_t hashed = hash(place_of(point));
    __builtin_prefetch(&table->slots[hashed >> (64 - table->bits)]);
    return hashed;
}

/// The hash of `points[i]`, for each i in turn. `coming` holds those of the next points.
static inline uint64_t hash_in_turn(const hm_welder *table, const hm_vec3 *points, size_t i,
                                    size_t count, uint64_t coming[AHEAD]) {
    for (size_t k = 0; i == 0 && k < MIN(count, AHEAD); k++)
        coming[k] = hash_and_fetch(table, points[k]);
    uint64_t hashed = coming[i % AHEAD];
    if (i + AHEAD < count)
        coming[i % AHEAD] = hash_and_fetch(table, points[i + AHEAD]);
    return hashed;
}

/// The index under which the point's place is entered. A new place is entered under `index`.
static inline uint32_t enter(hm_welder *table, const hm_vec3 *points, const hm_vec3 *point,
                             uint64_t hashed, size_t index) {
    uint32_t mask = UINT32_MAX >> (32 - table->bits), tag = (uint32_t)hashed & ~mask;
    for (size_t at = hashed >> (64 - table->bits);; at = (at + 1) & mask) {
        uint32_t slot = table->slots[at], entered = (slot & mask) - 1;
        if (slot == 0) {
            table->slots[at] = tag | (uint32_t)(index + 1);
            return (uint32_t)index;
        }
        if ((slot & ~mask) == tag && coincide(&points[entered], point))
            return entered;
    }
}

uint32_t *hm_first_occurrences(hm_points points) {
    hm_welder table = {0};
    if (!make_table(&table, points.count))
        return NULL;
    uint32_t *first = hm_with_huge_pages(calloc(points.count, sizeof *first));
    uint64_t coming[AHEAD];
    for (size_t i = 0; first && i < points.count; i++)
        first[i] = enter(&table, points.data, &points.data[i],
                         hash_in_turn(&table, points.data, i, points.count, coming), i);
    free(table.slots);
    return first;
}

bool hm_weld(hm_welder *welder, hm_vec3 *points, size_t batch_size, uint32_t *new_index) {
    uint64_t coming[AHEAD];
    size_t count = welder->count;
    if (!welder->slots || 2 * (count + batch_size) > (size_t)1 << welder->bits) {
        if (!make_table(welder, MAX(count + batch_size, welder->expected_count)))
            return false;
        for (size_t i = 0; i < count; i++)
            enter(welder, points, &points[i], hash_in_turn(welder, points, i, count, coming), i);
    }
    const hm_vec3 *batch = points + count;
    for (size_t i = 0; i < batch_size; i++) {
        new_index[i] = enter(welder, points, &batch[i],
                             hash_in_turn(welder, batch, i, batch_size, coming), count);
        if (new_index[i] == count)
            points[count++] = batch[i];
    }
    welder->count = count;
    return true;
}
