if exists('b:current_syntax')
  finish
endif

syntax keyword kaleidoscopeKeyword def extern var unary binary
syntax keyword kaleidoscopeConditional if then else
syntax keyword kaleidoscopeRepeat for in
syntax match kaleidoscopeFunction '\<\h\w*\ze\s*('
syntax match kaleidoscopeOperator '[#._(),;]\@![[:punct:]]'
syntax match kaleidoscopeNumber '\<\d\+\%(\.\d\+\)\=\|\.\d\+'
syntax match kaleidoscopeComment '#.*' contains=@Spell

highlight default link kaleidoscopeKeyword Keyword
highlight default link kaleidoscopeConditional Conditional
highlight default link kaleidoscopeRepeat Repeat
highlight default link kaleidoscopeFunction Function
highlight default link kaleidoscopeOperator Operator
highlight default link kaleidoscopeNumber Number
highlight default link kaleidoscopeComment Comment

let b:current_syntax = 'kaleidoscope'
