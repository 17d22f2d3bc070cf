if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal comments=:;;;,:;;,:; commentstring=;\ %s formatoptions-=t formatoptions+=cq
setlocal expandtab shiftwidth=2 softtabstop=-1
" Any character belongs to a symbol but white space and ( ) " ; ' ` ,
setlocal iskeyword=33,35-38,42-43,45-58,60-95,97-126,161-255

let b:undo_ftplugin = 'setlocal comments< commentstring< formatoptions< expandtab< shiftwidth< softtabstop< iskeyword<'
