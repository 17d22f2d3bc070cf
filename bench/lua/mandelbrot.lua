local function escape(cr, ci, limit)
  local zr, zi = 0, 0
  for n = 0, limit - 1 do
    if zr * zr + zi * zi > 4 then
      return n
    end
    zr, zi = zr * zr - zi * zi + cr, 2 * zr * zi + ci
  end
  return limit
end

local total = 0
for y = 0, 399 do
  for x = 0, 499 do
    total = total + escape(x / 200 - 2, y / 200 - 1, 200)
  end
end
print(total)
