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
syntax match loxOperator '[-+*/!=<>%?]'
syntax match loxComment '//.*\|\%^#!.*' contains=@Spell
" A `\"` is an escape only if the strings on the rest of its line then pair up. In plain Lox it ends its string.
syntax region loxString start='"' end='"' contains=loxInterpolation
      \ skip='\\\\\|\\"\ze\%([^"\\]\|\\.\)*"\%([^"]\|"\%([^"\\]\|\\.\)*"\)*$'

" Extensions. Their keywords are names in plain Lox, so they count only where they start their statement.
syntax match loxKeyword '\.\@1<!\<\%(break\|continue\)\ze\s*;\|\<\%(const\|static\)\ze\s\+\%(\%(and\|or\)\>\)\@!\h'
syntax match loxConditional '\.\@1<!\<\%(switch\ze\s*(\|case\>\ze[^;]*:\|default\ze\s*:\)'
syntax region loxBlockComment start='/\*' end='\*/' contains=loxBlockComment,@Spell
syntax region loxInterpolation matchgroup=Special start='\\\@1<!\${\ze.*}' end='}' contained contains=TOP
syntax region loxBraces start='{' end='}' transparent contained containedin=loxInterpolation,loxBraces contains=TOP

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
highlight default link loxBlockComment Comment
highlight default link loxString String

let b:current_syntax = 'lox'
