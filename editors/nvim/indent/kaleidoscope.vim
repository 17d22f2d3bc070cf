if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

setlocal indentexpr=s:Indent() indentkeys=!^F,o,O,0=else

let b:undo_indent = 'setlocal indentexpr< indentkeys<'

function! s:Indent() abort
  let above = prevnonblank(v:lnum - 1)
  let code = substitute(getline(above), '\s*\%(#.*\)\=$', '', '')
  let line = getline(v:lnum)
  if code =~# ';$' || line =~# '^\s*\%(def\|extern\)\>'
    return 0
  elseif line =~# '^\s*else\>'
    call cursor(v:lnum, 1)
    return indent(searchpair('\<if\>', '', '\<else\>', 'bW', 'getline(".")[: col(".") - 1] =~ "#"') ?? above)
  elseif code =~# '^\s*def\>[^)]*)$\|\<\%(then\|else\|in\)$'
    return indent(above) + shiftwidth()
  endif
  return indent(above)
endfunction
