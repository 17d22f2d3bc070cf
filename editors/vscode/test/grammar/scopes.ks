# SYNTAX TEST "source.kaleidoscope"

 def binary| 5 (left right) if left then .5 else right; # note
#^^^ storage.type.function.kaleidoscope
#    ^^^^^^ storage.modifier.kaleidoscope
#          ^ entity.name.function.kaleidoscope
#            ^ constant.numeric.kaleidoscope
#                    ^^^^^ variable.parameter.kaleidoscope
#                           ^^ keyword.control.kaleidoscope
#                              ^^^^ variable.other.kaleidoscope
#                                        ^^ constant.numeric.kaleidoscope
#                                                       ^^^^^^ comment.line.number-sign.kaleidoscope

 extern sin(x);
#       ^^^ entity.name.function.kaleidoscope
#           ^ variable.parameter.kaleidoscope

 var index = 1 in sin(index) " 2;
#^^^ storage.type.kaleidoscope
#    ^^^^^ variable.other.kaleidoscope
#              ^^ keyword.control.kaleidoscope
#                 ^^^ entity.name.function.kaleidoscope
#                            ^ keyword.operator.kaleidoscope
#                              ^ constant.numeric.kaleidoscope
