local function cons(head, tail)
  return function(message)
    if message == 'head' then
      return head
    end
    return tail
  end
end

local function first(stream)
  return stream('head')
end

local function rest(stream)
  return stream('tail')()
end

local function from(n)
  return cons(n, function()
    return from(n + 1)
  end)
end

local function map(f, stream)
  return cons(f(first(stream)), function()
    return map(f, rest(stream))
  end)
end

local function filter(keep, stream)
  while not keep(first(stream)) do
    stream = rest(stream)
  end
  return cons(first(stream), function()
    return filter(keep, rest(stream))
  end)
end

local function zip(f, a, b)
  return cons(f(first(a), first(b)), function()
    return zip(f, rest(a), rest(b))
  end)
end

local function fold(f, result, stream, count)
  for _ = 1, count do
    result = f(result, first(stream))
    stream = rest(stream)
  end
  return result
end

local function every(n)
  local seen = 0
  return function()
    seen = seen + 1
    if seen < n then
      return false
    end
    seen = 0
    return true
  end
end

local function add(a, b)
  return a + b
end

local function half(n)
  return n / 2
end

print(fold(add, 0, zip(add, filter(every(3), map(half, from(1))), from(10)), 100000))
