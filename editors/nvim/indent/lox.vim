if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

" C's rules, with lines inside parentheses indented by one level.
setlocal cindent cinoptions=(s,m1,j1 cinkeys=0{,0},0),!^F,o,O,e

let b:undo_indent = 'setlocal cindent< cinoptions< cinkeys<'
