class Town {
  constructor(next) {
    this.next = next;
    this.roads = null;
    this.distance = null;
  }

  connect(other, length) {
    this.roads = { to: other, length, next: this.roads };
    other.roads = { to: this, length, next: other.roads };
  }
}

class Heap {
  constructor(priority, item) {
    this.priority = priority;
    this.item = item;
    this.left = null;
    this.right = null;
  }
}

function meld(a, b) {
  if (a === null) return b;
  if (b === null) return a;
  if (b.priority < a.priority) return meld(b, a);
  const melded = meld(a.right, b);
  a.right = a.left;
  a.left = melded;
  return a;
}

let chaos = 0.3;
function random(limit) {
  chaos = 3.99 * chaos * (1 - chaos);
  return chaos * limit;
}

let towns = new Town(null);
for (let i = 1; i < 2000; i++) {
  towns = new Town(towns);
  for (let j = 0; j < 3; j++) {
    let other = towns.next;
    for (let skip = random(60); skip > 1 && other.next !== null; skip--) other = other.next;
    towns.connect(other, 1 + random(20));
  }
}

function farthest(start) {
  for (let town = towns; town !== null; town = town.next) town.distance = null;
  let queue = new Heap(0, start);
  let longest = 0;
  while (queue !== null) {
    const { item: town, priority: distance } = queue;
    queue = meld(queue.left, queue.right);
    if (town.distance === null) {
      town.distance = distance;
      longest = distance;
      for (let road = town.roads; road !== null; road = road.next) {
        if (road.to.distance === null)
          queue = meld(queue, new Heap(distance + road.length, road.to));
      }
    }
  }
  return longest;
}

let start = towns;
for (let i = 0; i < 40; i++) {
  console.log(farthest(start));
  start = start.next;
}
