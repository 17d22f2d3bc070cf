-- Installation, help and other plug-ins.
local test = ...
local Editor = require('editor')
local equal = Editor.equal

test('completion of :Lectern', function(editor)
  equal(editor:eval([[getcompletion('Lectern r', 'cmdline')]]), { 'reset', 'run' })
  equal(editor:eval([[getcompletion('Lectern eval r', 'cmdline')]]), {})
end)

test('help has a tag for each of its entries', function(editor)
  local copy = vim.fs.joinpath(editor.folder, 'lectern.txt')
  vim.uv.fs_copyfile(Editor.plugin .. '/doc/lectern.txt', copy)
  vim.cmd.helptags(editor.folder)
  equal(vim.fn.readfile(Editor.plugin .. '/doc/tags'), vim.fn.readfile(editor.folder .. '/tags'))
  editor:type(':help lectern<CR>')
  editor:expect('text', '^%*lectern.txt%*')
end)

test('checkhealth', function(editor)
  editor:type(':checkhealth lectern<CR>')
  editor:expect('text', 'OK lectern')
end)

test('nvim-dap learns the adapter, and keeps what the user has set', function(editor)
  editor:call(function()
    package.loaded.dap = { adapters = {}, configurations = { crisp = { 'mine' } } }
  end)
  editor:edit('a.crisp', {})
  editor:edit('a.lox', {})
  local dap = editor:eval([[luaeval('require("dap")')]])
  equal(vim.fn.executable(dap.adapters.lectern.command), 1)
  equal(dap.configurations.lox[1].program, '${file}')
  equal(dap.configurations.crisp, { 'mine' })
end)

local unbuilt = vim.fn.tempname() .. '/editors'
vim.fn.mkdir(unbuilt, 'p')
vim.fn.system({ 'cp', '-R', Editor.plugin, unbuilt })
test('a missing program gives advice', function(editor)
  editor:edit('a.lox', {})
  editor:expect('messages', 'was not found. Run `go build ./cmd/lectern` in ')
  editor:type(':let v:errmsg = ""<CR>')
end, unbuilt .. '/nvim', { PATH = '/nonexistent' })
