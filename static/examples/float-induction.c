#pragma clang fp reassociate(on)

void sample_times(float *t, float dt, long n) {
  float now = 0;
  for (long i = 0; i < n; i++) {
    t[i] = now;
    now += dt;
  }
}
