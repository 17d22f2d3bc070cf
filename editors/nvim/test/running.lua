-- Running and evaluating.
local test = ...

for name, line in pairs({
  ['a.lox'] = 'print 6 * 7;',
  ['a.ks'] = '6 * 7;',
  ['a.kal'] = '6 * 7;',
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
  editor:open('a.lox', {
    '1 + 2;',
    '3 + 4;',
    '',
    'fun twice(n) { return n * 2; }',
    'var owl = "🦉"; print twice(20 + 1);',
  })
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

test('a range of lines is not taken for an earlier selection on them', function(editor)
  editor:open('a.lox', { '', '1 + 20;', '300 + 4000;' })
  editor:type('2Gf2vj0ll<Esc>:2,3Lectern eval<CR>')
  editor:expect('hints', '3: [^\n]*4300')
  editor:type('3G0vll:Lectern eval<CR>')
  editor:expect('hints', '3: ⇒ 300')
end)

test('in the output window, commands act on the program', function(editor)
  editor:open('a.lox', { 'var answer = 42;' })
  editor:type(':Lectern output<CR><C-W>j:Lectern eval answer<CR>')
  editor:expect('text', '\n> answer\n⇒ 42\n')
end)

test('a definition, a reset and an exit each say what happened', function(editor)
  editor:open('a.lox', { 'fun f() {}', 'exit(3);' })
  editor:type(':Lectern eval<CR>')
  editor:expect('screen', 'defined f')
  editor:type(':Lectern reset<CR>')
  editor:expect('screen', 'is reset')
  editor:type(':write<CR>')
  editor:expect('hints', '2: exit status 3')
end)

test('a profile counts lines and dims those that never ran, until an edit', function(editor)
  editor:open('a.lox', {
    'var start = clock();',
    'for (var i = 0; i < 1200; i = i + 1)',
    '  if (i < 0)',
    '    print i;',
    'while (clock() < start + 1) {}',
  })
  editor:type(':Lectern profile<CR>')
  editor:expect('screen', 'if %(i < 0%) %[[%d%% ]*1,200×')
  editor:expect('hints', '5: %[%d+%% [%d,]+×%]')
  editor:expect('dimmed', '^4\n$')
  editor:expect('other_windows', 'Profile: ')
  editor:expect('diagnostics', '^$')
  editor:type('ggO<Esc>')
  editor:expect('hints', '^$')
  editor:expect('dimmed', '^$')
end)
