#include "datasets/weld.h"

#include <hullmark/vector.h>

#include <stdlib.h>
#include <string.h>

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

static bool is_at(hm_vec3 point, place key) {
    place own = place_of(point);
    return memcmp(&own, &key, sizeof key) == 0;
}

uint32_t *hm_first_occurrences(hm_points points) {
    int bits = 1;
    while ((size_t)1 << bits < 2 * points.count)
        bits++;
    size_t slot_count = (size_t)1 << bits;
    uint32_t *slots = calloc(slot_count, sizeof *slots); // An index plus one, or 0 if free.
    uint32_t *first = slots ? calloc(points.count, sizeof *first) : NULL;
    for (uint32_t i = 0; first && i < points.count; i++) {
        place key = place_of(points.data[i]);
        size_t slot = hash(key) >> (64 - bits);
        while (slots[slot] && !is_at(points.data[slots[slot] - 1], key))
            slot = (slot + 1) & (slot_count - 1);
        if (!slots[slot])
            slots[slot] = i + 1;
        first[i] = slots[slot] - 1;
    }
    free(slots);
    return first;
}
