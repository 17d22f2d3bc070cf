-- Tests the plug-in against the program that `go build ./cmd/lectern` made:
--
--   nvim --clean -l editors/nvim/test/run.lua [PART-OF-A-TEST'S-NAME]
local Editor = dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), 'editor.lua'))

local passed, failed = 0, 0

local function test(name, body, ...)
  if not name:find(arg[1] or '', 1, true) then
    return
  end
  local editor = Editor.start(...)
  local ok, failure = pcall(function()
    body(editor)
    assert(editor:eval('v:errmsg') == '', editor:see('messages'))
  end)
  editor:quit()
  if ok then
    passed = passed + 1
    io.write('ok   ', name, '\n')
  else
    failed = failed + 1
    io.write('FAIL ', name, '\n', tostring(failure), '\n')
  end
end

local function equal(got, want)
  if not vim.deep_equal(got, want) then
    error(('want %s, got %s'):format(vim.inspect(want), vim.inspect(got)), 2)
  end
end

local program = {
  '// Doubles a number.',
  'fun twice(n) { return n * 2; }',
  'var owl = "🦉"; print twice(20 + 1);',
}

test('a diagnostic appears and goes', function(editor)
  editor:open('café #1.lox', { 'print ;' })
  editor:expect('diagnostics', '^1: [^\n]+\n$')
  editor:type('$i1<Esc>')
  editor:expect('diagnostics', '^$')
end)

test('hover', function(editor)
  editor:open('a.lox', program)
  editor:type('GftftK')
  editor:expect('other_windows', 'twice%(n%).*Doubles a number')
end)

test('definition', function(editor)
  editor:open('a.lox', program)
  editor:type('Gftft<C-]>')
  editor:expect('cursor', '^2:5$')
end)

for name, line in pairs({
  ['a.lox'] = 'print 6 * 7;',
  ['a.ks'] = '6 * 7;',
  ['a.crisp'] = '(print (* 6 7))',
}) do
  test('results appear after a save and go at an edit: ' .. name, function(editor)
    editor:open(name, { '', line })
    editor:type(':write<CR>')
    editor:expect('hints', '^2: .*42')
    editor:type('Gf7r8')
    editor:expect('hints', '^$')
  end)
end

test('results are drawn though the screen is redrawn before they arrive', function(editor)
  editor:call(function()
    local refresh = vim.lsp.handlers['workspace/inlayHint/refresh']
    vim.lsp.handlers['workspace/inlayHint/refresh'] = function(...)
      local answer = refresh(...)
      vim.cmd('redraw!')
      return answer
    end
  end)
  editor:open('a.lox', { 'print 6 * 7;' })
  editor:type(':write<CR>')
  editor:expect('screen', '7; 42')
  editor:type(':Lectern reset<CR>')
  editor:expect('screen', '7;    ')
end)

test('evaluating a selection, a motion, lines, an item and typed code', function(editor)
  editor:open('a.lox', vim.list_extend({ '1 + 2;', '3 + 4;' }, program))
  editor:type(':map e <lt>Plug>(lectern-eval)<CR>:nmap s <lt>Plug>(lectern-operator)<CR>')
  editor:type('Gf(vi(e')
  editor:expect('hints', '5: [^\n]*21')
  editor:type('0f"sf"')
  editor:expect('hints', '5: [^\n]*"🦉"')
  editor:type(':2Lectern eval<CR>')
  editor:expect('hints', '2: [^\n]*7')
  editor:type('gg0e')
  editor:expect('hints', '1: [^\n]*3')
  editor:type(':Lectern eval print twice(50);<CR>')
  editor:expect('other_windows', '\n100\n')
  editor:type(':Lectern reset<CR>')
  editor:expect('hints', '^$')
end)

test('stopping an endless loop', function(editor)
  editor:call(function()
    vim.lsp.config('lectern', { settings = { lectern = { timeout = 600 } } })
  end)
  editor:open('a.lox', { 'print "begun";', 'while (true) {}' })
  editor:type(':Lectern run<CR>')
  editor:expect('other_windows', 'begun')
  editor:type(':Lectern stop<CR>')
  editor:expect('other_windows', 'begun\nerror: ')
  editor:type(':Lectern eval 6 * 7<CR>')
  editor:expect('other_windows', '⇒ 42')
end)

test('endless output ends at the time limit that is set', function(editor)
  editor:call(function()
    vim.lsp.config('lectern', { settings = { lectern = { timeout = 1 } } })
  end)
  editor:open('a.lox', { 'while (true) print "' .. ('x'):rep(1000) .. '";' })
  editor:type(':Lectern output<CR>:write<CR>')
  editor:expect('diagnostics', '1: timeout')
  editor:expect('other_windows', '\nerror: ')
end)

test('the output window joins chunks and keeps only the latest', function(editor)
  editor:call(function()
    local receive = vim.lsp.config.lectern.handlers['lectern/output']
    for _ = 1, 5000 do
      receive(nil, { kind = 'output', text = ('x'):rep(999) .. '\n' })
    end
    receive(nil, { kind = 'output', text = 'a' })
    receive(nil, { kind = 'output', text = 'b' })
    receive(nil, { kind = 'result', text = '1' })
  end)
  editor:type(':Lectern output<CR>')
  editor:expect('other_windows', 'x\nab\n⇒ 1\n')
  assert(#editor:see('other_windows') <= 2 * 1024 * 1024)
end)

test('a view opens beside the file and follows it', function(editor)
  editor:open('a.lox', { 'print "first";' })
  editor:type(':Lectern bytecode<CR>')
  editor:expect('other_windows', 'first')
  editor:type('ci"second<Esc>')
  editor:expect('other_windows', 'second')
end)

test('completion of :Lectern', function(editor)
  equal(editor:eval([[getcompletion('Lectern r', 'cmdline')]]), { 'reset', 'run' })
  equal(editor:eval([[getcompletion('Lectern eval r', 'cmdline')]]), {})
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
    editor:edit(name, vim.tbl_map(vim.trim, case.lines))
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

io.write(('%d passed, %d failed\n'):format(passed, failed))
os.exit(failed == 0 and passed > 0 and 0 or 1)
