if vim.g.loaded_lectern then
  return
end
vim.g.loaded_lectern = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('lectern needs Neovim 0.11 or later', vim.log.levels.ERROR)
  return
end

-- Neovim would take .ks for KScript.
vim.filetype.add({
  extension = { lox = 'lox', ks = 'kaleidoscope', kal = 'kaleidoscope', crisp = 'crisp' },
})

local group = vim.api.nvim_create_augroup('lectern', {})

vim.api.nvim_create_autocmd('FileType', {
  group = group,
  pattern = vim.lsp.config.lectern.filetypes,
  callback = function(event)
    require('lectern.binary').warn_if_missing()
    require('lectern.buffer').prepare(event.buf)
    require('lectern.dap').register(event.match)
  end,
})

-- After the autocommand above, which must see each buffer first.
vim.lsp.enable('lectern')

vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'lectern' and vim.g.lectern_inline_results ~= false then
      vim.lsp.inlay_hint.enable(true, { bufnr = event.buf })
    end
  end,
})

vim.api.nvim_create_user_command('Lectern', function(arguments)
  require('lectern.command').execute(arguments)
end, {
  desc = 'Run, evaluate or inspect this file',
  nargs = '+',
  range = true,
  complete = function(lead, line, column)
    return require('lectern.command').complete(lead, line:sub(1, column))
  end,
})

for _, name in ipairs({ 'run', 'profile', 'eval', 'stop', 'reset', 'output', 'bytecode' }) do
  vim.keymap.set('n', ('<Plug>(lectern-%s)'):format(name), ('<Cmd>Lectern %s<CR>'):format(name))
end
vim.keymap.set('x', '<Plug>(lectern-eval)', ':Lectern eval<CR>', { silent = true })
vim.keymap.set('n', '<Plug>(lectern-operator)', function()
  vim.o.operatorfunc = "v:lua.require'lectern.command'.operator"
  return 'g@'
end, { expr = true })
