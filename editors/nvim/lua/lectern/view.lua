-- Stages of the pipeline, shown beside a file.
local buffers = require('lectern.buffer')
local scratch = require('lectern.scratch')
local server = require('lectern.server')

local M = {}

M.names = { 'tokens', 'ast', 'scopes', 'bytecode', 'ir', 'asm' }

---@param buffer integer
---@param text string
local function fill(buffer, text)
  scratch.set_lines(buffer, 0, -1, vim.split(text, '\n', { plain = true, trimempty = true }))
end

---Refreshes a view after each change to its file, until no window shows it.
---@param file integer
---@param fields table those of `lectern.show`
---@param buffer integer
local function follow(file, fields, buffer)
  vim.api.nvim_create_autocmd({ 'TextChanged', 'InsertLeave' }, {
    group = vim.api.nvim_create_augroup('lectern.view.' .. buffer, {}),
    buffer = file,
    callback = function()
      if #vim.fn.win_findbuf(buffer) == 0 then
        return true
      end
      server.execute(file, 'show', fields, function(answer)
        if vim.api.nvim_buf_is_loaded(buffer) then
          fill(buffer, answer.text)
        end
      end)
    end,
  })
end

---Opens a view of the current program.
---@param view string what to call it
---@param fields table those of `lectern.show`
function M.open(view, fields)
  local file = buffers.current()
  local name = ('%s/%s'):format(view, vim.fn.fnamemodify(vim.fn.bufname(file), ':~:.'))
  server.execute(file, 'show', fields, function(answer)
    local buffer = scratch.get(name)
    fill(buffer, answer.text)
    scratch.reveal(buffer, { split = 'right' }, false)
    follow(file, fields, buffer)
  end)
end

return M
