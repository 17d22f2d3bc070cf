local function digit(n)
  if n < 2 then
    return n == 0 and 'zero' or 'one'
  end
  if n == 2 then
    return 'two'
  end
  if n == 3 then
    return 'three'
  end
  return 'four'
end

local entries
local function tally(key)
  local entry = entries
  while entry and entry.key ~= key do
    entry = entry.next
  end
  if not entry then
    entries = { key = key, count = 0, next = entries }
    entry = entries
  end
  entry.count = entry.count + 1
end

local matches = 0
for _ = 1, 30000 do
  for a = 0, 4 do
    local line = ''
    for b = 0, 4 do
      local word = digit(a) .. '-' .. digit(b)
      tally(word)
      if word == 'two-three' then
        matches = matches + 1
      end
      line = line .. word .. ' '
    end
    if line == 'one-zero one-one one-two one-three one-four ' then
      matches = matches + 1
    end
  end
end
print(matches)
print(entries.count)
