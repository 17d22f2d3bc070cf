-- There are no root markers: each file stands alone, so one server takes them all.
---@type vim.lsp.Config
return {
  cmd = { require('lectern.binary').find(), 'lsp' },
  filetypes = { 'lox', 'kaleidoscope', 'crisp' },
  capabilities = { experimental = { lecternOutput = true } },
  handlers = {
    ['lectern/output'] = function(_, event)
      require('lectern.output').add(event)
    end,
  },
}
