-- Sends the server's commands and requests.
local M = {}

-- The longest that typing waits for an answer.
local patience_ms = 2000

-- Whether `M.ask` is waiting, and what has been put off until it ends.
local locked = false
---@type fun()[]
local put_off = {}

local function catch_up()
  while not locked and #put_off > 0 do
    table.remove(put_off, 1)()
  end
end

---Calls a function now, or else when `M.ask` has ended. Neovim delivers the server's messages
---while 'indentexpr' waits, but lets no buffer change then (|textlock|).
---@param action fun()
function M.when_unlocked(action)
  table.insert(put_off, action)
  catch_up()
end

---Sends a request about a buffer, and waits for the answer.
---@param buffer integer
---@param method string
---@param params table
---@return any answer nil if there is no server, or it fails or is slow
function M.ask(buffer, method, params)
  local client = vim.lsp.get_clients({ name = 'lectern', bufnr = buffer })[1]
  if not client then
    return nil
  end
  locked = true
  local _, response = pcall(client.request_sync, client, method, params, patience_ms, buffer)
  locked = false
  vim.schedule(catch_up)
  return type(response) == 'table' and response.result or nil
end

---Returns the buffer's client, or says why there is none.
---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  local client = vim.lsp.get_clients({ name = 'lectern', bufnr = buffer })[1]
  if not client then
    vim.notify('lectern does not serve this buffer; see :checkhealth lectern', vim.log.levels.WARN)
  end
  return client
end

---Sends `lectern.NAME` for a buffer, without waiting.
---@param buffer integer
---@param name string
---@param fields? table what the command takes besides `uri`
---@param on_answer? fun(answer: any)
---@return boolean sent
function M.execute(buffer, name, fields, on_answer)
  local client = M.client(buffer)
  if not client then
    return false
  end
  local argument = vim.tbl_extend('error', { uri = vim.uri_from_bufnr(buffer) }, fields or {})
  local params = { command = 'lectern.' .. name, arguments = { argument } }
  local sent = client:request('workspace/executeCommand', params, function(failure, answer)
    if failure then
      vim.notify('lectern: ' .. failure.message, vim.log.levels.WARN)
    elseif on_answer then
      M.when_unlocked(function()
        on_answer(answer)
      end)
    end
  end, buffer)
  return sent
end

return M
