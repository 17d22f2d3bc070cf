---@type vim.lsp.Config
return {
  cmd = { require('lectern.binary').find(), 'lsp' },
  filetypes = { 'lox', 'kaleidoscope', 'crisp' },
  root_markers = { '.git' },
  root_dir = function(buffer, on_dir)
    on_dir(require('lectern.buffer').root(buffer))
  end,
  capabilities = { experimental = { lecternOutput = true } },
  handlers = {
    ['textDocument/publishDiagnostics'] = function(failure, published, context)
      published.diagnostics = require('lectern.dim').take_hints(published)
      vim.lsp.handlers[context.method](failure, published, context)
    end,
    ['lectern/output'] = function(_, event)
      require('lectern.server').when_unlocked(function()
        require('lectern.output').add(event)
      end)
    end,
  },
}
