class Cell {
  constructor(alive) {
    this.alive = alive;
    this.willLive = false;
    this.north = this.south = this.east = this.west = this;
  }

  count() {
    return this.alive ? 1 : 0;
  }

  beside() {
    return this.east.count() + this.west.count();
  }

  decide() {
    const n =
      this.beside() +
      this.north.count() +
      this.north.beside() +
      this.south.count() +
      this.south.beside();
    this.willLive = n === 3 || (n === 2 && this.alive);
  }
}

const size = 40;
let chaos = 0.4;

function makeRow() {
  const first = new Cell(false);
  for (let x = 1; x < size; x++) {
    chaos = 3.99 * chaos * (1 - chaos);
    const cell = new Cell(chaos > 0.7);
    cell.west = first.west;
    cell.east = first;
    first.west.east = cell;
    first.west = cell;
  }
  return first;
}

function stitch(upper, lower) {
  for (let x = 0; x < size; x++) {
    upper.south = lower;
    lower.north = upper;
    upper = upper.east;
    lower = lower.east;
  }
}

const corner = makeRow();
let last = corner;
for (let y = 1; y < size; y++) {
  stitch(last, makeRow());
  last = last.south;
}
stitch(last, corner);

function each(action) {
  let cell = corner;
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      action(cell);
      cell = cell.east;
    }
    cell = cell.south;
  }
}

function draw() {
  let cell = corner;
  for (let y = 0; y < size; y++) {
    let line = "";
    for (let x = 0; x < size; x++) {
      line += cell.alive ? "#" : ".";
      cell = cell.east;
    }
    console.log(line);
    cell = cell.south;
  }
}

function decide(cell) {
  cell.decide();
}
function update(cell) {
  cell.alive = cell.willLive;
}

for (let picture = 0; picture < 60; picture++) {
  for (let generation = 0; generation < 10; generation++) {
    each(decide);
    each(update);
  }
  draw();
}
