-- The buffers that hold programs.
local M = {}

---@type integer?
local last_left

---@param buffer integer
---@return boolean
local function is_program(buffer)
  return vim.list_contains(vim.lsp.config.lectern.filetypes, vim.bo[buffer].filetype)
end

---Returns the buffer that commands act on. In the output window or a view, that is the program
---which the user came from.
---@return integer
function M.current()
  local buffer = vim.api.nvim_get_current_buf()
  if not is_program(buffer) and last_left and vim.fn.bufwinid(last_left) ~= -1 then
    return last_left
  end
  return buffer
end

---Returns the folder whose files a search for symbols covers.
---@param buffer integer
---@return string
function M.root(buffer)
  local path = vim.api.nvim_buf_get_name(buffer)
  local working = vim.fs.normalize(vim.fn.getcwd())
  if not vim.startswith(vim.uri_from_bufnr(buffer), 'file:') then
    return working
  end
  local marked = vim.fs.root(path, vim.lsp.config.lectern.root_markers or {})
  if marked then
    return marked
  end
  -- The home folder and those above it are no project, and would take long to search.
  local holds_home = vim.fs.relpath(working, vim.fs.normalize('~')) ~= nil
  if vim.fs.relpath(working, path) and not holds_home then
    return working
  end
  return vim.fs.dirname(path)
end

---Closes a buffer's document on the server.
---@param buffer integer
---@return vim.lsp.Client[] clients those that had it open
local function detach(buffer)
  local clients = vim.lsp.get_clients({ name = 'lectern', bufnr = buffer })
  for _, client in ipairs(clients) do
    vim.lsp.buf_detach_client(buffer, client.id)
  end
  return clients
end

---Prepares a buffer that has just got one of our file types, before the server is attached.
---@param buffer integer
function M.prepare(buffer)
  if vim.bo[buffer].buftype ~= '' then
    return
  end
  local group = vim.api.nvim_create_augroup('lectern.buffer.' .. buffer, {})
  ---@param event vim.api.keyset.events
  ---@param callback fun()
  local function on(event, callback)
    vim.api.nvim_create_autocmd(event, { group = group, buffer = buffer, callback = callback })
  end

  -- The server learns a document's language and name only when it is opened, and Neovim does
  -- not open it again when they change.
  detach(buffer)
  require('lectern.unnamed').name(buffer)
  local detached = {}
  on('BufFilePre', function()
    detached = detach(buffer)
  end)
  on('BufFilePost', function()
    for _, client in ipairs(detached) do
      vim.lsp.buf_attach_client(buffer, client.id)
    end
  end)

  on('LspDetach', function()
    require('lectern.dim').clear(buffer)
  end)
  on('BufLeave', function()
    last_left = buffer
  end)
  on('CmdlineLeave', function()
    require('lectern.command').note_range()
  end)
end

return M
