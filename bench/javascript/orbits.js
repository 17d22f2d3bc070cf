function sqrt(x) {
  let guess = x / 2 + 0.5;
  for (let i = 0; i < 8; i++) guess = (guess + x / guess) / 2;
  return guess;
}

class Body {
  constructor(x, y, vx, vy, mass, next) {
    this.x = x;
    this.y = y;
    this.vx = vx;
    this.vy = vy;
    this.mass = mass;
    this.next = next;
  }

  attract(other, dt) {
    const dx = this.x - other.x;
    const dy = this.y - other.y;
    const square = dx * dx + dy * dy;
    const pull = dt / (square * sqrt(square));
    this.vx -= dx * other.mass * pull;
    this.vy -= dy * other.mass * pull;
    other.vx += dx * this.mass * pull;
    other.vy += dy * this.mass * pull;
  }
}

function advance(bodies, dt) {
  for (let a = bodies; a !== null; a = a.next) {
    for (let b = a.next; b !== null; b = b.next) a.attract(b, dt);
    a.x += a.vx * dt;
    a.y += a.vy * dt;
  }
}

let bodies = new Body(0, 0, 0, 0, 10, null);
for (let r = 2; r < 10; r += 2) bodies = new Body(r, 0, 0, sqrt(10 / r), 0.001, bodies);
for (let step = 0; step < 100000; step++) advance(bodies, 0.001);
console.log(bodies.x);
