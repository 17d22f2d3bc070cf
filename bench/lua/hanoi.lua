local function digit(n)
  if n == 0 then
    return '0'
  end
  if n == 1 then
    return '1'
  end
  if n == 2 then
    return '2'
  end
  if n == 3 then
    return '3'
  end
  if n == 4 then
    return '4'
  end
  if n == 5 then
    return '5'
  end
  if n == 6 then
    return '6'
  end
  if n == 7 then
    return '7'
  end
  if n == 8 then
    return '8'
  end
  return '9'
end

local function toText(n)
  local power = 1
  while power * 10 <= n do
    power = power * 10
  end
  local text = ''
  while power >= 1 do
    local count = 0
    while n >= power do
      n, count = n - power, count + 1
    end
    text = text .. digit(count)
    power = power / 10
  end
  return text
end

local Peg = {}
Peg.__index = Peg

function Peg.new(name)
  return setmetatable({ name = name, top = nil }, Peg)
end

function Peg:push(disc)
  disc.below = self.top
  self.top = disc
end

function Peg:pop()
  local disc = self.top
  self.top = disc.below
  return disc
end

local moves = 0
local function move(count, from, to, spare)
  if count == 0 then
    return
  end
  move(count - 1, from, spare, to)
  to:push(from:pop())
  moves = moves + 1
  print(
    toText(moves)
      .. ': move disc '
      .. toText(to.top.size)
      .. ' from '
      .. from.name
      .. ' to '
      .. to.name
  )
  move(count - 1, spare, to, from)
end

local left = Peg.new('left')
for size = 17, 1, -1 do
  left:push({ size = size, below = nil })
end
move(17, left, Peg.new('right'), Peg.new('middle'))
