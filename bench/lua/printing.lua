for i = 0, 599999 do
  print(i)
  print(i / 7)
  print('a line of ordinary text')
  print(i > 1000)
end
