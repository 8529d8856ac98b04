// Loops that reach the IR through templates, lambdas and ranges.

template <class T> struct Span {
  T *first;
  int count;
  T *begin() const { return first; }
  T *end() const { return first + count; }
};

template <class T, class Change> [[gnu::always_inline]] inline void each(Span<T> span, Change change) {
  for (T &element : span)
    element = change(element);
}

extern "C" void damp(float *x, int n) {
  each(Span<float>{x, n}, [](float value) { return value > 0.1f ? value * 0.9f : value; });
}

extern "C" int count_odd(const int *x, int n) {
  int count = 0;
  for (int value : Span<const int>{x, n})
    count += value & 1;
  return count;
}
