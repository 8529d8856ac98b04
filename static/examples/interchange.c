void column_sums(int grid[restrict][16], long rows) {
  for (long column = 0; column < 16; column++)
    for (long row = 1; row < rows; row++)
      grid[row][column] += grid[row - 1][column];
}
