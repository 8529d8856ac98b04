// Times one kernel of the code that it is linked with, for `vplan bench`.
//
//   PROGRAM KERNEL DATA RESULTS save    writes down what one call leaves
//   PROGRAM KERNEL DATA RESULTS time    compares what one call leaves with that, and prints the nanoseconds for a call
//
// Each call finds its inputs afresh, in the next of their orders, and only the calls are timed.

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void vplan_call(int kernel, void *arena);
void *vplan_global(int number);

enum { EXACT = 0, IGNORED = 1, POINTER = 2, FLOAT = 4, DOUBLE = 8 };
enum { NO_KERNEL = -1, LINE = 64, PAGE = 4096 };
// A short call takes less time than reading the clock, so several run in a row, each in an arena of its own.
enum { MOST_ARENAS = 16, BYTES_FOR_ARENAS = 12 << 10 };
// In nanoseconds. A sample is short, so that some are not interrupted even on a busy machine.
static const double SAMPLE = 25e3, ALL_SAMPLES = 4e6, LONG_CALL = 2e7;
// What seems to take less has vanished in the error of the clock.
static const double SHORTEST_CALL = 3;
enum { FEWEST_SAMPLES = 8, MOST_REPEATS = 64 };

static struct {
  uint64_t image_size, arena_size, images, variables;
  double roundings, magnitude;
} head;
static struct variable {
  uint64_t number, offset, size;
} *variables;
static unsigned char *kinds, *images, *arenas;
static size_t arena_count, image_count;

static void fail(const char *problem, const char *subject) {
  fprintf(stderr, "%s %s\n", problem, subject);
  exit(2);
}

static void *allocate(size_t size) {
  void *memory = aligned_alloc(PAGE, (size / PAGE + 1) * PAGE);
  if (!memory) fail("out of", "memory");
  return memory;
}

static void read_into(void *memory, size_t size, FILE *file, const char *path) {
  if (!file || fread(memory, 1, size, file) != size) fail("cannot read", path);
}

static unsigned char *arena_for(size_t image) { return arenas + image % arena_count * head.arena_size; }

static uintptr_t to_address(uintptr_t offset, unsigned char *arena) {
  for (struct variable *it = variables; it < variables + head.variables; it++)
    if (offset - it->offset <= it->size) return (uintptr_t)vplan_global(it->number) + offset - it->offset;
  return offset ? (uintptr_t)arena + offset : 0;
}

// All that lies outside the image is taken for one place.
static uintptr_t to_offset(uintptr_t address, unsigned char *arena) {
  for (struct variable *it = variables; it < variables + head.variables; it++) {
    uintptr_t within = address - (uintptr_t)vplan_global(it->number);
    if (within < it->size) return it->offset + within;
  }
  return address - (uintptr_t)arena < head.arena_size ? address - (uintptr_t)arena : address != 0;
}

static void convert_pointers(unsigned char *image, uintptr_t convert(uintptr_t, unsigned char *), unsigned char *arena) {
  for (unsigned char *kind = kinds; (kind = memchr(kind, POINTER, kinds + head.image_size - kind)); kind += sizeof(void *)) {
    uintptr_t pointer;
    memcpy(&pointer, image + (kind - kinds), sizeof pointer);
    pointer = convert(pointer, arena);
    memcpy(image + (kind - kinds), &pointer, sizeof pointer);
  }
}

static void load(const char *path) {
  FILE *file = fopen(path, "rb");
  read_into(&head, sizeof head, file, path);
  read_into(variables = allocate(head.variables * sizeof *variables), head.variables * sizeof *variables, file, path);
  // The spare bytes keep a pointer at the very end within bounds.
  read_into(kinds = allocate(head.image_size + LINE), head.image_size, file, path);

  arena_count = head.variables ? 1 : BYTES_FOR_ARENAS / head.arena_size;
  arena_count = arena_count < 1 ? 1 : arena_count > MOST_ARENAS ? MOST_ARENAS : arena_count;
  arenas = allocate(arena_count * head.arena_size);
  // An image always goes to the same arena, so its pointers can be set once.
  image_count = (head.images + arena_count - 1) / arena_count * arena_count;
  images = allocate(image_count * head.image_size);
  read_into(images, head.images * head.image_size, file, path);
  for (size_t image = head.images; image < image_count; image++)
    memcpy(images + image * head.image_size, images + image % head.images * head.image_size, head.image_size);
  for (size_t image = 0; image < image_count; image++)
    convert_pointers(images + image * head.image_size, to_address, arena_for(image));
  fclose(file);
}

// A long copy may pass the cache by.
static void copy_into_cache(unsigned char *to, const unsigned char *from, size_t size) {
  memcpy(to, from, size);
  for (size_t at = 0; at < size; at += LINE) (void)((volatile unsigned char *)to)[at];
}

