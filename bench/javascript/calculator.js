class Token {
  constructor(type, value) {
    this.type = type;
    this.value = value;
    this.next = null;
  }

  add(type, value = null) {
    return (this.next = new Token(type, value));
  }
}

class Literal {
  constructor(value) {
    this.value = value;
  }
  accept(visitor) {
    return visitor.visitNumber(this);
  }
}

class Negation {
  constructor(operand) {
    this.operand = operand;
  }
  accept(visitor) {
    return visitor.visitNegation(this);
  }
}

class Binary {
  constructor(left, operator, right) {
    this.left = left;
    this.operator = operator;
    this.right = right;
  }

  accept(visitor) {
    return visitor.visitBinary(this);
  }
}

class Parser {
  constructor(first) {
    this.previous = null;
    this.current = first;
  }

  match(type) {
    if (this.current.type !== type) return false;
    this.previous = this.current;
    this.current = this.current.next;
    return true;
  }

  term() {
    let left = this.factor();
    while (this.match("+") || this.match("-"))
      left = new Binary(left, this.previous.type, this.factor());
    return left;
  }

  factor() {
    let left = this.unary();
    while (this.match("*") || this.match("/"))
      left = new Binary(left, this.previous.type, this.unary());
    return left;
  }

  unary() {
    if (this.match("-")) return new Negation(this.unary());
    if (this.match("number")) return new Literal(this.previous.value);
    this.match("(");
    const inner = this.term();
    this.match(")");
    return inner;
  }
}

class Evaluator {
  visitNumber(node) {
    return node.value;
  }
  visitNegation(node) {
    return -node.operand.accept(this);
  }

  visitBinary(node) {
    const left = node.left.accept(this);
    const right = node.right.accept(this);
    if (node.operator === "+") return left + right;
    if (node.operator === "-") return left - right;
    if (node.operator === "*") return left * right;
    return left / right;
  }
}

class Printer {
  visitNumber() {
    return "n";
  }
  visitNegation(node) {
    return `(- ${node.operand.accept(this)})`;
  }

  visitBinary(node) {
    return `(${node.operator} ${node.left.accept(this)} ${node.right.accept(this)})`;
  }
}

function tokens(n) {
  const start = new Token("number", n);
  let last = start;
  for (let i = 1; i <= 3; i++) {
    last = last.add("+").add("(").add("number", i).add("-").add("number", n);
    last = last.add(")").add("*").add("-").add("number", 3).add("/").add("number", 4);
  }
  last.add("end");
  return start;
}

let total = 0;
let text = "";
for (let n = 0; n < 20000; n++) {
  const tree = new Parser(tokens(n)).term();
  total += tree.accept(new Evaluator());
  text = tree.accept(new Printer());
}
console.log(total);
console.log(text);
