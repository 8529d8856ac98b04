// Right and wrong solutions with lanes.h. See crates/cli/tests/command/against.rs.

#define LANES 4
#include <lanes.h>

#define ARRAYS int *restrict a, const int *restrict b, int n
#define EACH_VECTOR(...) \
  for (int i = 0; i < n; i += LANES) { vmask in = vfirst(n - i); vint x = vload(in, b + i); __VA_ARGS__; }

void nested(ARRAYS) {
  for (int i = 0; i < n; i++)
    if (b[i] < 5) {
      if (b[i] & 1) a[i] = b[i] * 3;
      else a[i] = b[i] + 7;
    }
}

// check: nested right => 0 Proved for all data, with `n` from -1 to 11
// check: nested right --data b=[1,1,9,9] => 0 over 4 iterations
void right(ARRAYS) { EACH_VECTOR(vstore(in & vlt(x, 5), a + i, vselect(vne(x & 1, 0), x * 3, x + 7))) }

// check: nested no_tail => 1 The tail is not masked
void no_tail(ARRAYS) { EACH_VECTOR(vstore(vlt(x, 5), a + i, vselect(vne(x & 1, 0), x * 3, x + 7))) }

// check: nested orphan => 1 The else mask forgot its parent
void orphan(ARRAYS) {
  for (int i = 0; i < n; i += LANES) {
    vmask in = vfirst(n - i);
    vint x = vload(in, b + i);
    vmask small = in & vlt(x, 5);
    vmask odd = small & vne(x & 1, 0);
    vstore(odd, a + i, x * 3);
    vstore(in & ~odd, a + i, x + 7);
  }
}

// check: nested writes_back => 1 An old value is written back
void writes_back(ARRAYS) {
  for (int i = 0; i < n; i += LANES) {
    vmask in = vfirst(n - i);
    vint x = vload(in, b + i);
    vint y = vselect(vne(x & 1, 0), x * 3, x + 7);
    vstore(in, a + i, vselect(vlt(x, 5), y, vload(in, a + i)));
  }
}

// check: nested one_value => 1 b = [-123456789]
// check: nested one_value --no-proof => 0 Only tested
void one_value(ARRAYS) {
  EACH_VECTOR(vstore(in & vlt(x, 5) & vne(x ^ 5, -123456786), a + i, vselect(vne(x & 1, 0), x * 3, x + 7)))
}

void halvings(ARRAYS) {
  for (int i = 0; i < n; i++) {
    int k = 0;
    for (int x = b[i]; x > 1; x >>= 1) k++;
    a[i] = k;
  }
}

#define HALVE(start, update) \
  EACH_VECTOR(vint k = start; for (vmask m = in & vgt(x, 1); vany(m); m &= vgt(x, 1)) { x >>= 1; update; } vstore(in, a + i, k))

// check: halvings halve => 0 up to 4 rounds
void halve(ARRAYS) { HALVE(0, k = vselect(m, k + 1, k)) }

// check: halvings restless => 1 A finished lane keeps changing
void restless(ARRAYS) { HALVE(0, k = k + 1) }

// check: halvings late => 1 b = [1000003]
void late(ARRAYS) { HALVE(vselect(veq(x, 1000003), 1, 0), k = vselect(m, k + 1, k)) }

int total(const int *b, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    if (b[i] != 0) sum += 1000 / b[i];
  return sum;
}

// check: total guarded => 0 Proved
int guarded(const int *b, int n) {
  vint sums = 0;
  EACH_VECTOR(vmask m = vne(x, 0); sums += vselect(m, vdiv(m, (vint)1000, x), (vint)0))
  return vreduce_add(sums);
}

// check: total unguarded => 1 The division is not guarded
int unguarded(const int *b, int n) {
  vint sums = 0;
  EACH_VECTOR(sums += vselect(vne(x, 0), 1000 / x, (vint)0))
  return vreduce_add(sums);
}

void copy(int *a, const int *b, int n) {
  for (int i = 0; i < n; i++) a[i] = b[i];
}

// check: copy copy_vectors => 1 declare them `restrict`
// check: copy copy_vectors --no-overlap => 0 Proved
// check: total copy_vectors => 2 but the reference has
// check: copy absent => 2 There is no function `absent`
void copy_vectors(int *a, const int *b, int n) { EACH_VECTOR(vstore(in, a + i, x)) }
