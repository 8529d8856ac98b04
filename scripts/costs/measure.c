// Prints the cycles that one trip of each probe's loop takes: the least of many short runs, taken in turns.
#include <stdio.h>
#include <time.h>

enum { TRIPS = 200, ROUNDS = 1500, MOST_PROBES = 4096, CHAIN = 20000 };

extern void (*probes[])(void *seed, void *memory, long trips);

static double nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

// A multiplication that waits for the one before takes three cycles on every x86 processor in the tables.
static double cycle(void) {
  long x = 3;
  double start = nanoseconds();
  for (int i = 0; i < CHAIN; i++)
    __asm__ volatile("imul %0, %0" : "+r"(x));
  return (nanoseconds() - start) / CHAIN / 3;
}

static double least(double best, double time) { return best == 0 || time < best ? time : best; }

int main(void) {
  static _Alignas(64) char seed[64], memory[4096];
  static double best[MOST_PROBES];
  double unit = 0, clock = 0;
  // Half of the lanes are on.
  for (int i = 0; i < 64; i++)
    seed[i] = i % 16 < 8 ? -1 : 0;
  for (int round = 0; round < ROUNDS; round++) {
    unit = least(unit, cycle());
    double start = nanoseconds();
    clock = least(clock, nanoseconds() - start);
    for (int probe = 0; probes[probe]; probe++) {
      probes[probe](seed, memory, 8);
      start = nanoseconds();
      probes[probe](seed, memory, TRIPS);
      best[probe] = least(best[probe], nanoseconds() - start);
    }
  }
  for (int probe = 0; probes[probe]; probe++)
    printf("%f\n", (best[probe] - clock) / unit / TRIPS);
}
