local Cell = {}
Cell.__index = Cell

function Cell.new(alive)
  local self = setmetatable({ alive = alive, willLive = false }, Cell)
  self.north, self.south, self.east, self.west = self, self, self, self
  return self
end

function Cell:count()
  return self.alive and 1 or 0
end

function Cell:beside()
  return self.east:count() + self.west:count()
end

function Cell:decide()
  local n = self:beside()
    + self.north:count()
    + self.north:beside()
    + self.south:count()
    + self.south:beside()
  self.willLive = n == 3 or (n == 2 and self.alive)
end

local size = 40
local chaos = 0.4

local function makeRow()
  local first = Cell.new(false)
  for _ = 2, size do
    chaos = 3.99 * chaos * (1 - chaos)
    local cell = Cell.new(chaos > 0.7)
    cell.west, cell.east = first.west, first
    first.west.east = cell
    first.west = cell
  end
  return first
end

local function stitch(upper, lower)
  for _ = 1, size do
    upper.south, lower.north = lower, upper
    upper, lower = upper.east, lower.east
  end
end

local corner = makeRow()
local last = corner
for _ = 2, size do
  stitch(last, makeRow())
  last = last.south
end
stitch(last, corner)

local function each(action)
  local cell = corner
  for _ = 1, size do
    for _ = 1, size do
      action(cell)
      cell = cell.east
    end
    cell = cell.south
  end
end

local function draw()
  local cell = corner
  for _ = 1, size do
    local line = ''
    for _ = 1, size do
      line = line .. (cell.alive and '#' or '.')
      cell = cell.east
    end
    print(line)
    cell = cell.south
  end
end

local function decide(cell)
  cell:decide()
end

local function update(cell)
  cell.alive = cell.willLive
end

for _ = 1, 60 do
  for _ = 1, 10 do
    each(decide)
    each(update)
  end
  draw()
end
