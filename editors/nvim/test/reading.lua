-- What the editor says about a program.
local test = ...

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

test('a view opens beside the file and follows it', function(editor)
  editor:open('a.lox', { 'print "first";' })
  editor:type(':Lectern bytecode<CR>')
  editor:expect('other_windows', 'first')
  editor:type('ci"second<Esc>')
  editor:expect('other_windows', 'second')
end)

test('signature help marks the parameter at the cursor', function(editor)
  editor:open('a.crisp', { '(defun area (a e) (* a e))', '(area 1 )' })
  editor:type('G$i<C-S>')
  editor:expect('active_parameter', '^e$')
end)

test("clox's bytecode is that of the chapter asked for", function(editor)
  editor:open('a.lox', program)
  editor:type(':Lectern clox<CR>')
  editor:expect('other_windows', 'OP_CLOSURE')
  editor:type(':Lectern clox 24<CR>')
  editor:expect('other_windows', "OP_CONSTANT +%d+ '<fn twice>'")
end)

test('the machine code is a view too', function(editor)
  editor:open('a.lox', program)
  editor:type(':Lectern asm<CR>')
  editor:expect('other_windows', 'twice.*%d+ bytes')
end)
