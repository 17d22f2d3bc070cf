let position = 0;
let speed = 3;
let bounces = 0;
let tick = 0;
while (tick < 8000000) {
  position += speed;
  if (position > 1000 || position < 0) {
    speed = -speed;
    bounces++;
  }
  tick++;
}
console.log(bounces);

let a = 0;
let b = 1;
let wraps = 0;
function spin() {
  while (tick > 0) {
    let sum = a + b;
    if (sum >= 1009) {
      sum -= 1009;
      wraps++;
    }
    a = b;
    b = sum;
    tick -= 2;
  }
}
spin();
console.log(wraps / 100);
