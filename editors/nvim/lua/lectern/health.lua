-- :checkhealth lectern
local binary = require('lectern.binary')

local M = {}

function M.check()
  vim.health.start('lectern')

  local program = binary.configured()
  if vim.fn.executable(program) == 0 then
    vim.health.error(('`%s` was not found'):format(program), binary.advice)
    return
  end
  local version = vim.system({ program, '--version' }, { text = true }):wait(5000)
  if version.code ~= 0 then
    vim.health.error(('`%s --version` failed: %s'):format(program, version.stderr), binary.advice)
    return
  end
  vim.health.ok(('%s (%s)'):format(vim.trim(version.stdout), vim.fn.exepath(program)))

  if #vim.lsp.get_clients({ name = 'lectern' }) > 0 then
    vim.health.ok('The server is running')
  else
    vim.health.info('The server starts when a .lox, .ks, .kal or .crisp file is opened')
  end

  if pcall(require, 'dap') then
    vim.health.ok('nvim-dap is installed')
  else
    vim.health.info('Install nvim-dap to debug')
  end
end

return M
