if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

setlocal autoindent lisp
setlocal lispwords=begin,define,defmacro,defun,defvar,lambda,let,let*,unless,when

let b:undo_indent = 'setlocal autoindent< lisp< lispwords<'
