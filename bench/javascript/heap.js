class Node {
  constructor(low, high) {
    this.middle = (low + high) / 2;
    this.payload = null;
    this.left = null;
    this.right = null;
    if (high - low > 1) {
      this.left = new Node(low, this.middle);
      this.right = new Node(this.middle, high);
    }
  }
}

class Point {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }

  plus(other) {
    return new Point(this.x + other.x, this.y + other.y);
  }
}

function leaf(node, key) {
  while (node.left !== null) node = key < node.middle ? node.left : node.right;
  return node;
}

const size = 262144;
const root = new Node(0, size);
let key = 0;
let total = 0;
for (let i = 0; i < 500000; i++) {
  key += 7919;
  if (key >= size) key -= size;
  const node = leaf(root, key);
  let point = node.payload ?? new Point(0, 0);
  for (let j = 0; j < 4; j++) point = point.plus(new Point(1, j));
  node.payload = point;
  total += point.x;
}
console.log(total);
