local function wrap(value)
  return function()
    return value
  end
end

local total = 0
for i = 0, 2999999 do
  local bag = { get = wrap(i), name = 'bag', self = nil }
  bag.self = bag
  total = total + bag.self.get() - i + 1
end
print(total)
