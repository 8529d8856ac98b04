// Intrinsics, whatever the machine is. See crates/cli/tests/command/against.rs.

#include <smmintrin.h>

void larger(float *restrict a, const float *restrict b, long n) {
  for (long i = 0; i < n; i++) a[i] = b[i] > 1 ? b[i] * 2 : 1;
}

// check: larger blended => 0 Proved
void blended(float *restrict a, const float *restrict b, long n) {
  long i = 0;
  for (__m128 one = _mm_set1_ps(1); i + 4 <= n; i += 4) {
    __m128 x = _mm_loadu_ps(b + i);
    _mm_storeu_ps(a + i, _mm_blendv_ps(one, _mm_mul_ps(x, _mm_set1_ps(2)), _mm_cmpgt_ps(x, one)));
  }
  for (; i < n; i++) a[i] = b[i] > 1 ? b[i] * 2 : 1;
}

// check: larger estimated => 2 `_mm_rcp_ps`
void estimated(float *restrict a, const float *restrict b, long n) {
  for (long i = 0; i < n; i += 4) _mm_storeu_ps(a + i, _mm_rcp_ps(_mm_loadu_ps(b + i)));
}
