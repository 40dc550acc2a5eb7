/// Numbers as binary files hold them, in either byte order and at any alignment.
#ifndef DATASETS_FORMATS_BINARY_H
#define DATASETS_FORMATS_BINARY_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    enum { HM_SIGNED, HM_UNSIGNED, HM_FLOATING } kind;
    uint8_t size; ///< 1, 2, 4 or 8 bytes; not 1 if it is floating.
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

/// IEEE 754's binary16, for which C11 has no type.
static inline double hm_half_float(uint64_t bits) {
    int exponent = (int)(bits >> 10 & 0x1F), fraction = (int)(bits & 0x3FF);
    double size = exponent == 0x1F ? (fraction ? NAN : INFINITY)
                  : exponent == 0  ? ldexp(fraction, -24)
                                   : ldexp(0x400 + fraction, exponent - 25);
    return bits & 0x8000 ? -size : size;
}

static inline double hm_load_scalar(const char *at, hm_scalar type, bool big_endian) {
    uint64_t bits = hm_load_bits(at, type.size, big_endian);
    if (type.kind == HM_UNSIGNED)
        return (double)bits;
    if (type.kind == HM_SIGNED) {
        uint64_t sign = (uint64_t)1 << (8 * type.size - 1);
        return (double)(int64_t)((bits ^ sign) - sign);
    }
    if (type.size == 2)
        return hm_half_float(bits);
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
