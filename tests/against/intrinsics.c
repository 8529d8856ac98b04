// Each intrinsic that `vplan check` expands, beside a scalar loop that says what it means.
// benches/intrinsics.py has vplan compare the two, and then the processor.

#include <stdint.h>

typedef int8_t s8;
typedef uint8_t u8;
typedef int16_t s16;
typedef uint16_t u16;
typedef int32_t s32;
typedef uint32_t u32;
typedef float f32;

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(a, least, most) MIN(MAX(a, least), most)
#define ARGUMENTS(R, T) R r[restrict static 64 / sizeof(R)], const T a[restrict static 64 / sizeof(T)], const T b[restrict static 64 / sizeof(T)]

// The scalar loop does `scalar` for `count` values of i. The other function does `vector`, with x and y from a and b.
#define PAIR(name, R, T, V, count, scalar, vector) \
  void scalar_##name(ARGUMENTS(R, T)) { for (int i = 0; i < count; i++) { scalar; } } \
  void vector_##name(ARGUMENTS(R, T)) { V x = *(const V *)a, y = *(const V *)b; vector; }
#define LANEWISE(name, R, T, V, count, scalar, vector) \
  PAIR(name, R, T, V, count, r[i] = scalar, *(__typeof__(vector) *)r = vector)
#define FOLD(name, T, V, count, start, scalar, vector) \
  PAIR(name, s32, T, V, count, s32 s = i ? r[0] : start; r[0] = scalar, r[0] = vector)

#define TO_INT(a) (__builtin_fabsf(a) < 0x1p31f ? (s32)(a) : INT32_MIN)

#if defined(__AVX2__) && !defined(__AVX512F__)
#include <immintrin.h>
FOLD(movemask_ps, s32, __m256, 8, 0, s | (a[i] < 0) << i, _mm256_movemask_ps(x))
FOLD(movemask_epi8, s8, __m128i, 16, 0, s | (a[i] < 0) << i, _mm_movemask_epi8(x))
FOLD(testz, s32, __m128i, 4, 1, s & !(a[i] & b[i]), _mm_testz_si128(x, y))
FOLD(testc, s32, __m256i, 8, 1, s & !(~a[i] & b[i]), _mm256_testc_si256(x, y))
FOLD(testz_ps, s32, __m256, 8, 1, s & (a[i] & b[i]) >= 0, _mm256_testz_ps(x, y))
LANEWISE(blendv_ps, s32, s32, __m256, 8, a[i] < 0 ? b[i] : a[i], _mm256_blendv_ps(x, y, x))
LANEWISE(blendv_epi8, s8, s8, __m128i, 16, a[i] < 0 ? b[i] : a[i], _mm_blendv_epi8(x, y, x))
LANEWISE(min_ps, f32, f32, __m256, 8, MIN(a[i], b[i]), _mm256_min_ps(x, y))
LANEWISE(max_ps, f32, f32, __m128, 4, MAX(a[i], b[i]), _mm_max_ps(x, y))
LANEWISE(floor_ps, f32, f32, __m128, 4, __builtin_floorf(a[i]), _mm_floor_ps(x))
LANEWISE(ceil_ps, f32, f32, __m256, 8, __builtin_ceilf(a[i]), _mm256_ceil_ps(x))
LANEWISE(cvttps, s32, f32, __m256, 8, TO_INT(a[i]), _mm256_cvttps_epi32(x))
LANEWISE(cvtps, s32, f32, __m128, 4, TO_INT(__builtin_roundevenf(a[i])), _mm_cvtps_epi32(x))
#define HALF(i) ((i) & 2 ? b : a)
LANEWISE(hadd, u32, u32, __m256i, 8, HALF(i)[(i & 4) + i % 2 * 2] + HALF(i)[(i & 4) + i % 2 * 2 + 1], _mm256_hadd_epi32(x, y))
LANEWISE(maskload, s32, s32, __m256i, 8, a[i] < 0 ? b[i] : 0, _mm256_maskload_epi32(b, x))
PAIR(maskstore, s32, s32, __m256i, 8, if (a[i] < 0) r[i] = b[i], _mm256_maskstore_epi32(r, x, y))
PAIR(maskmoveu, s8, s8, __m128i, 16, if (a[i] < 0) r[i] = b[i], _mm_maskmoveu_si128(y, x, (char *)r))
LANEWISE(gather, s32, s32, __m256i, 8, a[i] < 0 ? b[a[i] & 15] : a[i], _mm256_mask_i32gather_epi32(x, b, x & _mm256_set1_epi32(15), x, 4))
LANEWISE(slli, u32, u32, __m128i, 4, a[i] << 5, _mm_slli_epi32(x, 5))
LANEWISE(srai, s16, s16, __m128i, 8, a[i] >> 15, _mm_srai_epi16(x, 40))
LANEWISE(srl, u32, u32, __m128i, 4, b[1] || b[0] > 31 ? 0 : a[i] >> b[0], _mm_srl_epi32(x, y))
LANEWISE(sllv, u32, u32, __m256i, 8, b[i] > 31 ? 0 : a[i] << b[i], _mm256_sllv_epi32(x, y))
LANEWISE(srav, s32, s32, __m256i, 8, a[i] >> MIN((u32)b[i], 31), _mm256_srav_epi32(x, y))
LANEWISE(avg, u8, u8, __m128i, 16, (a[i] + b[i] + 1) >> 1, _mm_avg_epu8(x, y))
LANEWISE(madd, u32, s16, __m128i, 4, (u32)(a[2 * i] * b[2 * i]) + a[2 * i + 1] * b[2 * i + 1], _mm_madd_epi16(x, y))
LANEWISE(mulhi, s16, s16, __m128i, 8, a[i] * b[i] >> 16, _mm_mulhi_epi16(x, y))
LANEWISE(sign, s16, s16, __m128i, 8, b[i] < 0 ? -a[i] : b[i] ? a[i] : 0, _mm_sign_epi16(x, y))
LANEWISE(packs, s16, s32, __m256i, 16, CLAMP((i & 4 ? b : a)[i / 8 * 4 + i % 4], -32768, 32767), _mm256_packs_epi32(x, y))
LANEWISE(packus, u8, s16, __m128i, 16, CLAMP((i & 8 ? b : a)[i % 8], 0, 255), _mm_packus_epi16(x, y))
LANEWISE(permutevar, s32, s32, __m256i, 8, a[b[i] & 7], _mm256_permutevar8x32_epi32(x, y))
LANEWISE(shuffle, s8, s8, __m256i, 32, b[i] < 0 ? 0 : a[(i & 16) + (b[i] & 15)], _mm256_shuffle_epi8(x, y))
#endif

