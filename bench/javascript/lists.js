function countPrimes(limit) {
  const isPrime = [];
  for (let i = 0; i <= limit; i++) isPrime.push(true);
  let count = 0;
  for (let i = 2; i <= limit; i++) {
    if (isPrime[i]) {
      count++;
      for (let j = i * i; j <= limit; j += i) isPrime[j] = false;
    }
  }
  return count;
}

function median(size) {
  const items = [];
  let seed = 1;
  for (let i = 0; i < size; i++) {
    seed = (seed * 16807) % 2147483647;
    items.push(seed % 10000);
  }
  for (let i = 1; i < items.length; i++) {
    const item = items[i];
    let j = i;
    for (; j > 0 && items[j - 1] > item; j--) items[j] = items[j - 1];
    items[j] = item;
  }
  return items[size / 2];
}

function traceOfSquare(size) {
  const matrix = [];
  for (let i = 0; i < size; i++) {
    const row = [];
    for (let j = 0; j < size; j++) row.push((i + 2 * j) % 7);
    matrix.push(row);
  }
  let trace = 0;
  for (let i = 0; i < size; i++) {
    const row = [];
    for (let j = 0; j < size; j++) {
      let sum = 0;
      for (let k = 0; k < size; k++) sum += matrix[i][k] * matrix[k][j];
      row.push(sum);
    }
    trace += row[i];
  }
  return trace;
}

function countLeaves(depth) {
  const stack = [[depth, 0]];
  let leaves = 0;
  while (stack.length > 0) {
    const top = stack.pop();
    if (top[0] === 0) leaves += top[1];
    else stack.push([top[0] - 1, 0], [top[0] - 1, 1]);
  }
  return leaves;
}

console.log(countPrimes(3000000));
console.log(median(6000));
console.log(traceOfSquare(200));
console.log(countLeaves(20));
