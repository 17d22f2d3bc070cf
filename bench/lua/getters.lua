-- Lua has no getters, so they are methods.
local Rectangle = { made = 0 }
Rectangle.__index = Rectangle

function Rectangle:square(side)
  Rectangle.made = Rectangle.made + 1
  return setmetatable({ width = side, height = side }, self)
end

function Rectangle:area()
  return self.width * self.height
end

function Rectangle:perimeter()
  return 2 * (self.width + self.height)
end

function Rectangle:compactness()
  return self:area() / self:perimeter()
end

local Frame = setmetatable({}, Rectangle)
Frame.__index = Frame

function Frame:area()
  return Rectangle.area(self) - (self.width - 2) * (self.height - 2)
end

local total = 0
for i = 3, 2999999 do
  total = total + (Rectangle:square(i):compactness() + Frame:square(i):compactness())
end
print(total)
print(Rectangle.made)
