// Loops over text and bytes.

typedef unsigned long size;

void to_upper(char *text, size n) {
  for (size i = 0; i < n; i++)
    if (text[i] >= 'a' && text[i] <= 'z')
      text[i] -= 'a' - 'A';
}

size count_lines(const char *first, const char *last) {
  size lines = 0;
  for (; first < last; first++)
    if (*first == '\n')
      lines++;
  return lines;
}

int count_blanks(const char *text, int n) {
  int blanks = 0;
  for (int i = 0; i < n; i++) {
    switch (text[i]) {
    case ' ':
    case '\t':
    case '\n':
      blanks++;
    }
  }
  return blanks;
}

_Bool is_ascii(const char *text, size n) {
  _Bool ascii = 1;
  for (size i = 0; i < n; i++)
    if (text[i] & 0x80)
      ascii = 0;
  return ascii;
}

unsigned char differ(const unsigned char *a, const unsigned char *b, size n) {
  unsigned char bits = 0;
  for (size i = 0; i < n; i++)
    bits |= a[i] ^ b[i];
  return bits;
}

void to_hex(char *restrict out, const unsigned char *restrict in, size n) {
  for (size i = 0; i < n; i++) {
    *out++ = "0123456789abcdef"[in[i] >> 4];
    *out++ = "0123456789abcdef"[in[i] & 15];
  }
}

void rotate_13(char *text, int n) {
  for (int i = 0; i < n; i++) {
    char c = text[i];
    if (c >= 'a' && c <= 'z')
      c = 'a' + (c - 'a' + 13) % 26;
    else if (c >= 'A' && c <= 'Z')
      c = 'A' + (c - 'A' + 13) % 26;
    text[i] = c;
  }
}

size find_byte(const char *text, char wanted, size n) {
  for (size i = 0; i < n; i++)
    if (text[i] == wanted)
      return i;
  return n;
}
