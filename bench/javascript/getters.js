class Rectangle {
  static made = 0;

  constructor(width, height) {
    this.width = width;
    this.height = height;
  }

  static square(side) {
    Rectangle.made++;
    return new this(side, side);
  }

  get area() {
    return this.width * this.height;
  }
  get perimeter() {
    return 2 * (this.width + this.height);
  }
  get compactness() {
    return this.area / this.perimeter;
  }
}

class Frame extends Rectangle {
  get area() {
    return super.area - (this.width - 2) * (this.height - 2);
  }
}

let total = 0;
for (let i = 3; i < 3000000; i++) {
  total += Rectangle.square(i).compactness + Frame.square(i).compactness;
}
console.log(total);
console.log(Rectangle.made);
