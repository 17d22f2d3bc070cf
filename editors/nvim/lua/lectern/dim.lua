-- Dims the code that never ran in a profile. The server sends that as hints among the
-- diagnostics, which Neovim would also underline, give signs and stop at.
local M = {}

local namespace = vim.api.nvim_create_namespace('lectern.dim')

---@param buffer integer
function M.clear(buffer)
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
end

---@param buffer integer
---@param range lsp.Range
local function dim(buffer, range)
  -- The default colours have no grey for comments in a terminal that lacks true colour.
  local grey = vim.api.nvim_get_hl(0, { name = 'Comment', link = false }).fg
  vim.api.nvim_set_hl(0, 'LecternNeverRan', { default = true, fg = grey, ctermfg = 8 })
  vim.api.nvim_buf_set_extmark(buffer, namespace, range.start.line, 0, {
    end_row = range['end'].line + 1,
    hl_group = 'LecternNeverRan',
    strict = false,
  })
end

---Dims the lines of the hints, and returns the other diagnostics.
---@param published lsp.PublishDiagnosticsParams
---@return lsp.Diagnostic[]
function M.take_hints(published)
  -- Asking for the number of a buffer that has been wiped out would make it again.
  local is_file = vim.startswith(published.uri, 'file:')
  if vim.fn.bufloaded(is_file and vim.uri_to_fname(published.uri) or published.uri) == 0 then
    return published.diagnostics
  end
  local buffer = vim.uri_to_bufnr(published.uri)
  M.clear(buffer)
  local others = {}
  for _, diagnostic in ipairs(published.diagnostics) do
    if diagnostic.severity == vim.lsp.protocol.DiagnosticSeverity.Hint then
      dim(buffer, diagnostic.range)
    else
      table.insert(others, diagnostic)
    end
  end
  return others
end

return M
