// lanes.h: vectors and masks for writing masked loops by hand. It needs clang 22 or later.
//
//     #define LANES 4 // 1 to 64, and 8 if it is left out
//     #include <lanes.h>
//
//     void double_positive(int *restrict a, const int *restrict b, int n) {
//       for (int i = 0; i < n; i += LANES) {
//         vmask in_range = vfirst(n - i);
//         vint x = vload(in_range, b + i);
//         vstore(in_range & vgt(x, 0), a + i, x * 2);
//       }
//     }
//
// C's operators work on each lane of a vector, and a number stands for itself in every lane. Integer vectors wrap
// when they overflow. Masks take &, |, ^ and ~. No function here gives an undefined lane.

#ifndef VPLAN_LANES_H
#define VPLAN_LANES_H

#if !defined(__clang__) || !__has_builtin(__builtin_masked_gather)
#error "lanes.h needs clang 22 or later"
#endif

#ifndef LANES
#define LANES 8
#endif
#if LANES < 1 || LANES > 64
#error "LANES must be from 1 to 64"
#endif

// Each function is inlined, so how a wide vector would be passed does not matter.
#pragma clang diagnostic ignored "-Wpsabi"

typedef signed char vchar __attribute__((ext_vector_type(LANES)));
typedef unsigned char vuchar __attribute__((ext_vector_type(LANES)));
typedef short vshort __attribute__((ext_vector_type(LANES)));
typedef int vint __attribute__((ext_vector_type(LANES)));
typedef unsigned vuint __attribute__((ext_vector_type(LANES)));
typedef long long vlong __attribute__((ext_vector_type(LANES)));
typedef float vfloat __attribute__((ext_vector_type(LANES)));
typedef double vdouble __attribute__((ext_vector_type(LANES)));
#ifdef __cplusplus
typedef bool vmask __attribute__((ext_vector_type(LANES)));
#else
typedef _Bool vmask __attribute__((ext_vector_type(LANES)));
#endif

#define VPLAN_FUNCTION static inline __attribute__((always_inline, overloadable, unused))

// Comparisons give a mask. One side may be a number.
#define veq(a, b) __builtin_convertvector((a) == (b), vmask)
#define vne(a, b) __builtin_convertvector((a) != (b), vmask)
#define vlt(a, b) __builtin_convertvector((a) < (b), vmask)
#define vle(a, b) __builtin_convertvector((a) <= (b), vmask)
#define vgt(a, b) __builtin_convertvector((a) > (b), vmask)
#define vge(a, b) __builtin_convertvector((a) >= (b), vmask)

// 0, 1, 2 and so on.
VPLAN_FUNCTION vint vlane(void) {
  static const int numbers[64] __attribute__((aligned(256))) = {
      0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
      22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43,
      44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63};
  return *(const vint *)numbers;
}

// The masks with every lane on, with none, and with the first `count`.
#define VALL __builtin_convertvector((vint)1, vmask)
#define VNONE __builtin_convertvector((vint)0, vmask)
#define vfirst(count) vlt(__builtin_convertvector(vlane(), vlong), (long long)(count))

// Whether any lane is on, whether all are, and how many are.
VPLAN_FUNCTION int vany(vmask m) { return __builtin_reduce_or(m); }
VPLAN_FUNCTION int vall(vmask m) { return __builtin_reduce_and(m); }
VPLAN_FUNCTION int vcount(vmask m) { return __builtin_reduce_add(__builtin_convertvector(m, vint)); }

// The number of the first lane that is on, or LANES if none is.
VPLAN_FUNCTION int vfirst_on(vmask m) { return __builtin_reduce_min(m ? vlane() : (vint)LANES); }

// vload(m, p)         p[lane] in the lanes that are on, and 0 in the others, which read nothing
// vstore(m, p, x)     writes p[lane] in the lanes that are on
// vgather(m, p, i)    as vload, of p[i[lane]]
// vscatter(m, p, i, x)
// vcompress(m, p, x)  writes the lanes that are on to p[0], p[1] and so on
// vexpand(m, p)       gives p[0], p[1] and so on to the lanes that are on, and 0 to the others
// vselect(m, a, b)    a in the lanes that are on, and b in the others
// vmin(a, b)          a < b ? a : b
// vmax(a, b)          a > b ? a : b
// vdiv(m, a, b)       a / b in the lanes that are on, and a in the others, which cannot trap
#define VPLAN_ANY_TYPE(V, T)                                                                     \
  VPLAN_FUNCTION V vload(vmask m, const T *p) { return __builtin_masked_load(m, p, (V)0); }      \
  VPLAN_FUNCTION void vstore(vmask m, T *p, V x) { __builtin_masked_store(m, x, p); }            \
  VPLAN_FUNCTION V vgather(vmask m, const T *p, vint i) {                                        \
    return __builtin_masked_gather(m, i, p, (V)0);                                               \
  }                                                                                              \
  VPLAN_FUNCTION void vscatter(vmask m, T *p, vint i, V x) {                                     \
    __builtin_masked_scatter(m, i, x, p);                                                        \
  }                                                                                              \
  VPLAN_FUNCTION void vcompress(vmask m, T *p, V x) {                                            \
    __builtin_masked_compress_store(m, x, p);                                                    \
  }                                                                                              \
  VPLAN_FUNCTION V vexpand(vmask m, const T *p) {                                                \
    return __builtin_masked_expand_load(m, p, (V)0);                                             \
  }                                                                                              \
  VPLAN_FUNCTION V vselect(vmask m, V a, V b) { return m ? a : b; }                              \
  VPLAN_FUNCTION V vselect(vmask m, T a, T b) { return m ? (V)a : (V)b; }                        \
  VPLAN_FUNCTION V vmin(V a, V b) { return vlt(a, b) ? a : b; }                                  \
  VPLAN_FUNCTION V vmax(V a, V b) { return vgt(a, b) ? a : b; }                                  \
  VPLAN_FUNCTION V vdiv(vmask m, V a, V b) { return a / (m ? b : (V)1); }

