function map(items, f) {
  const results = [];
  for (let i = 0; i < items.length; i++) results.push(f(items[i]));
  return results;
}

function filter(items, keeps) {
  const kept = [];
  for (let i = 0; i < items.length; i++) {
    if (keeps(items[i])) kept.push(items[i]);
  }
  return kept;
}

function fold(items, result, f) {
  for (let i = 0; i < items.length; i++) result = f(result, items[i]);
  return result;
}

function score(items, factor) {
  const scaled = map(items, (n) => n * factor);
  const chosen = filter(scaled, (n) => n % 3 !== 0);
  const halves = map(chosen, (n) => n / 2);
  return fold(halves, 0, (sum, n) => sum + n);
}

const numbers = [];
for (let i = 0; i < 500; i++) numbers.push(i);
let total = 0;
for (let round = 0; round < 8000; round++) total += score(numbers, round);
console.log(total);
