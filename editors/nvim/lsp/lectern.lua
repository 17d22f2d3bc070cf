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
    ['lectern/output'] = function(_, event)
      require('lectern.server').when_unlocked(function()
        require('lectern.output').add(event)
      end)
    end,
  },
}
