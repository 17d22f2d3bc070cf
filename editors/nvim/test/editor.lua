-- A second Neovim with the plug-in, driven by keys as a user would.
local Editor = {}
Editor.__index = Editor

Editor.plugin = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h')

-- Only a failing test waits this long.
local patience_ms = tonumber(vim.env.LECTERN_PATIENCE_MS) or 60000

function Editor.equal(got, want)
  if not vim.deep_equal(got, want) then
    error(('want %s, got %s'):format(vim.inspect(want), vim.inspect(got)), 2)
  end
end

function Editor.start(plugin, environment)
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder)
  local command = { vim.v.progpath, '--clean', '--embed', '--headless', '-n', '--cmd' }
  table.insert(command, ('lua vim.opt.runtimepath:prepend(%q)'):format(plugin or Editor.plugin))
  local env = { XDG_STATE_HOME = folder, XDG_CACHE_HOME = folder, XDG_DATA_HOME = folder }
  local channel = vim.fn.jobstart(command, {
    rpc = true,
    cwd = folder,
    env = vim.tbl_extend('error', env, environment or {}),
  })
  return setmetatable({ channel = channel, folder = folder }, Editor)
end

function Editor:quit()
  vim.fn.jobstop(self.channel)
end

-- Calls a function in the editor. It cannot use the variables around it.
function Editor:call(action, ...)
  local code = 'return assert(loadstring(vim.base64.decode((...))))(select(2, ...))'
  local dumped = vim.base64.encode(string.dump(action))
  return vim.rpcrequest(self.channel, 'nvim_exec_lua', code, { dumped, ... })
end

function Editor:type(keys)
  vim.rpcrequest(self.channel, 'nvim_input', keys)
end

function Editor:eval(expression)
  return vim.rpcrequest(self.channel, 'nvim_eval', expression)
end

function Editor:edit(name, lines)
  vim.fn.writefile(lines, vim.fs.joinpath(self.folder, name))
  vim.rpcrequest(self.channel, 'nvim_command', 'edit ' .. vim.fn.fnameescape(name))
end

-- Edits a file, and waits for the server to take it.
function Editor:open(name, lines)
  self:edit(name, lines)
  self:expect('clients', '^1$')
end

-- Runs the program in the editor's folder. It must succeed.
function Editor:lectern(...)
  local program = self:eval([[luaeval('require("lectern.binary").find()')]])
  local ended = vim.system({ program, ... }, { cwd = self.folder }):wait()
  assert(ended.code == 0, ended.stdout .. ended.stderr)
end

-- What a user can see, each as text.
local probes = {
  active_parameter = function()
    local popup = vim.fn.winbufnr(vim.b.lsp_floating_preview or -1)
    local marks = popup == -1 and {}
      or vim.api.nvim_buf_get_extmarks(popup, -1, 0, -1, { details = true })
    for _, mark in ipairs(marks) do
      local _, row, column, details = unpack(mark)
      if details.hl_group == 'LspSignatureActiveParameter' then
        return vim.api.nvim_buf_get_text(popup, row, column, details.end_row, details.end_col, {})[1]
      end
    end
    return ''
  end,
  clients = function()
    return tostring(#vim.lsp.get_clients({ name = 'lectern', bufnr = 0 }))
  end,
  cursor = function()
    return ('%d:%d'):format(vim.fn.line('.'), vim.fn.col('.'))
  end,
  diagnostics = function()
    return vim.iter(vim.diagnostic.get(0)):fold('', function(text, diagnostic)
      return text .. ('%d: %s\n'):format(diagnostic.lnum + 1, diagnostic.code)
    end)
  end,
  dimmed = function()
    local marks = vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true })
    return vim.iter(marks):fold('', function(text, mark)
      local _, row, _, details = unpack(mark)
      return details.hl_group == 'LecternNeverRan' and text .. (row + 1) .. '\n' or text
    end)
  end,
  hints = function()
    return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):fold('', function(text, found)
      return text .. ('%d: %s\n'):format(found.inlay_hint.position.line + 1, found.inlay_hint.label)
    end)
  end,
  messages = function()
    return vim.fn.execute('messages')
  end,
  other_windows = function()
    return vim.iter(vim.api.nvim_tabpage_list_wins(0)):fold('', function(text, window)
      local lines = vim.fn.getbufline(vim.fn.winbufnr(window), 1, '$')
      return window == vim.fn.win_getid() and text or text .. table.concat(lines, '\n') .. '\n'
    end)
  end,
  screen = function()
    vim.cmd.redraw()
    local cells = {}
    for row = 1, vim.o.lines do
      for column = 1, vim.o.columns do
        table.insert(cells, vim.fn.screenstring(row, column))
      end
    end
    return table.concat(cells)
  end,
  text = function()
    return table.concat(vim.fn.getline(1, '$'), '\n')
  end,
}

function Editor:see(probe)
  return self:call(probes[probe])
end

-- Waits until a probe's text matches a pattern.
function Editor:expect(probe, pattern)
  local seen
  local matched = vim.wait(patience_ms, function()
    seen = self:see(probe)
    return seen:find(pattern) ~= nil
  end, 20)
  if not matched then
    local report = '%s: want %q, got %q\nmessages: %s'
    error(report:format(probe, pattern, seen:sub(-2000), self:see('messages')), 2)
  end
end

return Editor