#if defined(__AVX512F__)
#include <immintrin.h>
#define NEGATIVE(x) _mm512_cmplt_epi32_mask(x, _mm512_setzero_si512())
#define INDEX(x) (x & _mm512_set1_epi32(15))
LANEWISE(max_512, f32, f32, __m512, 16, MAX(a[i], b[i]), _mm512_max_ps(x, y))
LANEWISE(cvttps_512, s32, f32, __m512, 16, TO_INT(a[i]), _mm512_cvttps_epi32(x))
LANEWISE(mask_add, u32, u32, __m512i, 16, (s32)a[i] < 0 ? a[i] + b[i] : b[i], _mm512_mask_add_epi32(y, NEGATIVE(x), x, y))
LANEWISE(ternarylogic, s32, s32, __m512i, 16, a[i] & ~b[i], _mm512_ternarylogic_epi32(x, y, y, 0x30))
LANEWISE(gather_512, s32, s32, __m512i, 16, a[i] < 0 ? b[a[i] & 15] : a[i], _mm512_mask_i32gather_epi32(x, NEGATIVE(x), INDEX(x), b, 4))
PAIR(scatter, s32, s32, __m512i, 16, if (a[i] < 0) r[a[i] & 15] = b[i], _mm512_mask_i32scatter_epi32(r, NEGATIVE(x), INDEX(x), y, 4))
PAIR(mask_store, s32, s32, __m512i, 16, if (a[i] < 0) r[i] = b[i], _mm512_mask_storeu_epi32(r, NEGATIVE(x), y))
PAIR(compress, s32, s32, __m512i, 16, if (a[i] < 0) *r++ = b[i], _mm512_mask_compressstoreu_epi32(r, NEGATIVE(x), y))
LANEWISE(expand, s32, s32, __m512i, 16, a[i] < 0 ? *b++ : a[i], _mm512_mask_expandloadu_epi32(x, NEGATIVE(x), b))
#endif

