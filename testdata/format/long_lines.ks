def binary| 5 (a b) if a then a else b;
def binary: 1 (a b) b;
def weigh(firstParameter secondParameter thirdParameter fourthParameter fifthParameter)
  if firstParameter < secondParameter | thirdParameter < fourthParameter | fifthParameter < 0 then firstParameter * secondParameter + thirdParameter * fourthParameter + fifthParameter * fifthParameter else weigh(secondParameter, thirdParameter, fourthParameter, fifthParameter, firstParameter);
def average(firstParameter secondParameter) var difference = secondParameter - firstParameter, half = difference / 2, spare = 0 in spare = firstParameter * firstParameter + half * half + difference * secondParameter : firstParameter + half;
for somewhatLongCounter = 1, somewhatLongCounter < 1000000, somewhatLongCounter * 2 in 0;
