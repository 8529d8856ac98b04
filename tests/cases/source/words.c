// Expressions whose words are in words.txt. After a change, run tests/cases/source/compile.sh.
typedef unsigned char byte;
struct particles { float *x, *vx; byte *alive; int n; int ages[8]; };
struct point { int x, y; };
#define SQUARE(v) ((v) * (v))
#define AT(k) b[k]
int total, grid[16][64];

void fields(struct particles *p, float dt) {
  for (int i = 0; i < p->n; i++)
    if (p->alive[i] > 200) {
      p->x[i] += p->vx[i] * dt;
      p->alive[i] = 255;
    }
}

void hoisted(struct particles *p) {
  for (int k = 0; k < 8; k++)
    p->x[k] = p->vx[k] - p->ages[k];
}

void records(int *restrict a, const struct point *p, const int *index, int n) {
  for (int i = 0; i < n; i++)
    a[2 * i + 1] = p[i + 1].y - p[index[n - 1 - i]].x;
}

void rows(int **m, int r, long n) {
  for (long j = 1; j < n; j++) {
    m[r][j] = grid[r][j - 1];
    total += j;
  }
}

void constants(float *restrict y, const unsigned *u, const byte *s, int a, int b) {
  for (int i = 0; i < 100; i++) {
    if (y[i] < 9.999999f && u[i] >= 0xfffffff0)
      y[i] = (float)a / b - 0.1f;
    if (s[i] >= 'a' && s[i] <= 'z')
      y[i] = u[i] / 8;
  }
}

static inline int twice(int v) { return 2 * v; }

void macros(int *restrict a, const int *b, long n) {
	for (long größe = 0; größe < n; größe++) {
		int /* ∑ */ x = SQUARE(AT(größe));
		byte low = x + 1;
		a[größe] = twice(x) >= 5 ? low : -x;
	}
}

void pointers(short *out, const short *first, const short *last) {
  while (first != last)
    *out++ = *first++ >> 1;
}
