template <class T> struct Span {
  unsigned long length;
  T *start;
  T &operator[](unsigned long index) { return start[index]; }
};
