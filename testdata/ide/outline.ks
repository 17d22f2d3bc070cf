# --- symbols, folds and selections
# A comment
# of two lines.
extern sin(x);
def binary| 5 (a b) a;
def wave(x)
  if x < 1 then
    sin(x) | 2
#       ^ selections => «x» «sin(x)» «sin(x) | 2» «if x < 1 then\n    sin(x) | 2\n  else 0» «def wave(x)\n  if x < 1 then\n    sin(x) | 2\n  else 0»
#< tokens => sin:function+library x:parameter |:operator 2:number
  else 0
wave(1) wave(2)
#         ^ item => wave(2)
#< symbols => sin:function binary|:operator wave:function
#< search wv => wave
#< folds => 1-2:comment 5-8 6-8
# --- symbols in broken code
def first(a b a +;
def second(x) if x then;
def third(
#< symbols => first:function second:function third:function
