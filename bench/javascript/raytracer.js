function sqrt(x) {
  let guess = x / 2 + 0.5;
  while (guess * guess - x > 0.000001) guess = (guess + x / guess) / 2;
  return guess;
}

class Vector {
  constructor(x, y, z) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  plus(v) {
    return new Vector(this.x + v.x, this.y + v.y, this.z + v.z);
  }
  minus(v) {
    return new Vector(this.x - v.x, this.y - v.y, this.z - v.z);
  }
  times(k) {
    return new Vector(this.x * k, this.y * k, this.z * k);
  }
  dot(v) {
    return this.x * v.x + this.y * v.y + this.z * v.z;
  }
  unit() {
    return this.times(1 / sqrt(this.dot(this)));
  }
}

class Sphere {
  constructor(centre, radius, next) {
    this.centre = centre;
    this.radius = radius;
    this.next = next;
  }

  distance(origin, direction) {
    const offset = this.centre.minus(origin);
    const along = offset.dot(direction);
    const square = along * along - offset.dot(offset) + this.radius * this.radius;
    if (along < 0 || square < 0) return null;
    return along - sqrt(square);
  }
}

let scene = new Sphere(new Vector(0, -101, 5), 100, null);
for (let i = -2; i <= 2; i++)
  scene = new Sphere(new Vector(i * 1.5, 0, 5 + (i * i) / 2), 0.7, scene);
const light = new Vector(1, 2, -1).unit();

function trace(origin, direction, bounces) {
  let nearest = null;
  let least = 1000;
  for (let sphere = scene; sphere !== null; sphere = sphere.next) {
    const distance = sphere.distance(origin, direction);
    if (distance !== null && distance < least) {
      nearest = sphere;
      least = distance;
    }
  }
  if (nearest === null) return 0;
  const point = origin.plus(direction.times(least));
  const normal = point.minus(nearest.centre).unit();
  let brightness = normal.dot(light);
  if (brightness < 0) brightness = 0;
  if (bounces === 0) return brightness;
  const reflected = direction.minus(normal.times(2 * direction.dot(normal)));
  return 0.7 * brightness + 0.3 * trace(point, reflected, bounces - 1);
}

function shade(brightness) {
  if (brightness > 0.6) return "@";
  if (brightness > 0.4) return "+";
  if (brightness > 0.1) return ".";
  return " ";
}

for (let y = 0; y < 200; y++) {
  let line = "";
  for (let x = 0; x < 400; x++) {
    line += shade(
      trace(new Vector(0, 0, 0), new Vector(x / 300 - 0.67, 0.5 - y / 200, 1).unit(), 2),
    );
  }
  console.log(line);
}
