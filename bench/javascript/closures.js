function counter(step) {
  let count = 0;
  return () => (count += step);
}

const compose = (f, g) => (x) => f(g(x));
const adder = (n) => (x) => x + n;

function times(n, action) {
  for (let i = 0; i < n; i++) action(i);
}

class Button {
  constructor(handler) {
    this.handler = handler;
  }
  press(n) {
    return this.handler(n);
  }
}

function main() {
  let total = 0;
  times(400000, () => {
    const next = counter(2);
    const button = new Button(compose(adder(1), adder(next())));
    const press = button.press.bind(button);
    times(6, (j) => {
      total = total + press(j) - next();
    });
  });
  return total;
}
console.log(main());
