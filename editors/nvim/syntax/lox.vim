if exists('b:current_syntax')
  finish
endif

syntax keyword loxKeyword class fun var and or print return
syntax keyword loxConditional if else
syntax keyword loxRepeat for while
syntax keyword loxConstant true false nil
syntax keyword loxSelf this super
syntax match loxFunction '\<\h\w*\ze\s*('
syntax match loxNumber '\<\d\+\%(\.\d\+\)\='
syntax match loxOperator '[-+*/!=<>]'
syntax match loxComment '//.*\|\%^#!.*' contains=@Spell
syntax region loxString start='"' end='"'
" A quote may open or close a string of many lines; only the text above says which.
syntax sync minlines=500

highlight default link loxKeyword Keyword
highlight default link loxConditional Conditional
highlight default link loxRepeat Repeat
highlight default link loxConstant Boolean
highlight default link loxSelf Special
highlight default link loxFunction Function
highlight default link loxNumber Number
highlight default link loxOperator Operator
highlight default link loxComment Comment
highlight default link loxString String

let b:current_syntax = 'lox'
