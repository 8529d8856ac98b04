// Loops over pixels.

typedef unsigned char byte;

void to_grey(byte *restrict grey, const byte *restrict rgb, int n) {
  for (int i = 0; i < n; i++)
    grey[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

void brighten(byte *pixels, int amount, int n) {
  for (int i = 0; i < n; i++) {
    int x = pixels[i] + amount;
    if (x > 255)
      x = 255;
    if (x < 0)
      x = 0;
    pixels[i] = x;
  }
}

void alpha_blend(byte *under, const byte *over, const byte *alpha, int n) {
  for (int i = 0; i < n; i++)
    under[i] = (over[i] * alpha[i] + under[i] * (255 - alpha[i])) / 255;
}

void colour_key(unsigned *to, const unsigned *from, unsigned key, int n) {
  for (int i = 0; i < n; i++)
    if (from[i] != key)
      to[i] = from[i];
}

int absolute_differences(const byte *a, const byte *b, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) {
    int difference = a[i] - b[i];
    sum += difference < 0 ? -difference : difference;
  }
  return sum;
}

struct pixel {
  byte red, green, blue, alpha;
};

void swap_red_and_blue(struct pixel *p, int n) {
  for (int i = 0; i < n; i++) {
    byte red = p[i].red;
    p[i].red = p[i].blue;
    p[i].blue = red;
  }
}

void blur_row(byte *restrict out, const byte *restrict in, int width) {
  for (int x = 1; x < width - 1; x++)
    out[x] = (in[x - 1] + 2 * in[x] + in[x + 1] + 2) / 4;
}

void unpack_565(unsigned *out, const unsigned short *in, unsigned long n) {
  while (n--) {
    unsigned p = *in++;
    *out++ = (p & 0xf800) << 8 | (p & 0x7e0) << 5 | (p & 0x1f) << 3;
  }
}

void mirror(unsigned *row, int width) {
  for (int x = 0; x < width / 2; x++) {
    unsigned left = row[x];
    row[x] = row[width - 1 - x];
    row[width - 1 - x] = left;
  }
}

void histogram(int *restrict counts, const byte *restrict pixels, int n) {
  for (int i = 0; i < n; i++)
    counts[pixels[i]]++;
}
