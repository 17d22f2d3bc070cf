local function newNode(key, value)
  return { key = key, value = value, left = nil, right = nil, height = 1 }
end

local function height(node)
  return node and node.height or 0
end

local function max(a, b)
  return a > b and a or b
end

local function measure(node)
  node.height = 1 + max(height(node.left), height(node.right))
  return node
end

local function rotateRight(node)
  local top = node.left
  node.left = top.right
  top.right = measure(node)
  return measure(top)
end

local function rotateLeft(node)
  local top = node.right
  node.right = top.left
  top.left = measure(node)
  return measure(top)
end

local function lean(node)
  return height(node.left) - height(node.right)
end

local function insert(node, key, value)
  if not node then
    return newNode(key, value)
  end
  if key < node.key then
    node.left = insert(node.left, key, value)
  elseif key > node.key then
    node.right = insert(node.right, key, value)
  else
    node.value = value
  end
  if lean(node) > 1 then
    if lean(node.left) < 0 then
      node.left = rotateLeft(node.left)
    end
    return rotateRight(node)
  end
  if lean(node) < -1 then
    if lean(node.right) > 0 then
      node.right = rotateRight(node.right)
    end
    return rotateLeft(node)
  end
  return measure(node)
end

local Dictionary = {}
Dictionary.__index = Dictionary

function Dictionary.new()
  return setmetatable({ root = nil }, Dictionary)
end

function Dictionary:put(key, value)
  self.root = insert(self.root, key, value)
end

function Dictionary:get(key)
  local node = self.root
  while node do
    if key == node.key then
      return node.value
    end
    if key < node.key then
      node = node.left
    else
      node = node.right
    end
  end
  return nil
end

function Dictionary:each(action)
  local function walk(node)
    if not node then
      return
    end
    walk(node.left)
    action(node.key, node.value)
    walk(node.right)
  end
  walk(self.root)
end

local seed = 1
for _ = 1, 4 do
  local counts = Dictionary.new()
  for _ = 1, 20000 do
    seed = seed * 5 + 3
    while seed >= 10007 do
      seed = seed - 10007
    end
    counts:put(seed, (counts:get(seed) or 0) + 1)
  end
  local total = 0
  counts:each(function(key, count)
    total = total + key * count
  end)
  print(total)
  print(height(counts.root))
end
