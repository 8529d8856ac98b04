float peak(const float *x, long n) {
  float most = 0;
  for (long i = 0; i < n; i++)
    if (x[i] > most)
      most = x[i];
  return most;
}