#if defined(__ARM_NEON)
#include <arm_neon.h>
LANEWISE(max, s32, s32, int32x4_t, 4, MAX(a[i], b[i]), vmaxq_s32(x, y))
LANEWISE(fmax, f32, f32, float32x4_t, 4, __builtin_elementwise_maximum(a[i], b[i]), vmaxq_f32(x, y))
LANEWISE(bsl, s32, s32, int32x4_t, 4, a[i] > 3 ? a[i] : b[i], vbslq_s32(vcgtq_s32(x, vdupq_n_s32(3)), x, y))
LANEWISE(abs, s8, s8, int8x16_t, 16, a[i] < 0 ? -a[i] : a[i], vabsq_s8(x))
LANEWISE(abd, u8, u8, uint8x16_t, 16, MAX(a[i], b[i]) - MIN(a[i], b[i]), vabdq_u8(x, y))
LANEWISE(qadd, s16, s16, int16x8_t, 8, CLAMP(a[i] + b[i], -32768, 32767), vqaddq_s16(x, y))
LANEWISE(qsub, u8, u8, uint8x16_t, 16, MAX(a[i] - b[i], 0), vqsubq_u8(x, y))
LANEWISE(rhadd, u8, u8, uint8x16_t, 16, (a[i] + b[i] + 1) >> 1, vrhaddq_u8(x, y))
LANEWISE(padd, u32, u32, uint32x4_t, 4, (i & 2 ? b : a)[i % 2 * 2] + (i & 2 ? b : a)[i % 2 * 2 + 1], vpaddq_u32(x, y))
#define SHIFT(a, by) (by < 0 ? a >> MIN(-by, 31) : by > 31 ? 0 : (s32)((u32)a << by))
LANEWISE(shl, s32, s32, int32x4_t, 4, SHIFT(a[i], (s8)b[i]), vshlq_s32(x, y))
LANEWISE(cvt, s32, f32, float32x4_t, 4, a[i] != a[i] ? 0 : a[i] >= 0x1p31f ? INT32_MAX : a[i] < -0x1p31f ? INT32_MIN : (s32)a[i], vcvtq_s32_f32(x))
LANEWISE(tbl, u8, u8, uint8x16_t, 16, b[i] < 16 ? a[b[i]] : 0, vqtbl1q_u8(x, y))
FOLD(addv, u32, uint32x4_t, 4, 0, s + a[i], vaddvq_u32(x))
FOLD(addlv, s8, int8x16_t, 16, 0, s + a[i], vaddlvq_s8(x))
FOLD(maxv, u8, uint8x16_t, 16, 0, MAX(s, a[i]), vmaxvq_u8(x))
FOLD(minv, s16, int16x8_t, 8, 32767, MIN(s, a[i]), vminvq_s16(x))
#endif

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
LANEWISE(bitselect, s32, s32, v128_t, 4, a[i] > 3 ? a[i] : b[i], wasm_v128_bitselect(x, y, wasm_i32x4_gt(x, wasm_i32x4_splat(3))))
FOLD(bitmask, s16, v128_t, 8, 0, s | (a[i] < 0) << i, wasm_i16x8_bitmask(x))
FOLD(any_true, s32, v128_t, 4, 0, s | (a[i] != 0), wasm_v128_any_true(x))
FOLD(all_true, s32, v128_t, 4, 1, s & (a[i] != 0), wasm_i32x4_all_true(x))
LANEWISE(pmin, f32, f32, v128_t, 4, b[i] < a[i] ? b[i] : a[i], wasm_f32x4_pmin(x, y))
LANEWISE(pmax, f32, f32, v128_t, 4, a[i] < b[i] ? b[i] : a[i], wasm_f32x4_pmax(x, y))
LANEWISE(avgr, u8, u8, v128_t, 16, (a[i] + b[i] + 1) >> 1, wasm_u8x16_avgr(x, y))
LANEWISE(dot, u32, s16, v128_t, 4, (u32)(a[2 * i] * b[2 * i]) + a[2 * i + 1] * b[2 * i + 1], wasm_i32x4_dot_i16x8(x, y))
LANEWISE(narrow, u8, s16, v128_t, 16, CLAMP((i & 8 ? b : a)[i % 8], 0, 255), wasm_u8x16_narrow_i16x8(x, y))
LANEWISE(swizzle, u8, u8, v128_t, 16, b[i] < 16 ? a[b[i]] : 0, wasm_i8x16_swizzle(x, y))
LANEWISE(shuffle, s32, s32, v128_t, 4, i % 2 ? b[i] : a[3 - i], wasm_i32x4_shuffle(x, y, 3, 5, 1, 7))
#endif

#ifdef PAIRS
// Runs each pair on numbers that are small, extreme or arbitrary, and gives the number of one that differs, from 1.
typedef void Function(void *, const void *, const void *);
#define BOTH(name) {(Function *)scalar_##name, (Function *)vector_##name},
int main(void) {
  static Function *const pairs[][2] = {PAIRS};
  static const u32 special[] = {0, 1, 31, 32, -1, 0x80000000, 0x7fffffff, 0x7fc00000, 0x7f800000, 0x4f000000, 0x40200000, 0x80008000};
  static _Alignas(64) u32 data[4][16];
  u32 state = 1;
  for (int round = 0; round < 20000; round++)
    for (unsigned pair = 0; pair < sizeof pairs / sizeof *pairs; pair++) {
      for (int i = 0; i < 32; i++) {
        state = state * 1664525 + 1013904223;
        u32 any = (state ^ state >> 13) * 2654435761u & ~0x00800000u;
        data[i / 16][i % 16] = state >> 30 == 0 ? any : special[(state >> 8) % (round % 12 + 1)];
        data[2 + i / 16][i % 16] = i % 16;
      }
      for (int side = 0; side < 2; side++) pairs[pair][side](data[2 + side], data[0], data[1]);
      for (int i = 0; i < 16; i++)
        if (data[2][i] != data[3][i]) return pair + 1;
    }
  return 0;
}
#endif
