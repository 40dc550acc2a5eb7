/// Hashes of content, by xxHash.
#ifndef HARNESS_MEASURE_HASH_H
#define HARNESS_MEASURE_HASH_H

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

typedef struct {
    char text[17];
} hm_hash_text;

/// Continues a hash, which starts at 0, over more bytes.
static inline uint64_t hm_hash(uint64_t hash, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, hash);
}

static inline hm_hash_text hm_hash_key(uint64_t hash) {
    hm_hash_text key;
    snprintf(key.text, sizeof key.text, "%016" PRIx64, hash);
    return key;
}

#endif
