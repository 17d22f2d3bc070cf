-- Indents lines as `lectern fmt` would, by asking the server.
local server = require('lectern.server')

local M = {}

---The 'indentexpr'.
---@return integer columns or -1, to keep the line's indentation
function M.columns()
  local params = {
    textDocument = vim.lsp.util.make_text_document_params(),
    position = { line = vim.v.lnum - 1, character = 0 },
    tabSize = vim.bo.tabstop,
  }
  -- `=` reports its changes only after its last line, and each line depends on those above.
  if vim.fn.mode() ~= 'i' then
    params.text = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n')
  end
  local answer = server.ask(vim.api.nvim_get_current_buf(), 'lectern/indentation', params)
  return answer and answer.columns or -1
end

---Sets the current buffer's options.
---@param keys string what indents a line again when it is typed, as in 'indentkeys'
function M.enable(keys)
  vim.bo.autoindent = true
  vim.bo.indentexpr = "v:lua.require'lectern.indent'.columns()"
  -- `*<Return>` indents the line that is being ended, whose first word is whole by then.
  vim.bo.indentkeys = '!^F,o,O,*<Return>,' .. keys
  vim.b.undo_indent = 'setlocal autoindent< indentexpr< indentkeys<'
end

return M
