std = 'luajit'
-- A visitor's methods need no state.
self = false
