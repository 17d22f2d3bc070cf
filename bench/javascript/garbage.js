const wrap = (value) => () => value;

let total = 0;
for (let i = 0; i < 3000000; i++) {
  const bag = { get: wrap(i), name: "bag", self: null };
  bag.self = bag;
  total = total + bag.self.get() - i + 1;
}
console.log(total);
