function mod(a, b) {
  while (a >= b) {
    let multiple = b;
    while (multiple * 2 <= a) multiple *= 2;
    a -= multiple;
  }
  return a;
}

function isPrime(n) {
  for (let d = 2; d * d <= n; d++) {
    if (mod(n, d) === 0) return false;
  }
  return true;
}

function gcd(a, b) {
  return b === 0 ? a : gcd(b, mod(a, b));
}

function digitSum(n) {
  let sum = 0;
  while (n > 0) {
    const digit = mod(n, 10);
    sum += digit;
    n = (n - digit) / 10;
  }
  return sum;
}

let primes = 0;
let digits = 0;
let coprime = 0;
for (let n = 2; n < 25000; n++) {
  if (isPrime(n)) {
    primes++;
    digits += digitSum(n);
  }
  if (gcd(n, 5040) === 1) coprime++;
}
console.log(primes);
console.log(digits);
console.log(coprime);
