local function map(items, f)
  local results = {}
  for i = 1, #items do
    results[i] = f(items[i])
  end
  return results
end

local function filter(items, keeps)
  local kept = {}
  for i = 1, #items do
    if keeps(items[i]) then
      kept[#kept + 1] = items[i]
    end
  end
  return kept
end

local function fold(items, result, f)
  for i = 1, #items do
    result = f(result, items[i])
  end
  return result
end

local function score(items, factor)
  local scaled = map(items, function(n)
    return n * factor
  end)
  local chosen = filter(scaled, function(n)
    return n % 3 ~= 0
  end)
  local halves = map(chosen, function(n)
    return n / 2
  end)
  return fold(halves, 0, function(sum, n)
    return sum + n
  end)
end

local numbers = {}
for i = 1, 500 do
  numbers[i] = i - 1
end
local total = 0
for round = 0, 7999 do
  total = total + score(numbers, round)
end
print(total)
