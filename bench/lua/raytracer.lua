local function sqrt(x)
  local guess = x / 2 + 0.5
  while guess * guess - x > 0.000001 do
    guess = (guess + x / guess) / 2
  end
  return guess
end

local Vector = {}
Vector.__index = Vector

local function vector(x, y, z)
  return setmetatable({ x = x, y = y, z = z }, Vector)
end

function Vector:plus(v)
  return vector(self.x + v.x, self.y + v.y, self.z + v.z)
end

function Vector:minus(v)
  return vector(self.x - v.x, self.y - v.y, self.z - v.z)
end

function Vector:times(k)
  return vector(self.x * k, self.y * k, self.z * k)
end

function Vector:dot(v)
  return self.x * v.x + self.y * v.y + self.z * v.z
end

function Vector:unit()
  return self:times(1 / sqrt(self:dot(self)))
end

local Sphere = {}
Sphere.__index = Sphere

function Sphere.new(centre, radius, next)
  return setmetatable({ centre = centre, radius = radius, next = next }, Sphere)
end

function Sphere:distance(origin, direction)
  local offset = self.centre:minus(origin)
  local along = offset:dot(direction)
  local square = along * along - offset:dot(offset) + self.radius * self.radius
  if along < 0 or square < 0 then
    return nil
  end
  return along - sqrt(square)
end

local scene = Sphere.new(vector(0, -101, 5), 100, nil)
for i = -2, 2 do
  scene = Sphere.new(vector(i * 1.5, 0, 5 + i * i / 2), 0.7, scene)
end
local light = vector(1, 2, -1):unit()

local function trace(origin, direction, bounces)
  local nearest, least = nil, 1000
  local sphere = scene
  while sphere do
    local distance = sphere:distance(origin, direction)
    if distance and distance < least then
      nearest, least = sphere, distance
    end
    sphere = sphere.next
  end
  if not nearest then
    return 0
  end
  local point = origin:plus(direction:times(least))
  local normal = point:minus(nearest.centre):unit()
  local brightness = normal:dot(light)
  if brightness < 0 then
    brightness = 0
  end
  if bounces == 0 then
    return brightness
  end
  local reflected = direction:minus(normal:times(2 * direction:dot(normal)))
  return 0.7 * brightness + 0.3 * trace(point, reflected, bounces - 1)
end

local function shade(brightness)
  if brightness > 0.6 then
    return '@'
  end
  if brightness > 0.4 then
    return '+'
  end
  if brightness > 0.1 then
    return '.'
  end
  return ' '
end

for y = 0, 199 do
  local line = ''
  for x = 0, 399 do
    line = line .. shade(trace(vector(0, 0, 0), vector(x / 300 - 0.67, 0.5 - y / 200, 1):unit(), 2))
  end
  print(line)
end
