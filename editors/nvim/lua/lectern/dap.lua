-- Tells nvim-dap, if it is installed, how to debug our languages.
local M = {}

---Adds the adapter and a way to launch a file of this type, unless the user has set their own.
---@param filetype string
function M.register(filetype)
  local installed, dap = pcall(require, 'dap')
  if not installed then
    return
  end
  dap.adapters.lectern = dap.adapters.lectern
    or { type = 'executable', command = require('lectern.binary').configured(), args = { 'dap' } }
  dap.configurations[filetype] = dap.configurations[filetype]
    or {
      {
        type = 'lectern',
        request = 'launch',
        name = 'Debug this file',
        program = '${file}',
        language = filetype,
      },
    }
end

return M
