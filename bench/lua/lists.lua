local function countPrimes(limit)
  local isPrime = {}
  for i = 1, limit do
    isPrime[i] = true
  end
  local count = 0
  for i = 2, limit do
    if isPrime[i] then
      count = count + 1
      for j = i * i, limit, i do
        isPrime[j] = false
      end
    end
  end
  return count
end

local function median(size)
  local items = {}
  local seed = 1
  for i = 1, size do
    seed = seed * 16807 % 2147483647
    items[i] = seed % 10000
  end
  for i = 2, #items do
    local item, j = items[i], i
    while j > 1 and items[j - 1] > item do
      items[j] = items[j - 1]
      j = j - 1
    end
    items[j] = item
  end
  return items[size / 2 + 1]
end

local function traceOfSquare(size)
  local matrix = {}
  for i = 0, size - 1 do
    local row = {}
    for j = 0, size - 1 do
      row[j + 1] = (i + 2 * j) % 7
    end
    matrix[i + 1] = row
  end
  local trace = 0
  for i = 1, size do
    local row = {}
    for j = 1, size do
      local sum = 0
      for k = 1, size do
        sum = sum + matrix[i][k] * matrix[k][j]
      end
      row[j] = sum
    end
    trace = trace + row[i]
  end
  return trace
end

local function countLeaves(depth)
  local stack = { { depth, 0 } }
  local leaves = 0
  while #stack > 0 do
    local top = table.remove(stack)
    if top[1] == 0 then
      leaves = leaves + top[2]
    else
      stack[#stack + 1] = { top[1] - 1, 0 }
      stack[#stack + 1] = { top[1] - 1, 1 }
    end
  end
  return leaves
end

print(countPrimes(3000000))
print(median(6000))
print(traceOfSquare(200))
print(countLeaves(20))
