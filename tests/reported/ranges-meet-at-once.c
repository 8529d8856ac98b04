// Right: declined. The two ranges are apart only for n <= 3, so a test of that would never let a vector through.
int g[4096];
void spread(const int *restrict b, int n) {
  for (int i = 0; i < n; i++) {
    g[3 * i + 3] = b[i];
    g[i] = b[i] + 1;
  }
}
