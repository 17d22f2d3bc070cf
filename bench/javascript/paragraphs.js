function repeat(piece, count) {
  let text = "";
  for (let i = 0; i < count; i++) text += piece;
  return text;
}

let same = 0;
for (let round = 0; round < 4000; round++) {
  if (repeat("lorem ", 160) === repeat("lorem lorem ", 80)) same++;
}
console.log(same);
