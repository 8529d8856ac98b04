// Right: vectorized. It is else-arm-feeds-next-then-arm.c after its remedy.
float lo[4096], hi[4096], sel[4096];
void relay(void) {
  for (int k = 0; k < 4095; k++) {
    if (!(sel[k] > 1.5f)) hi[k + 1] = lo[k] - sel[k];
    else lo[k] = hi[k] * 0.25f;
  }
}
