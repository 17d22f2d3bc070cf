local Queen = {}
Queen.__index = Queen

function Queen.new(row, column, previous)
  return setmetatable({ row = row, column = column, previous = previous }, Queen)
end

local function abs(n)
  return n < 0 and -n or n
end

function Queen:attacks(row, column)
  return column == self.column or abs(column - self.column) == row - self.row
end

local function isSafe(queen, row, column)
  while queen do
    if queen:attacks(row, column) then
      return false
    end
    queen = queen.previous
  end
  return true
end

local function solve(size, row, placed)
  if row == size then
    return 1
  end
  local count = 0
  for column = 0, size - 1 do
    if isSafe(placed, row, column) then
      count = count + solve(size, row + 1, Queen.new(row, column, placed))
    end
  end
  return count
end

for size = 1, 10 do
  print(solve(size, 0, nil))
end