static void restore(size_t image) {
  const unsigned char *bytes = images + image * head.image_size;
  copy_into_cache(arena_for(image), bytes, head.arena_size);
  for (struct variable *it = variables; it < variables + head.variables; it++)
    copy_into_cache(vplan_global(it->number), bytes + it->offset, it->size);
}

static unsigned char *results_of(int kernel) {
  unsigned char *results = memset(allocate(head.image_size + LINE), 0, head.image_size);
  restore(0);
  vplan_call(kernel, arenas);
  memcpy(results, arenas, head.arena_size);
  for (struct variable *it = variables; it < variables + head.variables; it++)
    memcpy(results + it->offset, vplan_global(it->number), it->size);
  convert_pointers(results, to_offset, arenas);
  return results;
}

static double number_at(const unsigned char *bytes, int kind) {
  float narrow;
  double wide;
  if (kind == FLOAT) return memcpy(&narrow, bytes, FLOAT), narrow;
  return memcpy(&wide, bytes, DOUBLE), wide;
}

static int are_close(double one, double other, int kind) {
  double slack = head.roundings * (kind == FLOAT ? FLT_EPSILON : DBL_EPSILON) * fmax(head.magnitude, fabs(one));
  return (isnan(one) && isnan(other)) || (head.roundings > 0 && isfinite(one) && fabs(one - other) <= slack);
}

// The offset of the first result that differs, or -1.
static long first_difference(const unsigned char *expected, const unsigned char *found) {
  for (size_t at = 0, size; at < head.image_size; at += size) {
    int kind = kinds[at], is_float = (kind == FLOAT || kind == DOUBLE) && at + kind <= head.image_size;
    size = is_float ? kind : 1;
    if (kind == IGNORED || (is_float ? !memcmp(expected + at, found + at, size) : expected[at] == found[at])) continue;
    if (!is_float || !are_close(number_at(expected + at, kind), number_at(found + at, kind), kind)) return at;
  }
  return -1;
}

static double now(void) {
  static time_t first_second;
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  if (!first_second) first_second = time.tv_sec;
  return (time.tv_sec - first_second) * 1e9 + time.tv_nsec;
}

// Without it, a short call would run in the shadow of reading the clock.
static void finish_instructions(void) {
#if defined __x86_64__
  __asm__ volatile("lfence" ::: "memory");
#elif defined __aarch64__
  __asm__ volatile("isb" ::: "memory");
#endif
}

static double time_in_each_arena(int kernel) {
  double start = now();
  finish_instructions();
  for (size_t arena = 0; arena < arena_count; arena++) vplan_call(kernel, arenas + arena * head.arena_size);
  finish_instructions();
  return now() - start;
}

// It is a mean, since the clock may tick only every few dozen nanoseconds.
static double sample(int kernel, int repeats) {
  static size_t next;
  double total = 0;
  for (int repeat = 0; repeat < repeats; repeat++) {
    for (size_t arena = 0; arena < arena_count && kernel != NO_KERNEL; arena++) restore(next++ % image_count);
    total += time_in_each_arena(kernel);
  }
  return total / repeats;
}

static double least_of_samples(int kernel, int repeats, double patience) {
  double least = INFINITY, end = now() + patience;
  // The time may be up because the process had to wait, and then its only sample would be of that.
  for (int count = 1;; count++) {
    least = fmin(least, sample(kernel, repeats));
    if (now() > end && (count >= FEWEST_SAMPLES || least > LONG_CALL)) return least;
  }
}

static double time_for_call(int kernel) {
  double guess = least_of_samples(kernel, 1, ALL_SAMPLES / 10);
  int repeats = fmin(SAMPLE / fmax(guess, 1) + 1, MOST_REPEATS);
  double overhead = least_of_samples(NO_KERNEL, MOST_REPEATS, ALL_SAMPLES / 20);
  return fmax((least_of_samples(kernel, repeats, ALL_SAMPLES) - overhead) / arena_count, SHORTEST_CALL);
}

int main(int count, char **arguments) {
  if (count != 5) fail("usage:", "PROGRAM KERNEL DATA RESULTS save|time");
  int kernel = atoi(arguments[1]);
  const char *path = arguments[3];
  load(arguments[2]);
  unsigned char *found = results_of(kernel);
  if (!strcmp(arguments[4], "save")) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(found, 1, head.image_size, file) != head.image_size || fclose(file)) fail("cannot write", path);
    return 0;
  }
  unsigned char *expected = allocate(head.image_size);
  read_into(expected, head.image_size, fopen(path, "rb"), path);
  long difference = first_difference(expected, found);
  if (difference >= 0) return printf("differs %ld\n", difference), 1;
  printf("%.2f\n", time_for_call(kernel));
}
