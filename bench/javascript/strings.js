function digit(n) {
  if (n < 2) return n === 0 ? "zero" : "one";
  if (n === 2) return "two";
  if (n === 3) return "three";
  return "four";
}

let table = null;
function tally(key) {
  let entry = table;
  while (entry !== null && entry.key !== key) entry = entry.next;
  if (entry === null) entry = table = { key, count: 0, next: table };
  entry.count++;
}

let matches = 0;
for (let round = 0; round < 30000; round++) {
  for (let a = 0; a < 5; a++) {
    let line = "";
    for (let b = 0; b < 5; b++) {
      const word = `${digit(a)}-${digit(b)}`;
      tally(word);
      if (word === "two-three") matches++;
      line += `${word} `;
    }
    if (line === "one-zero one-one one-two one-three one-four ") matches++;
  }
}
console.log(matches);
console.log(table.count);
