local function mod(a, b)
  while a >= b do
    local multiple = b
    while multiple * 2 <= a do
      multiple = multiple * 2
    end
    a = a - multiple
  end
  return a
end

local function isPrime(n)
  local d = 2
  while d * d <= n do
    if mod(n, d) == 0 then
      return false
    end
    d = d + 1
  end
  return true
end

local function gcd(a, b)
  if b == 0 then
    return a
  end
  return gcd(b, mod(a, b))
end

local function digitSum(n)
  local sum = 0
  while n > 0 do
    local digit = mod(n, 10)
    sum = sum + digit
    n = (n - digit) / 10
  end
  return sum
end

local primes, digits, coprime = 0, 0, 0
for n = 2, 24999 do
  if isPrime(n) then
    primes = primes + 1
    digits = digits + digitSum(n)
  end
  if gcd(n, 5040) == 1 then
    coprime = coprime + 1
  end
end
print(primes)
print(digits)
print(coprime)
