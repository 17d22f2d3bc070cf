local function newNode(low, high)
  local node = { middle = (low + high) / 2, payload = nil, left = nil, right = nil }
  if high - low > 1 then
    node.left = newNode(low, node.middle)
    node.right = newNode(node.middle, high)
  end
  return node
end

local Point = {}
Point.__index = Point

function Point.new(x, y)
  return setmetatable({ x = x, y = y }, Point)
end

function Point:plus(other)
  return Point.new(self.x + other.x, self.y + other.y)
end

local function leaf(node, key)
  while node.left do
    if key < node.middle then
      node = node.left
    else
      node = node.right
    end
  end
  return node
end

local size = 262144
local root = newNode(0, size)
local key, total = 0, 0
for _ = 1, 500000 do
  key = key + 7919
  if key >= size then
    key = key - size
  end
  local node = leaf(root, key)
  local point = node.payload or Point.new(0, 0)
  for j = 0, 3 do
    point = point:plus(Point.new(1, j))
  end
  node.payload = point
  total = total + point.x
end
print(total)
