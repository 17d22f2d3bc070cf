-- Read-only buffers that show the plug-in's text.
local M = {}

---@type table<string, integer>
local buffers = {}

---Returns the buffer of this name, making it if need be.
---@param name string
---@return integer
function M.get(name)
  local buffer = buffers[name]
  if buffer and vim.api.nvim_buf_is_loaded(buffer) then
    return buffer
  end
  if buffer and vim.api.nvim_buf_is_valid(buffer) then
    vim.api.nvim_buf_delete(buffer, {}) -- :bdelete left it holding the name
  end
  buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_name(buffer, 'lectern://' .. name)
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].undolevels = -1
  vim.keymap.set('n', 'q', '<C-W>c', { buffer = buffer, desc = 'Close this window' })
  buffers[name] = buffer
  return buffer
end

---Replaces lines, as |nvim_buf_set_lines()| does.
---@param buffer integer
---@param first integer
---@param last integer
---@param lines string[]
function M.set_lines(buffer, first, last, lines)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, first, last, false, lines)
  vim.bo[buffer].modifiable = false
end

---Shows the buffer in this tab, unless it is shown already, and leaves the cursor where it is.
---@param buffer integer
---@param place vim.api.keyset.win_config
---@param wrap boolean
function M.reveal(buffer, place, wrap)
  if vim.fn.bufwinid(buffer) == -1 then
    local window = vim.api.nvim_open_win(buffer, false, place)
    local options = vim.wo[window][0]
    options.number = false
    options.relativenumber = false
    options.signcolumn = 'auto'
    options.wrap = wrap
  end
end

return M
