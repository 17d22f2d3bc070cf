local function class()
  local methods = {}
  methods.__index = methods
  return methods
end

local Token = class()

function Token.new(type, value)
  return setmetatable({ type = type, value = value, next = nil }, Token)
end

function Token:add(type, value)
  self.next = Token.new(type, value)
  return self.next
end

local Number = class()

function Number.new(value)
  return setmetatable({ value = value }, Number)
end

function Number:accept(visitor)
  return visitor:visitNumber(self)
end

local Negation = class()

function Negation.new(operand)
  return setmetatable({ operand = operand }, Negation)
end

function Negation:accept(visitor)
  return visitor:visitNegation(self)
end

local Binary = class()

function Binary.new(left, operator, right)
  return setmetatable({ left = left, operator = operator, right = right }, Binary)
end

function Binary:accept(visitor)
  return visitor:visitBinary(self)
end

local Parser = class()

function Parser.new(first)
  return setmetatable({ previous = nil, current = first }, Parser)
end

function Parser:match(type)
  if self.current.type ~= type then
    return false
  end
  self.previous, self.current = self.current, self.current.next
  return true
end

function Parser:term()
  local left = self:factor()
  while self:match('+') or self:match('-') do
    left = Binary.new(left, self.previous.type, self:factor())
  end
  return left
end

function Parser:factor()
  local left = self:unary()
  while self:match('*') or self:match('/') do
    left = Binary.new(left, self.previous.type, self:unary())
  end
  return left
end

function Parser:unary()
  if self:match('-') then
    return Negation.new(self:unary())
  end
  if self:match('number') then
    return Number.new(self.previous.value)
  end
  self:match('(')
  local inner = self:term()
  self:match(')')
  return inner
end

local Evaluator = class()

function Evaluator:visitNumber(node)
  return node.value
end

function Evaluator:visitNegation(node)
  return -node.operand:accept(self)
end

function Evaluator:visitBinary(node)
  local left, right = node.left:accept(self), node.right:accept(self)
  if node.operator == '+' then
    return left + right
  end
  if node.operator == '-' then
    return left - right
  end
  if node.operator == '*' then
    return left * right
  end
  return left / right
end

local Printer = class()

function Printer:visitNumber()
  return 'n'
end

function Printer:visitNegation(node)
  return '(- ' .. node.operand:accept(self) .. ')'
end

function Printer:visitBinary(node)
  return '('
    .. node.operator
    .. ' '
    .. node.left:accept(self)
    .. ' '
    .. node.right:accept(self)
    .. ')'
end

local function tokens(n)
  local start = Token.new('number', n)
  local last = start
  for i = 1, 3 do
    last = last:add('+'):add('('):add('number', i):add('-'):add('number', n)
    last = last:add(')'):add('*'):add('-'):add('number', 3):add('/'):add('number', 4)
  end
  last:add('end')
  return start
end

local total, text = 0, ''
for n = 0, 19999 do
  local tree = Parser.new(tokens(n)):term()
  total = total + tree:accept(setmetatable({}, Evaluator))
  text = tree:accept(setmetatable({}, Printer))
end
print(total)
print(text)
