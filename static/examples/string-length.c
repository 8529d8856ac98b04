long length(const char *text) {
  long i = 0;
  while (text[i] > 0)
    i++;
  return i;
}
