-- Typing and indenting.
local test = ...
local Editor = require('editor')
local equal = Editor.equal

local programs = vim.fs.joinpath(Editor.plugin, '../testdata/typing')

for name in vim.fs.dir(programs) do
  local lines = vim.fn.readfile(vim.fs.joinpath(programs, name))

  test('a program typed without its indentation comes out formatted: ' .. name, function(editor)
    editor:open(name, {})
    editor:type('i')
    local keys = table.concat(vim.tbl_map(vim.trim, lines), '\r')
    for key in keys:gmatch('.') do
      editor:type(key == '<' and '<lt>' or key)
      editor:eval('0') -- answered once the key has been handled
    end
    editor:type('<CR><BS><Esc>')
    editor:type(':write<CR>')
    editor:expect('hints', '%S')
    equal(vim.fn.readfile(vim.fs.joinpath(editor.folder, name)), lines)
    editor:lectern('fmt', '--check', name)
    editor:lectern('test', name)
  end)

  test('= restores the indentation: ' .. name, function(editor)
    editor:open(name, vim.tbl_map(vim.trim, lines))
    editor:type('gg=G')
    editor:expect('text', '^' .. vim.pesc(table.concat(lines, '\n')) .. '$')
  end)
end

test('completion offers the likely word first', function(editor)
  editor:open('a.lox', {})
  editor:type('ipri<C-X><C-O>')
  editor:expect('text', '^print$')
end)

test('output that arrives while a line is being indented is kept', function(editor)
  editor:open('a.lox', { '{', '}' })
  editor:call(function()
    local client = vim.lsp.get_clients()[1]
    local request = client.request
    client.request = function(self, method, ...)
      if method == 'lectern/indentation' then
        client.request = nil
        vim.schedule(function()
          client.handlers['lectern/output'](nil, { kind = 'output', text = 'meanwhile\n' })
        end)
      end
      return request(self, method, ...)
    end
  end)
  editor:type(':Lectern output<CR>oprint 1;<Esc>')
  editor:expect('text', '^{\n  print 1;\n}$')
  editor:expect('other_windows', 'meanwhile')
end)

test('formatting text with a syntax error changes nothing and says nothing', function(editor)
  editor:open('a.lox', { 'print   (1;' })
  editor:type(':lua vim.lsp.buf.format({ timeout_ms = 60000 }) print("done")<CR>')
  editor:expect('messages', '^\n*done$')
  equal(editor:see('text'), 'print   (1;')
end)

for name, case in pairs({
  ['a.lox'] = {
    lines = { 'class A < B {', '  f() {', '    g(', '      "s"', '    );', '  }', '}', 'print 1;' },
    groups = { { 1, 1, 'Keyword' }, { 2, 3, 'Function' }, { 4, 7, 'String' }, { 8, 7, 'Number' } },
    comment = '// ',
  },
  ['a.ks'] = {
    lines = { 'def f(x)', '  if x < 1 then', '    1', '  else', '    f(x - 1);', 'f(3);' },
    groups = { { 1, 1, 'Keyword' }, { 1, 5, 'Function' }, { 2, 8, 'Operator' }, { 3, 5, 'Number' } },
    comment = '# ',
  },
  ['a.crisp'] = {
    lines = { '(defun if-so (x)', '  (let ((y -1.5))', '    (if-so "s")))', '(f 1)' },
    groups = { { 1, 2, 'Keyword' }, { 2, 12, 'Number' }, { 3, 6, 'Function' }, { 3, 12, 'String' } },
    comment = '; ',
  },
}) do
  test('indentation, syntax and comments: ' .. name, function(editor)
    editor:open(name, vim.tbl_map(vim.trim, case.lines))
    editor:type('gg=G')
    editor:expect('text', '^' .. vim.pesc(table.concat(case.lines, '\n')) .. '$')
    for _, group in ipairs(case.groups) do
      local link = editor:eval(('synIDattr(synID(%d, %d, 1), "name")'):format(unpack(group)))
      equal(link:match('%u.*'), group[3])
    end
    editor:type('gggcc')
    editor:expect('text', '^' .. vim.pesc(case.comment .. case.lines[1]))
  end)
end

test("indentation and syntax of Lox's extensions", function(editor)
  local lines = {
    '// lectern:enable all',
    'switch (n) { /* a /* b */ c */',
    '  case 1:',
    '    print "a \\"${f("}")} b" + 1;',
    '  default:',
    '    break;',
    '}',
    'var const = a.break;',
  }
  editor:open('a.lox', vim.tbl_map(vim.trim, lines))
  editor:type('gg=G')
  editor:expect('text', '^' .. vim.pesc(table.concat(lines, '\n')) .. '$')
  for _, group in ipairs({
    { 2, 1, 'loxConditional' },
    { 2, 27, 'loxBlockComment' },
    { 3, 3, 'loxConditional' },
    { 4, 18, 'loxFunction' },
    { 4, 26, 'loxString' },
    { 4, 31, 'loxNumber' },
    { 6, 5, 'loxKeyword' },
    { 8, 5, '' },
    { 8, 15, '' },
  }) do
    equal(editor:eval(('synIDattr(synID(%d, %d, 1), "name")'):format(unpack(group))), group[3])
  end
end)
