class Constant {
  constructor(n) {
    this.n = n;
  }
  value() {
    return this.n;
  }
}

class Unknown {
  value(x) {
    return x;
  }
}

class Operation {
  constructor(left, right) {
    this.left = left;
    this.right = right;
  }
}

class Sum extends Operation {
  value(x) {
    return this.left.value(x) + this.right.value(x);
  }
}

class Difference extends Operation {
  value(x) {
    return this.left.value(x) - this.right.value(x);
  }
}

class Mean extends Operation {
  value(x) {
    return (this.left.value(x) + this.right.value(x)) / 2;
  }
}

class Blend extends Operation {
  value(x) {
    return this.left.value(x) * 0.25 + this.right.value(x) * 0.5;
  }
}

class Shifted extends Operation {
  value(x) {
    return this.left.value(x + 1) - this.right.value(x - 1);
  }
}

class Damped extends Operation {
  value(x) {
    return (this.left.value(x) - this.right.value(x)) * 0.125;
  }
}

let seed = 1;
function choose(count) {
  seed = (seed * 5 + 3) % 101;
  return seed % count;
}

const operations = [Sum, Difference, Mean, Blend, Shifted, Damped];

function grow(depth) {
  if (depth === 0) return choose(2) === 0 ? new Unknown() : new Constant(choose(9));
  const Kind = operations[choose(6)];
  return new Kind(grow(depth - 1), grow(depth - 1));
}

const tree = grow(10);
let total = 0;
for (let x = 0; x < 5000; x++) total += tree.value(x / 1000);
console.log(total);
