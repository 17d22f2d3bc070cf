const cons = (head, tail) => (message) => (message === "head" ? head : tail);
const first = (stream) => stream("head");
const rest = (stream) => stream("tail")();

const from = (n) => cons(n, () => from(n + 1));
const map = (f, stream) => cons(f(first(stream)), () => map(f, rest(stream)));
const zip = (f, a, b) => cons(f(first(a), first(b)), () => zip(f, rest(a), rest(b)));

function filter(keep, stream) {
  while (!keep(first(stream))) stream = rest(stream);
  return cons(first(stream), () => filter(keep, rest(stream)));
}

function fold(f, result, stream, count) {
  for (let i = 0; i < count; i++) {
    result = f(result, first(stream));
    stream = rest(stream);
  }
  return result;
}

function every(n) {
  let seen = 0;
  return () => {
    if (++seen < n) return false;
    seen = 0;
    return true;
  };
}

const add = (a, b) => a + b;
const half = (n) => n / 2;

console.log(fold(add, 0, zip(add, filter(every(3), map(half, from(1))), from(10)), 100000));
