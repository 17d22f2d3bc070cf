local function class(parent)
  local methods = setmetatable({}, parent)
  methods.__index = methods
  return methods
end

local Account = class()

function Account:new(owner, next)
  return setmetatable({ owner = owner, next = next, balance = 0, history = nil }, self)
end

function Account:record(kind, amount)
  self.balance = self.balance + amount
  self.history = { kind = kind, amount = amount, previous = self.history }
end

function Account:available()
  return self.balance
end

function Account:deposit(amount)
  self:record('deposit', amount)
end

function Account:withdraw(amount)
  if amount > self:available() then
    return 'refused'
  end
  self:record('withdrawal', -amount)
  return 'ok'
end

function Account:endMonth()
  local fees = 0
  local t = self.history
  while t do
    if t.kind == 'fee' then
      fees = fees - t.amount
    end
    t = t.previous
  end
  self.history = nil
  return fees
end

local Savings = class(Account)

function Savings:new(owner, next, rate)
  local account = Account.new(self, owner, next)
  account.rate = rate
  return account
end

function Savings:endMonth()
  self:record('interest', self.balance * self.rate)
  return Account.endMonth(self)
end

local Checking = class(Account)

function Checking:withdraw(amount)
  local status = Account.withdraw(self, amount)
  if status == 'ok' then
    self:record('fee', -0.5)
  end
  return status
end

local Credit = class(Checking)

function Credit:available()
  return Checking.available(self) + 500
end

local accounts
for _ = 1, 100 do
  accounts = Credit:new('Ada', Checking:new('Brian', Savings:new('Grace', accounts, 0.001)))
end

local chaos = 0.2
local function random(limit)
  chaos = 3.99 * chaos * (1 - chaos)
  return chaos * limit
end

local refusals, fees = 0, 0
for _ = 1, 80 do
  for _ = 1, 30 do
    local account = accounts
    while account do
      account:deposit(random(100))
      if account:withdraw(random(130)) == 'refused' then
        refusals = refusals + 1
      end
      account = account.next
    end
  end
  local account = accounts
  while account do
    fees = fees + account:endMonth()
    account = account.next
  end
end
print(refusals)
print(fees)
print(accounts.balance)
