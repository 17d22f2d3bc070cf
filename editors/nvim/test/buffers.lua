-- Buffers without a name, changes of name and language, and the root folder.
local test = ...
local Editor = require('editor')
local equal = Editor.equal

local function open_unnamed(editor, filetype, text)
  editor:type((':enew<CR>:set filetype=%s<CR>i%s<Esc>'):format(filetype, text))
  editor:expect('clients', '^1$')
end

test('two unnamed buffers each work by themselves', function(editor)
  open_unnamed(editor, 'lox', 'print "first";')
  open_unnamed(editor, 'crisp', '(print "second" missing)')
  editor:expect('diagnostics', '^1: [^\n]+\n$')
  editor:type(':buffer #<CR>:Lectern run<CR>')
  editor:expect('other_windows', '──\nfirst\n')
  editor:expect('hints', '^1: first')
  equal(editor:see('diagnostics'), '')
end)

test('renaming a variable in an unnamed buffer', function(editor)
  open_unnamed(editor, 'lox', 'var a = 1; print a;')
  editor:type('0fa;:lua vim.lsp.buf.rename("b")<CR>')
  editor:expect('text', '^var b = 1; print b;$')
end)

test('an unnamed buffer takes the name of the file that it is first written to', function(editor)
  open_unnamed(editor, 'lox', 'print 6 * 7;')
  editor:type(':write<CR>')
  editor:expect('messages', 'E32: No file name')
  equal(editor:eval('&modified'), 1)

  local taken = vim.fs.joinpath(editor.folder, 'taken.lox')
  vim.fn.writefile({ 'kept' }, taken)
  editor:type(':write taken.lox<CR>')
  editor:expect('messages', 'E13: ')
  equal(vim.fn.readfile(taken), { 'kept' })

  editor:type(':let v:errmsg = ""<CR>:write a b.lox<CR>')
  editor:expect('hints', '^1: 42')
  equal(editor:eval('[bufname(), &modified]'), { 'a b.lox', 0 })
  equal(editor:eval('map(getbufinfo({"buflisted": 1}), "v:val.bufnr")'), { 1 })
  editor:type('0f7r8:write<CR>')
  editor:expect('hints', '^1: 48')
  equal(vim.fn.readfile(vim.fs.joinpath(editor.folder, 'a b.lox')), { 'print 6 * 8;' })
end)

test(':wq keeps an unnamed buffer that it could not write', function(editor)
  open_unnamed(editor, 'lox', 'print 1;')
  editor:type(':wq<CR>')
  editor:expect('messages', 'E32: ')
  editor:type(':wq missing/a.lox<CR>')
  editor:expect('messages', 'E212: ')
  equal(editor:eval('&modified'), 1)
  editor:type(':let v:errmsg = ""<CR>')
end)

test('a renamed buffer keeps its diagnostics and its view', function(editor)
  editor:open('a.lox', { 'print "first";' })
  editor:type(':Lectern tokens<CR>')
  editor:expect('other_windows', 'first')
  editor:type(':file b.lox<CR>ci"second<Esc>')
  editor:expect('other_windows', 'second')
  editor:type('$x')
  editor:expect('diagnostics', '^1: ')
end)

test('a change of file type changes the language', function(editor)
  editor:open('a.lox', { '(print 42)' })
  editor:expect('diagnostics', '^1: ')
  editor:type(':set filetype=crisp<CR>')
  editor:expect('clients', '^1$')
  editor:type(':write<CR>')
  editor:expect('hints', '^1: 42')
  editor:expect('diagnostics', '^$')
end)

for name, case in pairs({
  ['the working folder'] = { working = '.', open = 'src/a.lox' },
  ['a repository'] = { working = 'src', open = 'a.lox', marker = '.git' },
  ["the file's folder"] = { working = 'src', open = '../a.lox' },
}) do
  test('symbols are found in files on disk, in ' .. name, function(editor)
    for _, folder in ipairs({ 'src', 'lib', case.marker }) do
      vim.fn.mkdir(vim.fs.joinpath(editor.folder, folder))
    end
    vim.fn.writefile({ 'fun faraway() {}' }, vim.fs.joinpath(editor.folder, 'lib/b.lox'))
    editor:type((':cd %s<CR>:edit %s<CR>'):format(case.working, case.open))
    editor:expect('clients', '^1$')
    editor:type(':lua vim.lsp.buf.workspace_symbol("faraway")<CR>')
    editor:expect('text', 'lib/b.lox.*faraway')
  end)
end