// vrem(m, a, b)       a % b in the lanes that are on, and 0 in the others, which cannot trap
// vshl(a, by)         a << by, where only the low bits of `by` count, so that it is never too large
// vshr(a, by)
// vabs(a)
// vreduce_add(a)      the sum of all lanes; also _mul, _min, _max, _and, _or and _xor
#define VPLAN_INTEGER(V, T)                                                                      \
  VPLAN_ANY_TYPE(V, T)                                                                           \
  VPLAN_FUNCTION V vrem(vmask m, V a, V b) { return a % (m ? b : (V)1); }                        \
  VPLAN_FUNCTION V vshl(V a, V by) { return a << (by & (V)(sizeof(T) * 8 - 1)); }                \
  VPLAN_FUNCTION V vshr(V a, V by) { return a >> (by & (V)(sizeof(T) * 8 - 1)); }                \
  VPLAN_FUNCTION V vabs(V a) { return vlt(a, (V)0) ? (V)0 - a : a; }                             \
  VPLAN_FUNCTION T vreduce_add(V a) { return __builtin_reduce_add(a); }                          \
  VPLAN_FUNCTION T vreduce_mul(V a) { return __builtin_reduce_mul(a); }                          \
  VPLAN_FUNCTION T vreduce_min(V a) { return __builtin_reduce_min(a); }                          \
  VPLAN_FUNCTION T vreduce_max(V a) { return __builtin_reduce_max(a); }                          \
  VPLAN_FUNCTION T vreduce_and(V a) { return __builtin_reduce_and(a); }                          \
  VPLAN_FUNCTION T vreduce_or(V a) { return __builtin_reduce_or(a); }                            \
  VPLAN_FUNCTION T vreduce_xor(V a) { return __builtin_reduce_xor(a); }

// vsqrt(a)
// vreduce_add(start, a)   start + a[0] + a[1] + ..., in that order, because the order changes the rounding
// vto_int(a)              rounds towards zero, and gives 0 for a NaN and for what does not fit
#define VPLAN_FLOAT(V, T)                                                                        \
  VPLAN_ANY_TYPE(V, T)                                                                           \
  VPLAN_FUNCTION V vabs(V a) { return __builtin_elementwise_abs(a); }                            \
  VPLAN_FUNCTION V vsqrt(V a) { return __builtin_elementwise_sqrt(a); }                          \
  VPLAN_FUNCTION T vreduce_add(T start, V a) {                                                   \
    for (int lane = 0; lane < LANES; lane++) start += a[lane];                                   \
    return start;                                                                                \
  }                                                                                              \
  VPLAN_FUNCTION T vreduce_add(V a) { return vreduce_add((T)-0.0, a); }                          \
  VPLAN_FUNCTION T vreduce_min(V a) { return __builtin_reduce_min(a); }                          \
  VPLAN_FUNCTION T vreduce_max(V a) { return __builtin_reduce_max(a); }                          \
  VPLAN_FUNCTION vint vto_int(V a) {                                                             \
    vmask fits = vge(a, (V)-2147483648.0) & vlt(a, (V)2147483648.0);                             \
    return __builtin_convertvector(fits ? a : (V)0, vint);                                       \
  }

VPLAN_INTEGER(vchar, signed char)
VPLAN_INTEGER(vuchar, unsigned char)
VPLAN_INTEGER(vshort, short)
VPLAN_INTEGER(vint, int)
VPLAN_INTEGER(vuint, unsigned)
VPLAN_INTEGER(vlong, long long)
VPLAN_FLOAT(vfloat, float)
VPLAN_FLOAT(vdouble, double)

// Converts each lane, as a cast of a number would: vconvert(x, vfloat). A mask gives 1 and 0.
#define vconvert(a, type) __builtin_convertvector(a, type)

#undef VPLAN_ANY_TYPE
#undef VPLAN_INTEGER
#undef VPLAN_FLOAT
#undef VPLAN_FUNCTION

#endif
