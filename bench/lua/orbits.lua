local function sqrt(x)
  local guess = x / 2 + 0.5
  for _ = 1, 8 do
    guess = (guess + x / guess) / 2
  end
  return guess
end

local Body = {}
Body.__index = Body

function Body.new(x, y, vx, vy, mass, next)
  return setmetatable({ x = x, y = y, vx = vx, vy = vy, mass = mass, next = next }, Body)
end

function Body:attract(other, dt)
  local dx, dy = self.x - other.x, self.y - other.y
  local square = dx * dx + dy * dy
  local pull = dt / (square * sqrt(square))
  self.vx = self.vx - dx * other.mass * pull
  self.vy = self.vy - dy * other.mass * pull
  other.vx = other.vx + dx * self.mass * pull
  other.vy = other.vy + dy * self.mass * pull
end

local function advance(bodies, dt)
  local a = bodies
  while a do
    local b = a.next
    while b do
      a:attract(b, dt)
      b = b.next
    end
    a.x = a.x + a.vx * dt
    a.y = a.y + a.vy * dt
    a = a.next
  end
end

local bodies = Body.new(0, 0, 0, 0, 10, nil)
for r = 2, 8, 2 do
  bodies = Body.new(r, 0, 0, sqrt(10 / r), 0.001, bodies)
end
for _ = 1, 100000 do
  advance(bodies, 0.001)
end
print(bodies.x)
