local position, speed, bounces, tick = 0, 3, 0, 0
while tick < 8000000 do
  position = position + speed
  if position > 1000 or position < 0 then
    speed = -speed
    bounces = bounces + 1
  end
  tick = tick + 1
end
print(bounces)

local a, b, wraps = 0, 1, 0
local function spin()
  while tick > 0 do
    local sum = a + b
    if sum >= 1009 then
      sum = sum - 1009
      wraps = wraps + 1
    end
    a, b = b, sum
    tick = tick - 2
  end
end
spin()
print(wraps / 100)
