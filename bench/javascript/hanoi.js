function digit(n) {
  if (n === 0) return "0";
  if (n === 1) return "1";
  if (n === 2) return "2";
  if (n === 3) return "3";
  if (n === 4) return "4";
  if (n === 5) return "5";
  if (n === 6) return "6";
  if (n === 7) return "7";
  if (n === 8) return "8";
  return "9";
}

function toText(n) {
  let power = 1;
  while (power * 10 <= n) power *= 10;
  let text = "";
  for (; power >= 1; power /= 10) {
    let count = 0;
    for (; n >= power; n -= power) count++;
    text += digit(count);
  }
  return text;
}

class Peg {
  constructor(name) {
    this.name = name;
    this.top = null;
  }

  push(disc) {
    disc.below = this.top;
    this.top = disc;
  }

  pop() {
    const disc = this.top;
    this.top = disc.below;
    return disc;
  }
}

// console.log has no buffer, so the lines are written together.
const lines = [];
let moves = 0;
function move(count, from, to, spare) {
  if (count === 0) return;
  move(count - 1, from, spare, to);
  to.push(from.pop());
  moves++;
  lines.push(`${toText(moves)}: move disc ${toText(to.top.size)} from ${from.name} to ${to.name}`);
  if (lines.length === 1000) console.log(lines.splice(0).join("\n"));
  move(count - 1, spare, to, from);
}

const left = new Peg("left");
for (let size = 17; size > 0; size--) left.push({ size, below: null });
move(17, left, new Peg("right"), new Peg("middle"));
console.log(lines.join("\n"));
