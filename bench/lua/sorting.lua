local function merge(a, b, before)
  local head = { item = nil, next = nil }
  local tail = head
  while a and b do
    if before(a.item, b.item) then
      tail.next, a = a, a.next
    else
      tail.next, b = b, b.next
    end
    tail = tail.next
  end
  tail.next = a or b
  return head.next
end

local function sort(list, before)
  if not list or not list.next then
    return list
  end
  local middle, ahead = list, list.next
  while ahead and ahead.next do
    middle, ahead = middle.next, ahead.next.next
  end
  local rest = middle.next
  middle.next = nil
  return merge(sort(list, before), sort(rest, before), before)
end

local function ascending(a, b)
  return a < b
end

local x, total = 0.3, 0
for _ = 1, 60 do
  local list
  for _ = 1, 5000 do
    x = 3.99 * x * (1 - x)
    list = { item = x, next = list }
  end
  total = total + sort(list, ascending).item
end
print(total)
