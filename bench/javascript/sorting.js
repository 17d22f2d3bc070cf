class Cell {
  constructor(item, next) {
    this.item = item;
    this.next = next;
  }
}

function merge(a, b, before) {
  const head = new Cell(null, null);
  let tail = head;
  while (a !== null && b !== null) {
    if (before(a.item, b.item)) {
      tail.next = a;
      a = a.next;
    } else {
      tail.next = b;
      b = b.next;
    }
    tail = tail.next;
  }
  tail.next = a ?? b;
  return head.next;
}

function sort(list, before) {
  if (list === null || list.next === null) return list;
  let middle = list;
  for (let ahead = list.next; ahead !== null && ahead.next !== null; ahead = ahead.next.next) {
    middle = middle.next;
  }
  const rest = middle.next;
  middle.next = null;
  return merge(sort(list, before), sort(rest, before), before);
}

const ascending = (a, b) => a < b;

let x = 0.3;
let total = 0;
for (let round = 0; round < 60; round++) {
  let list = null;
  for (let i = 0; i < 5000; i++) {
    x = 3.99 * x * (1 - x);
    list = new Cell(x, list);
  }
  total += sort(list, ascending).item;
}
console.log(total);
