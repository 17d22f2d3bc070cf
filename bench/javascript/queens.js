class Queen {
  constructor(row, column, previous) {
    this.row = row;
    this.column = column;
    this.previous = previous;
  }

  attacks(row, column) {
    return column === this.column || abs(column - this.column) === row - this.row;
  }
}

function abs(n) {
  return n < 0 ? -n : n;
}

function isSafe(queen, row, column) {
  for (; queen !== null; queen = queen.previous) {
    if (queen.attacks(row, column)) return false;
  }
  return true;
}

function solve(size, row, placed) {
  if (row === size) return 1;
  let count = 0;
  for (let column = 0; column < size; column++) {
    if (isSafe(placed, row, column)) count += solve(size, row + 1, new Queen(row, column, placed));
  }
  return count;
}

for (let size = 1; size <= 10; size++) console.log(solve(size, 0, null));
