void brighten(unsigned char *pixels, const unsigned char *count) {
  for (long i = 0; i < *count; i++)
    pixels[i] += 9;
}
