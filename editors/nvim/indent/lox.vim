if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

lua require('lectern.indent').enable('0{,0},0),0],0=else,<:>')
