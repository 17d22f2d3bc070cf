// console.log has no buffer, so the lines are written together.
const lines = [];
for (let i = 0; i < 600000; i++) {
  lines.push(i, i / 7, "a line of ordinary text", i > 1000);
  if (lines.length === 1000) console.log(lines.splice(0).join("\n"));
}
