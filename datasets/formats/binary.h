/// Numbers as binary files hold them, in either byte order and at any alignment.
#ifndef DATASETS_FORMATS_BINARY_H
#define DATASETS_FORMATS_BINARY_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    enum { HM_SIGNED, HM_UNSIGNED, HM_FLOATING } kind;
    uint8_t size; ///< 1, 2, 4 or 8 bytes.
} hm_scalar;

static inline uint64_t hm_load_bits(const char *at, size_t size, bool big_endian) {
    // Copies of a constant size compile to single loads.
    uint64_t bits = 0;
    if (size == 8)
        memcpy(&bits, at, 8);
    else if (size == 4)
        memcpy(&bits, at, 4);
    else if (size == 2)
        memcpy(&bits, at, 2);
    else
        memcpy(&bits, at, 1);
    if (big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__))
        bits = __builtin_bswap64(bits);
    return big_endian ? bits >> (64 - 8 * size) : bits;
}

static inline double hm_load_scalar(const char *at, hm_scalar type, bool big_endian) {
    uint64_t bits = hm_load_bits(at, type.size, big_endian);
    if (type.kind == HM_UNSIGNED)
        return (double)bits;
    if (type.kind == HM_SIGNED) {
        uint64_t sign = (uint64_t)1 << (8 * type.size - 1);
        return (double)(int64_t)((bits ^ sign) - sign);
    }
    if (type.size == sizeof(float))
        return (union {
                   uint32_t bits;
                   float number;
               }){(uint32_t)bits}
            .number;
    return (union {
               uint64_t bits;
               double number;
           }){bits}
        .number;
}

#endif
