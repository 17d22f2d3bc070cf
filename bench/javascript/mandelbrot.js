function escape(cr, ci, limit) {
  let zr = 0;
  let zi = 0;
  for (let n = 0; n < limit; n++) {
    if (zr * zr + zi * zi > 4) return n;
    const next = zr * zr - zi * zi + cr;
    zi = 2 * zr * zi + ci;
    zr = next;
  }
  return limit;
}

let total = 0;
for (let y = 0; y < 400; y++) {
  for (let x = 0; x < 500; x++) total += escape(x / 200 - 2, y / 200 - 1, 200);
}
console.log(total);
