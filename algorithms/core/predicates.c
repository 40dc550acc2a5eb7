/// A floating-point filter (Shewchuk 1997), backed by a fixed-point accumulator wide enough for
/// any product of three doubles (after Kulisch), so that neither overflow nor underflow matters.
#include "algorithms/core/predicates.h"

#include <hullmark/vector.h>

#include <float.h>
#include <string.h>

__extension__ typedef unsigned __int128 uint128;

/// sign * mantissa * 2^exponent, with the exponent counted up from the smallest double's.
typedef struct {
    uint64_t mantissa;
    unsigned exponent;
    bool negative;
} factor;

static factor decompose(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    unsigned biased = (unsigned)(bits >> 52) & 0x7FF;
    uint64_t fraction = bits & ((UINT64_C(1) << 52) - 1);
    if (biased == 0)
        return (factor){fraction, 0, bits >> 63};
    return (factor){fraction | UINT64_C(1) << 52, biased - 1, bits >> 63};
}

enum { PRODUCT_DIGITS = 6, DIGITS = 3 * 2046 / 32 + PRODUCT_DIGITS, MOST_TERMS = 24 };

/// A product of three doubles, as 32-bit digits from position `place` up.
typedef struct {
    uint32_t digits[PRODUCT_DIGITS];
    unsigned place;
    bool negative;
} term;

typedef struct {
    term terms[MOST_TERMS];
    int count;
} exact_sum;

static void add_product(exact_sum *sum, double x, double y, double z, bool subtract) {
    if (x == 0 || y == 0 || z == 0)
        return;
    factor a = decompose(x), b = decompose(y), c = decompose(z);
    unsigned exponent = a.exponent + b.exponent + c.exponent, shift = exponent % 32;
    // A mantissa has 11 bits to spare, so the three of them absorb the shift.
    uint128 pair = (uint128)(a.mantissa << (shift / 3)) * (b.mantissa << ((shift + 1) / 3));
    uint64_t third = c.mantissa << ((shift + 2) / 3);
    uint128 low = (uint128)(uint64_t)pair * third, high = (pair >> 64) * third + (low >> 64);
    sum->terms[sum->count++] = (term){
        {(uint32_t)low, (uint32_t)(low >> 32), (uint32_t)high, (uint32_t)(high >> 32),
         (uint32_t)(high >> 64), (uint32_t)(high >> 96)},
        exponent / 32,
        a.negative ^ b.negative ^ c.negative ^ subtract,
    };
}

static void add_determinant(exact_sum *sum, hm_vec3 a, hm_vec3 b, hm_vec3 c, bool subtract) {
    add_product(sum, a.x, b.y, c.z, subtract);
    add_product(sum, a.y, b.z, c.x, subtract);
    add_product(sum, a.z, b.x, c.y, subtract);
    add_product(sum, a.x, b.z, c.y, !subtract);
    add_product(sum, a.y, b.x, c.z, !subtract);
    add_product(sum, a.z, b.y, c.x, !subtract);
}

static int sign_of(const exact_sum *sum) {
    unsigned first = DIGITS, end = 0;
    for (const term *t = sum->terms; t < sum->terms + sum->count; t++) {
        first = t->place < first ? t->place : first;
        end = t->place + PRODUCT_DIGITS > end ? t->place + PRODUCT_DIGITS : end;
    }
    if (first >= end)
        return 0;
    int64_t digits[DIGITS];
    memset(digits + first, 0, (end - first) * sizeof *digits);
    for (const term *t = sum->terms; t < sum->terms + sum->count; t++)
        for (unsigned i = 0; i < PRODUCT_DIGITS; i++)
            digits[t->place + i] += t->negative ? -(int64_t)t->digits[i] : t->digits[i];

    int64_t carry = 0;
    bool nonzero = false;
    for (unsigned i = first; i < end; i++) {
        carry += digits[i];
        nonzero |= (uint32_t)carry != 0;
        carry >>= 32;
    }
    return carry < 0 ? -1 : carry > 0 || nonzero;
}

/// Whether `difference` is to - from with no rounding, by Knuth's two-sum.
static bool is_exact(hm_vec3 difference, hm_vec3 to, hm_vec3 from) {
    hm_vec3 from_part = hm_sub(to, difference), to_part = hm_add(difference, from_part);
    return hm_equal(hm_sub(to, to_part), hm_sub(from, from_part));
}

int hm_orientation(hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 d) {
    hm_vec3 u = hm_sub(b, a), v = hm_sub(c, a), w = hm_sub(d, a);
    hm_vec3 u_size = hm_abs(u), v_size = hm_abs(v), w_size = hm_abs(w);

    // DBL_MIN stands for whatever underflow loses; an overflow makes the comparison false.
    hm_vec3 minors = {u_size.y * v_size.z + u_size.z * v_size.y + DBL_MIN,
                      u_size.z * v_size.x + u_size.x * v_size.z + DBL_MIN,
                      u_size.x * v_size.y + u_size.y * v_size.x + DBL_MIN};
    double determinant = hm_dot(hm_cross(u, v), w);
    if (fabs(determinant) * 0x1p49 > hm_dot(minors, w_size) + DBL_MIN * 0x1p49)
        return determinant > 0 ? 1 : -1;

    // Machined parts are full of points that share a coordinate.
    hm_vec3 spread = hm_add(hm_add(u_size, v_size), w_size);
    if (spread.x == 0 || spread.y == 0 || spread.z == 0)
        return 0;

    exact_sum sum;
    sum.count = 0;
    if (is_exact(u, b, a) && is_exact(v, c, a) && is_exact(w, d, a)) {
        add_determinant(&sum, u, v, w, false);
    } else {
        add_determinant(&sum, b, c, d, false);
        add_determinant(&sum, a, c, d, true);
        add_determinant(&sum, a, b, d, false);
        add_determinant(&sum, a, b, c, true);
    }
    return sign_of(&sum);
}
