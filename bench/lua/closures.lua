local function counter(step)
  local count = 0
  return function()
    count = count + step
    return count
  end
end

local function compose(f, g)
  return function(x)
    return f(g(x))
  end
end

local function adder(n)
  return function(x)
    return x + n
  end
end

local function times(n, action)
  for i = 0, n - 1 do
    action(i)
  end
end

local Button = {}
Button.__index = Button

function Button.new(handler)
  return setmetatable({ handler = handler }, Button)
end

function Button:press(n)
  return self.handler(n)
end

local function main()
  local total = 0
  times(400000, function()
    local next = counter(2)
    local button = Button.new(compose(adder(1), adder(next())))
    -- Lua has no bound methods.
    local function press(n)
      return button:press(n)
    end
    times(6, function(j)
      total = total + press(j) - next()
    end)
  end)
  return total
end
print(main())
