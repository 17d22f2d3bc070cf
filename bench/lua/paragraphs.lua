local function repeated(piece, count)
  local text = ''
  for _ = 1, count do
    text = text .. piece
  end
  return text
end

local same = 0
for _ = 1, 4000 do
  if repeated('lorem ', 160) == repeated('lorem lorem ', 80) then
    same = same + 1
  end
end
print(same)
