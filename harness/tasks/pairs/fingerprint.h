/// A frame's pairs in a few bytes, whatever their order, so that no frame's list need be kept. Two
/// lists that differ get the same fingerprint by a chance of 2⁻⁶⁴.
#ifndef HARNESS_TASKS_PAIRS_FINGERPRINT_H
#define HARNESS_TASKS_PAIRS_FINGERPRINT_H

#include <hullmark/core.h>

typedef struct {
    uint64_t count;
    uint64_t keys; ///< Their sum, which gives away a single pair that is missing or added.
    uint64_t hashes;
} hm_fingerprint;

typedef struct {
    uint64_t frame; ///< Counting those that warm up.
    hm_fingerprint pairs;
} hm_frame_answer;

/// SplitMix64: one to one, and each bit in changes half the bits out.
static inline uint64_t hm_scramble(uint64_t bits) {
    bits += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

static inline void hm_fingerprint_add(hm_fingerprint *print, hm_pair pair) {
    uint64_t key =
        pair.a < pair.b ? (uint64_t)pair.a << 32 | pair.b : (uint64_t)pair.b << 32 | pair.a;
    print->count++;
    print->keys += key;
    print->hashes += hm_scramble(key);
}

/// Whether `more` is `fewer` and one other pair, and which.
static inline bool hm_fingerprint_has_one_more(hm_fingerprint more, hm_fingerprint fewer,
                                               hm_pair *pair) {
    uint64_t key = more.keys - fewer.keys;
    *pair = (hm_pair){(uint32_t)(key >> 32), (uint32_t)key};
    return more.count == fewer.count + 1 && more.hashes - fewer.hashes == hm_scramble(key);
}

#endif
