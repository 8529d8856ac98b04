void negate(int *restrict out, const int *first,
            const int *last) {
  while (first != last)
    *out++ = -*first++;
}
