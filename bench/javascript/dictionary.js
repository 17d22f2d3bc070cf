class Node {
  constructor(key, value) {
    this.key = key;
    this.value = value;
    this.left = null;
    this.right = null;
    this.height = 1;
  }
}

function height(node) {
  return node === null ? 0 : node.height;
}

function max(a, b) {
  return a > b ? a : b;
}

function measure(node) {
  node.height = 1 + max(height(node.left), height(node.right));
  return node;
}

function rotateRight(node) {
  const top = node.left;
  node.left = top.right;
  top.right = measure(node);
  return measure(top);
}

function rotateLeft(node) {
  const top = node.right;
  node.right = top.left;
  top.left = measure(node);
  return measure(top);
}

function lean(node) {
  return height(node.left) - height(node.right);
}

function insert(node, key, value) {
  if (node === null) return new Node(key, value);
  if (key < node.key) node.left = insert(node.left, key, value);
  else if (key > node.key) node.right = insert(node.right, key, value);
  else node.value = value;
  if (lean(node) > 1) {
    if (lean(node.left) < 0) node.left = rotateLeft(node.left);
    return rotateRight(node);
  }
  if (lean(node) < -1) {
    if (lean(node.right) > 0) node.right = rotateRight(node.right);
    return rotateLeft(node);
  }
  return measure(node);
}

class Dictionary {
  root = null;

  put(key, value) {
    this.root = insert(this.root, key, value);
  }

  get(key) {
    let node = this.root;
    while (node !== null) {
      if (key === node.key) return node.value;
      node = key < node.key ? node.left : node.right;
    }
    return null;
  }

  each(action) {
    function walk(node) {
      if (node === null) return;
      walk(node.left);
      action(node.key, node.value);
      walk(node.right);
    }
    walk(this.root);
  }
}

let seed = 1;
for (let round = 0; round < 4; round++) {
  const counts = new Dictionary();
  for (let i = 0; i < 20000; i++) {
    seed = seed * 5 + 3;
    while (seed >= 10007) seed -= 10007;
    counts.put(seed, (counts.get(seed) ?? 0) + 1);
  }
  let total = 0;
  counts.each((key, count) => {
    total += key * count;
  });
  console.log(total);
  console.log(height(counts.root));
}
