void flag_outliers(int *restrict flag, const int *restrict x,
                   const int *restrict limit, long n) {
  for (long i = 0; i < n; i++)
    if (x[i] < 0 || x[i] > limit[i])
      flag[i] = 1;
}
