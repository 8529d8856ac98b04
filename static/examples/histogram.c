void tally(int *restrict votes, const int *choice, long n) {
  for (long i = 0; i < n; i++)
    if (choice[i] >= 0)
      votes[choice[i] & 3]++;
}
