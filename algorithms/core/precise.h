/// Quadruple precision: slow, and for the rare case that doubles cannot settle.
#ifndef ALGORITHMS_CORE_PRECISE_H
#define ALGORITHMS_CORE_PRECISE_H

#ifdef __SIZEOF_FLOAT128__
typedef __float128 hm_precise;
#else
typedef long double hm_precise; // Quadruple on 64-bit ARM and RISC-V.
#endif

#endif
