/// Three stages, each for what the one before cannot decide: a floating-point filter (Shewchuk
/// 1997); 64-bit fixed point; and an accumulator wide enough for any product of three doubles
/// (after Kulisch), to which neither overflow nor underflow matters.
#include "algorithms/core/predicates.h"

#include <hullmark/vector.h>

#include <float.h>
#include <string.h>

__extension__ typedef __int128 int128;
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

static double power_of_two(int exponent) {
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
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

_Static_assert(LDBL_MANT_DIG >= 64 && LDBL_MAX_EXP >= 16384, "long double is too narrow");

static long double total_of(const exact_sum *sum) {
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

    // Digits of either sign, each at most half the base, cannot cancel the ones above them.
    int64_t carry = 0;
    long double total = 0;
    for (unsigned i = first; i < end; i++) {
        carry += digits[i];
        int32_t digit = (int32_t)carry;
        total = (total + digit) * 0x1p-32L;
        carry = (carry - digit) >> 32;
    }
    return ldexpl(total + carry, 32 * (int)end - 3 * 1074);
}

static long double exact_height(hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 d) {
    exact_sum sum;
    sum.count = 0;
    add_determinant(&sum, b, c, d, false);
    add_determinant(&sum, a, c, d, true);
    add_determinant(&sum, a, b, d, false);
    add_determinant(&sum, a, b, c, true);
    return total_of(&sum);
}

static long double exact_flux(hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 direction) {
    exact_sum sum;
    sum.count = 0;
    add_determinant(&sum, a, b, direction, false);
    add_determinant(&sum, b, c, direction, false);
    add_determinant(&sum, c, a, direction, false);
    return total_of(&sum);
}

/// b - a, c - a and d - a as integers below 2^62, in a unit that is a power of two. That fails only
/// if one of the four has digits far below the others'.
static bool to_fixed_point(double a, double b, double c, double d, int64_t differences[3]) {
    const double values[4] = {a, b, c, d};
    unsigned exponent = decompose(fabs(a) + fabs(b) + fabs(c) + fabs(d)).exponent;
    if (exponent < 100 || exponent > 1900)
        return false;
    double unit = power_of_two((int)exponent - 1082), per_unit = power_of_two(1082 - (int)exponent);
    int64_t whole[4];
    bool exact = true;
    for (int i = 0; i < 4; i++) {
        whole[i] = (int64_t)(values[i] * per_unit);
        exact &= (double)whole[i] * unit == values[i];
    }
    for (int i = 0; i < 3; i++)
        differences[i] = whole[i + 1] - whole[0];
    return exact;
}

static int fixed_point_sign(const int64_t x[3], const int64_t y[3], const int64_t z[3]) {
    int128 high = 0, low = 0; // The sum is high * 2^63 + low.
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        int128 minor = (int128)y[j] * z[k] - (int128)y[k] * z[j];
        high += (int128)x[i] * (int64_t)(minor >> 63);
        low += (int128)x[i] * (int64_t)(minor & INT64_MAX);
    }
    high += low >> 63;
    return high < 0 ? -1 : high > 0 || (low & INT64_MAX) != 0;
}

static int exact_orientation(hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 d) {
    int64_t x[3], y[3], z[3];
    if (to_fixed_point(a.x, b.x, c.x, d.x, x) && to_fixed_point(a.y, b.y, c.y, d.y, y) &&
        to_fixed_point(a.z, b.z, c.z, d.z, z))
        return fixed_point_sign(x, y, z);
    long double height = exact_height(a, b, c, d);
    return (height > 0) - (height < 0);
}

int hm_orientation(hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 d) {
    hm_vec3 u = hm_sub(b, a), v = hm_sub(c, a), w = hm_sub(d, a);
    hm_vec3 u_size = hm_abs(u), v_size = hm_abs(v), w_size = hm_abs(w);
    hm_vec3 spread = hm_add(hm_add(u_size, v_size), w_size);
    if (spread.x == 0 || spread.y == 0 || spread.z == 0)
        return 0; // Machined parts are full of points that share a coordinate.

    // DBL_MIN stands for whatever underflow loses; an overflow makes the comparison false.
    hm_vec3 minors = {u_size.y * v_size.z + u_size.z * v_size.y + DBL_MIN,
                      u_size.z * v_size.x + u_size.x * v_size.z + DBL_MIN,
                      u_size.x * v_size.y + u_size.y * v_size.x + DBL_MIN};
    double determinant = hm_dot(hm_cross(u, v), w);
    if (fabs(determinant) * 0x1p49 > hm_dot(minors, w_size) + DBL_MIN * 0x1p49)
        return determinant > 0 ? 1 : -1;

    return exact_orientation(a, b, c, d);
}

/// ((b - a) x (c - a)) . (to - from). False if its terms cancel by more than the 10 bits that a
/// long double has to spare.
static inline bool estimate(hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 from, hm_vec3 to,
                            long double *value) {
    long double magnitude = 0;
    *value = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        long double a_j = hm_coordinate(a, j), a_k = hm_coordinate(a, k);
        long double plus = (hm_coordinate(b, j) - a_j) * (hm_coordinate(c, k) - a_k);
        long double minus = (hm_coordinate(b, k) - a_k) * (hm_coordinate(c, j) - a_j);
        long double along = (long double)hm_coordinate(to, i) - hm_coordinate(from, i);
        *value += (plus - minus) * along;
        magnitude += (fabsl(plus) + fabsl(minus)) * fabsl(along);
    }
    return fabsl(*value) * 0x1p10L >= magnitude;
}

long double hm_height(hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 d) {
    long double value;
    return estimate(a, b, c, a, d, &value) ? value : exact_height(a, b, c, d);
}

long double hm_flux(hm_vec3 a, hm_vec3 b, hm_vec3 c, hm_vec3 direction) {
    long double value;
    return estimate(a, b, c, (hm_vec3){0}, direction, &value) ? value
                                                              : exact_flux(a, b, c, direction);
}
