-- The window that shows what runs print and how they end.
local scratch = require('lectern.scratch')

local M = {}

---Each start is followed by any amount of output, then by one result or one error.
---A note may come at any time.
---@class lectern.OutputEvent
---@field uri string
---@field kind 'start'|'output'|'result'|'error'|'note'
---@field text string

-- Earlier runs are dropped past this, which is more than the server sends for one run.
local max_bytes = 2 * 1024 * 1024

---@param buffer integer
local function scroll_to_end(buffer)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    vim.api.nvim_win_set_cursor(window, { vim.api.nvim_buf_line_count(buffer), 0 })
  end
end

---@param buffer integer
local function drop_oldest(buffer)
  local size = vim.api.nvim_buf_get_offset(buffer, vim.api.nvim_buf_line_count(buffer))
  if size > max_bytes then
    vim.api.nvim_buf_call(buffer, function()
      scratch.set_lines(buffer, 0, vim.fn.byte2line(size - max_bytes), {})
    end)
  end
end

---@param text string
---@param own_line? boolean whether to end a line that the program left open, and this one
local function write(text, own_line)
  local buffer = scratch.get('output')
  local open_line = vim.api.nvim_buf_get_lines(buffer, -2, -1, true)[1]
  if own_line then
    text = (open_line ~= '' and '\n' or '') .. text .. '\n'
  end
  scratch.set_lines(buffer, -2, -1, vim.split(open_line .. text, '\n', { plain = true }))
  drop_oldest(buffer)
  scroll_to_end(buffer)
end

---Writes how a run ended, and echoes as much as fits without a hit-enter prompt.
---@param text string
---@param highlight? string
local function conclude(text, highlight)
  write(text, true)
  local summary = vim.fn.strtrans(text:match('[^\n]*'))
  local fitting = vim.fn.printf(('%%.%dS'):format(math.max(vim.v.echospace - 1, 1)), summary)
  vim.api.nvim_echo({ { fitting, highlight } }, false, {})
end

---@param event lectern.OutputEvent
function M.add(event)
  if event.kind == 'start' then
    local path = vim.fn.fnamemodify(vim.uri_to_fname(event.uri), ':~:.')
    write(('── %s ──'):format(path), true)
    if event.text ~= '' then
      write('> ' .. event.text, true)
    end
  elseif event.kind == 'output' then
    write(event.text)
  elseif event.kind == 'error' then
    conclude('error: ' .. event.text, 'WarningMsg')
  elseif event.kind == 'note' then
    conclude(event.text)
  elseif event.text ~= '' then
    conclude('⇒ ' .. event.text)
  end
end

function M.reveal()
  local buffer = scratch.get('output')
  scratch.reveal(buffer, { split = 'below', win = -1, height = 8 }, true)
  scroll_to_end(buffer)
end

return M
