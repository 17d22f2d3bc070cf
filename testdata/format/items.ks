;
extern   putchard ( c ) extern printd(x);;
def unary ! (v)if v then 0 else 1;
def binary :1(a b)b;
def binary|5(a b)if a then 1 else if b then 1 else 0
def binary% (a b) a


4 5;!!4|2*(3+4)%1;
def stars(n)(for i=1,i<n,1 in putchard(42)):putchard(10);
def table(n) for row=1,row<n in for column=1,column<n in printd(row*column);
def swap(a b) var t=a,unused in a=b:b=t:a-b;
def nested(a b) if a then if b then 1 else 2 else 3;
