-- Finds the lectern program.
local M = {}

local checkout = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h:h:h:h')

M.advice = ('Run `go build ./cmd/lectern` in %s, or put lectern on PATH; then restart Neovim.'):format(
  checkout
)

---Returns the build in the checkout that holds this plug-in, or else the name to find on PATH.
---@return string
function M.find()
  local build = vim.fn.exepath(vim.fs.joinpath(checkout, 'lectern'))
  return build ~= '' and build or 'lectern'
end

---Returns the program in use, which the user's |vim.lsp.config()| may have changed.
---@return string
function M.configured()
  local command = vim.lsp.config.lectern.cmd
  return type(command) == 'table' and command[1] or M.find()
end

function M.warn_if_missing()
  local program = M.configured()
  if vim.fn.executable(program) == 0 then
    vim.notify_once(('`%s` was not found. %s'):format(program, M.advice), vim.log.levels.WARN)
  end
end

return M
