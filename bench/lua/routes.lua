local Town = {}
Town.__index = Town

function Town.new(next)
  return setmetatable({ next = next, roads = nil, distance = nil }, Town)
end

function Town:connect(other, length)
  self.roads = { to = other, length = length, next = self.roads }
  other.roads = { to = self, length = length, next = other.roads }
end

local function newHeap(priority, item)
  return { priority = priority, item = item, left = nil, right = nil }
end

local function meld(a, b)
  if not a then
    return b
  end
  if not b then
    return a
  end
  if b.priority < a.priority then
    return meld(b, a)
  end
  a.left, a.right = meld(a.right, b), a.left
  return a
end

local chaos = 0.3
local function random(limit)
  chaos = 3.99 * chaos * (1 - chaos)
  return chaos * limit
end

local towns = Town.new(nil)
for _ = 2, 2000 do
  towns = Town.new(towns)
  for _ = 1, 3 do
    local other, skip = towns.next, random(60)
    while skip > 1 and other.next do
      other, skip = other.next, skip - 1
    end
    towns:connect(other, 1 + random(20))
  end
end

local function farthest(start)
  local each = towns
  while each do
    each.distance = nil
    each = each.next
  end
  local queue = newHeap(0, start)
  local longest = 0
  while queue do
    local town, distance = queue.item, queue.priority
    queue = meld(queue.left, queue.right)
    if not town.distance then
      town.distance = distance
      longest = distance
      local road = town.roads
      while road do
        if not road.to.distance then
          queue = meld(queue, newHeap(distance + road.length, road.to))
        end
        road = road.next
      end
    end
  end
  return longest
end

local start = towns
for _ = 1, 40 do
  print(farthest(start))
  start = start.next
end
