function run(code, start) {
  const stack = [start];
  let steps = 0;
  let at = 0;
  while (true) {
    const opcode = code[at];
    const operand = code[at + 1];
    at += 2;
    if (opcode === "halt") break;
    switch (opcode) {
      case "copy":
        stack.push(stack[stack.length - 1]);
        break;
      case "add":
        stack[stack.length - 1] += operand;
        break;
      case "multiply":
        stack[stack.length - 1] *= operand;
        break;
      case "modulo":
        stack[stack.length - 1] %= operand;
        break;
      case "jump":
        at = operand;
        break;
      case "jump if zero":
        if (stack.pop() === 0) at = operand;
        break;
      default:
        steps++;
    }
  }
  return steps;
}

// prettier-ignore
const collatz = [
  "copy", null, "add", -1, "jump if zero", 24,
  "count", null, "copy", null, "modulo", 2, "jump if zero", 20,
  "multiply", 3, "add", 1, "jump", 0,
  "multiply", 0.5, "jump", 0,
  "halt", null,
];
let total = 0;
for (let start = 1; start < 10000; start++) total += run(collatz, start);
console.log(total);
