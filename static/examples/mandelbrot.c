void mandelbrot(int *restrict count, const float *restrict re,
                float im, long n) {
  for (long i = 0; i < n; i++) {
    float x = 0, y = 0;
    int k = 0;
    while (k < 64 && x * x + y * y <= 4) {
      float next = x * x - y * y + re[i];
      y = 2 * x * y + im;
      x = next;
      k++;
    }
    count[i] = k;
  }
}
