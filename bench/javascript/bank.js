class Account {
  constructor(owner, next) {
    this.owner = owner;
    this.next = next;
    this.balance = 0;
    this.history = null;
  }

  record(kind, amount) {
    this.balance += amount;
    this.history = { kind, amount, previous: this.history };
  }

  available() {
    return this.balance;
  }

  deposit(amount) {
    this.record("deposit", amount);
  }

  withdraw(amount) {
    if (amount > this.available()) return "refused";
    this.record("withdrawal", -amount);
    return "ok";
  }

  endMonth() {
    let fees = 0;
    for (let t = this.history; t !== null; t = t.previous) {
      if (t.kind === "fee") fees -= t.amount;
    }
    this.history = null;
    return fees;
  }
}

class Savings extends Account {
  constructor(owner, next, rate) {
    super(owner, next);
    this.rate = rate;
  }

  endMonth() {
    this.record("interest", this.balance * this.rate);
    return super.endMonth();
  }
}

class Checking extends Account {
  withdraw(amount) {
    const status = super.withdraw(amount);
    if (status === "ok") this.record("fee", -0.5);
    return status;
  }
}

class Credit extends Checking {
  available() {
    return super.available() + 500;
  }
}

let accounts = null;
for (let i = 0; i < 100; i++) {
  accounts = new Credit("Ada", new Checking("Brian", new Savings("Grace", accounts, 0.001)));
}

let chaos = 0.2;
function random(limit) {
  chaos = 3.99 * chaos * (1 - chaos);
  return chaos * limit;
}

let refusals = 0;
let fees = 0;
for (let month = 0; month < 80; month++) {
  for (let day = 0; day < 30; day++) {
    for (let account = accounts; account !== null; account = account.next) {
      account.deposit(random(100));
      if (account.withdraw(random(130)) === "refused") refusals++;
    }
  }
  for (let account = accounts; account !== null; account = account.next) fees += account.endMonth();
}
console.log(refusals);
console.log(fees);
console.log(accounts.balance);
