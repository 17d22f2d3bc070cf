-- Tests the plug-in against the program that `go build ./cmd/lectern` made:
--
--   nvim --clean -l editors/nvim/test/run.lua [PART-OF-A-TEST'S-NAME]
local folder = vim.fs.dirname(arg[0])
package.path = vim.fs.joinpath(folder, '?.lua;') .. package.path
local Editor = require('editor')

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

-- Each file gets `test` as its argument.
for _, subject in ipairs({ 'reading', 'typing', 'running', 'buffers', 'setup' }) do
  assert(loadfile(vim.fs.joinpath(folder, subject .. '.lua')))(test)
end

io.write(('%d passed, %d failed\n'):format(passed, failed))
os.exit(failed == 0 and passed > 0 and 0 or 1)
