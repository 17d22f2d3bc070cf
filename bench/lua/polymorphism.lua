local function class()
  local methods = {}
  methods.__index = methods
  return methods
end

local Constant, Unknown = class(), class()
local Sum, Difference, Mean, Blend, Shifted, Damped =
  class(), class(), class(), class(), class(), class()

function Constant:value()
  return self.n
end

function Unknown:value(x)
  return x
end

function Sum:value(x)
  return self.left:value(x) + self.right:value(x)
end

function Difference:value(x)
  return self.left:value(x) - self.right:value(x)
end

function Mean:value(x)
  return (self.left:value(x) + self.right:value(x)) / 2
end

function Blend:value(x)
  return self.left:value(x) * 0.25 + self.right:value(x) * 0.5
end

function Shifted:value(x)
  return self.left:value(x + 1) - self.right:value(x - 1)
end

function Damped:value(x)
  return (self.left:value(x) - self.right:value(x)) * 0.125
end

local seed = 1
local function choose(count)
  seed = (seed * 5 + 3) % 101
  return seed % count
end

local operations = { Sum, Difference, Mean, Blend, Shifted, Damped }

local function grow(depth)
  if depth == 0 then
    if choose(2) == 0 then
      return setmetatable({}, Unknown)
    end
    return setmetatable({ n = choose(9) }, Constant)
  end
  local kind = operations[choose(6) + 1]
  return setmetatable({ left = grow(depth - 1), right = grow(depth - 1) }, kind)
end

local tree = grow(10)
local total = 0
for x = 0, 4999 do
  total = total + tree:value(x / 1000)
end
print(total)
