if exists('b:current_syntax')
  finish
endif

syntax keyword crispKeyword defvar defun define defmacro lambda let let* set! begin and or &rest
syntax keyword crispKeyword quote quasiquote unquote unquote-splicing
syntax keyword crispConditional if cond else when unless
syntax keyword crispConstant true false nil #t #f
syntax match crispFunction '(\@1<=\k\+'
" These are not reserved, so they are keywords only at the head of a list.
syntax match crispKeyword '(\@1<=\%(letrec\*\=\|delay\|cons-stream\)\>'
syntax match crispNumber '\<-\=\%(\d\+\.\=\d*\|\.\d\+\)\%([eE][-+]\=\d\+\)\=\>'
syntax match crispQuote "'\k*\|`\|,@\="
syntax match crispComment ';.*\|\%^#!.*\|^\s*#lang\s\+sicp\>.*' contains=@Spell
syntax match crispEscape '\\[ntr"\\]' contained
syntax region crispString start='"' skip='\\.' end='"' contains=crispEscape
" A quote may open or close a string of many lines; only the text above says which.
syntax sync minlines=500

highlight default link crispKeyword Keyword
highlight default link crispConditional Conditional
highlight default link crispConstant Boolean
highlight default link crispFunction Function
highlight default link crispNumber Number
highlight default link crispQuote Special
highlight default link crispComment Comment
highlight default link crispEscape SpecialChar
highlight default link crispString String

let b:current_syntax = 'crisp'
