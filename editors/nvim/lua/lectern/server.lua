-- Sends the server's commands.
local M = {}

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
      on_answer(answer)
    end
  end, buffer)
  return sent
end

return M
