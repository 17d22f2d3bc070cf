-- Unnamed buffers. The protocol knows a buffer by its name, and Neovim would call them all
-- `file://`. So each gets a stand-in name, and keeps it until it is first written.
local M = {}

local prefix = 'untitled:///Untitled-'

---@param name string
---@return boolean
local function is_stand_in(name)
  return vim.startswith(name, prefix)
end

---Shows an error as `:write` would, without naming the autocommand that met it.
---@param message string
local function report(message)
  vim.schedule(function()
    vim.api.nvim_echo({ { message } }, true, { err = true })
  end)
end

---Does what `:write {file}` does in an unnamed buffer: the file becomes the buffer's own.
---@param event vim.api.keyset.create_autocmd.callback_args
local function write(event)
  if is_stand_in(event.match) then
    report('E32: No file name')
    return
  end
  -- `:write` has already refused to overwrite a file without `!`.
  local command = ('keepalt saveas! %s %s'):format(vim.v.cmdarg, vim.fn.fnameescape(event.file))
  local written, failure = pcall(vim.api.nvim_command, command)
  if not written then
    report(tostring(failure):match('E%d+:.*') or tostring(failure))
  end
end

---Gives a buffer a stand-in name if it has none.
---@param buffer integer
function M.name(buffer)
  if vim.api.nvim_buf_get_name(buffer) == '' then
    vim.api.nvim_buf_set_name(buffer, prefix .. buffer)
  end
  local stand_in = vim.api.nvim_buf_get_name(buffer)
  if not is_stand_in(stand_in) then
    return
  end
  local group = vim.api.nvim_create_augroup('lectern.unnamed.' .. buffer, {})
  vim.api.nvim_create_autocmd('BufWriteCmd', {
    group = group,
    buffer = buffer,
    nested = true,
    callback = write,
  })
  vim.api.nvim_create_autocmd('BufFilePost', {
    group = group,
    buffer = buffer,
    callback = function()
      vim.api.nvim_del_augroup_by_id(group)
      -- Renaming leaves the old name behind, in an empty buffer of its own.
      vim.schedule(function()
        local left_behind = vim.fn.bufnr('^' .. stand_in .. '$')
        if left_behind ~= -1 and not vim.api.nvim_buf_is_loaded(left_behind) then
          vim.api.nvim_buf_delete(left_behind, {})
        end
      end)
    end,
  })
end

return M
