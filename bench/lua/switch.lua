local function run(code, start)
  local stack = { start }
  local steps, at = 0, 0
  while true do
    local opcode, operand = code[at + 1], code[at + 2]
    at = at + 2
    if opcode == 'halt' then
      break
    elseif opcode == 'copy' then
      stack[#stack + 1] = stack[#stack]
    elseif opcode == 'add' then
      stack[#stack] = stack[#stack] + operand
    elseif opcode == 'multiply' then
      stack[#stack] = stack[#stack] * operand
    elseif opcode == 'modulo' then
      stack[#stack] = stack[#stack] % operand
    elseif opcode == 'jump' then
      at = operand
    elseif opcode == 'jump if zero' then
      if table.remove(stack) == 0 then
        at = operand
      end
    else
      steps = steps + 1
    end
  end
  return steps
end

-- A table with nil in it is no sequence, so an unused operand is 0.
-- stylua: ignore
local collatz = {
  'copy', 0, 'add', -1, 'jump if zero', 24,
  'count', 0, 'copy', 0, 'modulo', 2, 'jump if zero', 20,
  'multiply', 3, 'add', 1, 'jump', 0,
  'multiply', 0.5, 'jump', 0,
  'halt', 0,
}
local total = 0
for start = 1, 9999 do
  total = total + run(collatz, start)
end
print(total)
