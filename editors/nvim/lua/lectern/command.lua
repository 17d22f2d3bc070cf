-- :Lectern and the operator.
local buffers = require('lectern.buffer')
local output = require('lectern.output')
local server = require('lectern.server')
local view = require('lectern.view')

local M = {}

-- A command gets only the numbers of its lines, which do not tell `'<,'>` from `2,3`.
local range_is_selection = false

---Looks at the command line that is about to be executed.
function M.note_range()
  range_is_selection = not vim.v.event.abort and vim.fn.getcmdline():find("'<,'>%s*Le") ~= nil
end

---Evaluates part of the current buffer. An empty range means the item around it.
---@param from integer[] a line and a byte column, both from 0
---@param to integer[] likewise, and excluded
local function evaluate(from, to)
  local buffer = vim.api.nvim_get_current_buf()
  local client = server.client(buffer)
  if not client then
    return
  end
  ---@param place integer[]
  ---@return lsp.Position
  local function position(place)
    local line = vim.fn.getline(place[1] + 1)
    local character = vim.str_utfindex(line, client.offset_encoding, place[2], false)
    return { line = place[1], character = character }
  end
  server.execute(buffer, 'eval', { range = { start = position(from), ['end'] = position(to) } })
end

---@param first integer from 1
---@param last integer included
local function evaluate_lines(first, last)
  evaluate({ first - 1, 0 }, { last - 1, #vim.fn.getline(last) })
end

---Evaluates from one mark to another.
---@param first string
---@param last string
---@param exclusive boolean whether to leave out the character at the last mark
local function evaluate_marked(first, last, exclusive)
  local lines =
    vim.fn.getregionpos(vim.fn.getpos(first), vim.fn.getpos(last), { exclusive = exclusive })
  local from, to = lines[1][1], lines[#lines][2]
  evaluate({ from[2] - 1, math.max(from[3] - 1, 0) }, { to[2] - 1, to[3] })
end

---@param arguments vim.api.keyset.create_user_command.command_args
---@param code string
local function eval(arguments, code)
  if code ~= '' then
    server.execute(buffers.current(), 'eval', { code = code }, function(answer)
      -- What such code prints has no line to stand beside.
      if answer.output ~= '' then
        output.reveal()
      end
    end)
  elseif arguments.range == 0 then
    local cursor = { vim.fn.line('.') - 1, vim.fn.col('.') - 1 }
    evaluate(cursor, cursor)
  elseif range_is_selection and vim.fn.visualmode() == 'v' then
    evaluate_marked("'<", "'>", vim.o.selection == 'exclusive')
  else
    evaluate_lines(arguments.line1, arguments.line2)
  end
end

---@param chapter string empty for the last
local function show_clox(chapter)
  if not chapter:find('^%d?%d?$') then
    vim.notify(':Lectern clox takes the number of a chapter', vim.log.levels.ERROR)
    return
  end
  view.open('clox', { view = 'bytecode', format = 'book', chapter = tonumber(chapter) })
end

---@param name 'run'|'profile'
local function run(name)
  if server.execute(buffers.current(), name) then
    output.reveal()
  end
end

---@type table<string, fun()>
local actions = {
  output = output.reveal,
  run = function()
    run('run')
  end,
  profile = function()
    run('profile')
  end,
  stop = function()
    server.execute(buffers.current(), 'stop')
  end,
  reset = function()
    server.execute(buffers.current(), 'reset')
  end,
}
for _, name in ipairs(view.names) do
  actions[name] = function()
    view.open(name, { view = name })
  end
end

local names = vim.list_extend({ 'eval', 'clox' }, vim.tbl_keys(actions))
table.sort(names)

---@param arguments vim.api.keyset.create_user_command.command_args
function M.execute(arguments)
  local name, rest = arguments.args:match('^(%S+)%s*(.*)')
  if name == 'eval' then
    eval(arguments, rest)
  elseif name == 'clox' then
    show_clox(rest)
  elseif not actions[name] then
    vim.notify(':Lectern takes one of ' .. table.concat(names, ', '), vim.log.levels.ERROR)
  elseif rest ~= '' or arguments.range > 0 then
    vim.notify('Only :Lectern eval takes code or a range', vim.log.levels.ERROR)
  else
    actions[name]()
  end
  range_is_selection = false
end

---@param lead string the word to complete
---@param line string the command line up to the cursor
---@return string[]
function M.complete(lead, line)
  if line:find('Le%a*%s+%S+%s') then
    return {}
  end
  return vim.tbl_filter(function(name)
    return vim.startswith(name, lead)
  end, names)
end

---The 'operatorfunc' of <Plug>(lectern-operator).
---@param motion 'char'|'line'|'block'
function M.operator(motion)
  if motion == 'char' then
    evaluate_marked("'[", "']", false)
  else
    evaluate_lines(vim.fn.line("'["), vim.fn.line("']"))
  end
end

return M
