// One program a line, each at a corner of the language. `⏎` stands for a line break.
// Nothing here says what is right: llvm-tblgen does.

// Numbers
def a { int x = 18446744073709551615; }
def a { int x = 18446744073709551616; }
def a { int x = -9223372036854775808; int y = 9223372036854775808; }
def a { int x = -9223372036854775809; }
def a { int x = 0x10000000000000000; }
def a { int x = 007; int y = -0; int z = +0; }
def a { int x = -0x10; }
def a { int x = 0X10; }
def a { int x = 0b2; }
def a { int x = 0b; }
def a { bits<65> x = 0b01000000000000000000000000000000000000000000000000000000000000001; }
def a { bits<70> x = -1; int y = x; }
def a { bits<0> x = 0; bits<0> y; bits<0> z = {}; int i = z; }
def a { bits<0> x = -1; }
def a { bits<0b11> x = 1; }
def a { bits<0x3> x = -4; }
def a { bits<3> x = -5; }
def a { bits<2> x = 4; }
def a { bit x = 2; }
def a { field bit x = 2; field bits<2> y = 4; }
def 4lanes; def 0x; def 0b; def 1_; def 0xg; def 12b2;
def 4x4;
def 4b1;
def a { int x = !shl(1, 64); }
def a { int x = !sra(-8, -1); }
def a { int x = !div(-9223372036854775808, -1); }
def a { int x = !div(-7, 2); int y = !mul(4611686018427387904, 4); int z = !sub(-9223372036854775808, 1); }
def a { int x = !sub(3, 2, 1); }
def a { int x = !add(1); }
def a { int x = !logtwo(0); }

// Lexing
def a; /* a /* b */ c */ def b;
def a; /* a /* b */
def a; /*/ */ def b;
def a { string s = "\r"; }
def a { string s = "\'\"\\\t\n" "" "x"; }
def a { string s = "a⏎b"; }
def a { string s = "a" [{b}]; }
def a { code c = [{ } ] }}]; }
def a { list<bits<1>> l = [{0}]; }
def a { list<bits<1>> l = [ {0} ]; }
def a { string s = "é"; int n = !size(s); string t = !toupper(s); }
def a { string s = !substr("é", 1); string t = !substr("値x", 0, 2); }
def é;
def a { int x = !foo(1); }
def a { int x = ! add(1, 2); }
def op; def a { dag d = (op $1); }
def op; def a { dag d = (op $int, $_1); }
def a { list<int> l = [1, 2][0..1]; }
def a; / def b;
def a {};
;
def "";
def "a b"; def "!name"; def "!instanceof"; def "!tablegen_json_version"; def "!"; def "\"";
def [{code}];
def true;
def 1;
def ?;
def a#1#b#"c"#0b11#;
defvar n = "v"; def n; def n#n;

// Preprocessor
#define A⏎#define A⏎#ifdef A⏎def a;⏎#endif
#ifdef A⏎def a;⏎#else⏎def b;⏎#else⏎#endif
#ifdef A⏎#ifdef B⏎#else⏎def a;⏎#endif⏎#else⏎def b;⏎#endif
#ifdef A⏎def a; // crashes LLVM
#ifndef A⏎def a;
#endif
#else
#define
#define 1
#define A B
#define A /* c */ // d⏎#ifdef A// c⏎def a;⏎#endif/* c */
#define A /* c⏎ */ def a;
#define/**/A
#ifdef A⏎#define B⏎#endif⏎#ifdef B⏎def a;⏎#endif
#ifdef A⏎#define⏎"unterminated⏎#endif⏎def a;
#ifdef A⏎/*⏎#endif⏎*/⏎#endif⏎def a;
#ifdef A⏎x /*⏎#endif⏎def a;
#ifdef A⏎#ifdef⏎#endif⏎#endif
#ifdef A⏎#endif x
def a; #define A
def a⏎#define⏎;
def a #define⏎;
def a⏎#defined;
def a; /* c⏎ */ #define A
/* c⏎ */ #define A
# define A
#if A⏎#endif
include "no such file.td"
include 1

// Classes and parameters
class A<int x = ?> { int v = x; } def a : A;
class A<int x = ?> { int v = x; } def a { A v = A<>; }
class A<bits<2> x = {?, 1}> { bits<2> v = x; } def a : A;
class A<list<int> x = [?, 1]> { list<int> v = x; } def a : A;
class A<bits<0> x> { bits<0> v = x; } def a : A;
class A<int x = 1> { int v = x; } def a : A<?>;
class A<int x = 1> { int v = x; } def a : A<x = ?>;
class A<int x = 1, int y = x> { int v = y; } def a : A<"y" = 2>; def b : A<3>;
class A<int x = 1, int y> { int v = y; } def a : A<y = 2>;
class A<int x, int y> { int v = y; } def a : A<1, x = 2>;
class A<int x, int y> { int v = y; } def a : A<y = 1, 2>;
class A<int x, int y> { int v = y; } def a { A v = A<y = 1>; }
class A<int x, int y = 0>; def a { A v = A<1, x = 2>; }
class A<int x>; def a : A<1,>;
class A<int x = x> { int v = x; } def a : A<1>;
def x; class N; def load : N; class A<N load = load> { N v = load; } def a : A;
class A<int x, int x>;
class A<field int x = 1>;
class A<int NAME>;
class A<>;
class A { string NAME; }
class A<int x> { int x = x; } def a : A<1>;
class A<int x> { int y = x; int x = 2; int z = x; } def a : A<1>;
class A<int x> { defvar x = 2; int y = x; list<int> z = !foreach(i, [0], x); } def a : A<1>;
class A<int x> { list<int> z = !foreach(x, [0], x); } def a : A<1>;
class A; class A; class A { int x = 1; }
class A { int x; } class A;
class A { assert 0, "no"; } class A; def a : A;
class A; def a : A; class A { int x = 1; } def b : A;
class A; def a : A; class A { int x = 1; } def b { A r = a; }
class A; class B : A; def b : B; class C; class A : C; def c { C x = b; }
class A; class B : A; class C : A; def d : B, C; class E : B, C; def e : E;
class A; class B : A; def d : B, A;
class A; class B : A; def d : A, B;
class A; def d : A, A;
class A { int x = 1; } class B { string x = "s"; } def d : A, B;
class A { int x = 1; } class B { string x; } def d : A, B;
class A { int x = 1; } class B { bits<2> x = 3; } def d : A, B; def e : B, A;
class A { int x = 1; } class B { field int x; } def d : A, B; def e : B, A;
def a { int x = 1; string x; }
def a { int x = 1; bits<2> x; }
def a { bits<2> x = 1; int x = 2; }
class A { string n = NAME; } def a : A; def : A; class B : A; def b : B;
class A { string n = NAME; } def a { A x = A<>; }
class A { string n = NAME; } def a { string x = A<>.n; }
def a { string n = NAME; }
class A<int n> { int v = !if(!le(n, 1), 1, !mul(n, 2)); } def a { int v = A<5>.v; }
class F<int n> { int v = 0; let v = !if(!le(n, 1), 1, !mul(n, F<!sub(n, 1)>.v)); } def a { int v = F<10>.v; }
class A<int n>; def a { list<A> l = [A<1>, A<1>, A<n = 1>, A<0b1>]; A x = !if(1, A<2>, A<3>); }
class A<string s> { string v = s; } def : A<"x">; def anonymous_1; def : A<"y">;
def anonymous_0; class A; def a { A x = A<>; } // crashes LLVM
class A<string s> { string v = s; } class B { A a = A<NAME>; } def : B;
class A { A self = !cast<A>(NAME); int e = !exists<A>(NAME); } def a : A; def : A; foreach i = 0...2 in def : A;
class A<A other>; def a : A<a>;
class A { A other; } def a : A { let other = a; }
class A { int x = 1; } def a : A { int y = a.x; }
def a { int x = x; }
def a { int x; int y = x; let x = y; }
def a { int x; int y = x; }
def a { field int x; field int y = x; field int z = !add(y, 1); }
def a { int x = 1; int y = x; let x = 2; }
def a { bit b; bits<2> c = {b, 1}; bits<1> d = b; }
def a { bits<2> c; bit b = c{0}; }
def a { bits<2> c; int i = c; }
def a { bits<2> c; bits<2> d = c; bits<4> e = {d, c}; } def b { bits<2> x = a.c; }
def a { bits<2> c; bits<2> d = c; } def b { bits<2> x = a.d; }
class A { bits<2> c = 1; } class B<A a> { bits<3> d = {a.c, 1}; }
class B<int i> { bits<2> d = i{1-0}; }
class B<int i> { bits<2> d = {i, 1}; } def b : B<1>;
class B<bit i> { bit d = i{0}; }
def a { bits<2> d = 5{2, 0}; bit e = -1{63}; }
def a { bit d = 5{64}; }
def a { bits<2> d; let d{0, 0} = 1; }
def a { int d; let d{0} = 1; }
def a { bits<2> d; let d<0> = 1; }
def a { bits<2> d; let d{} = 1; }
def a { bits<2> d = {1, 0,}; }
def a { bits<4> d; let d{3 0} = 1; }
def a { bits<4> d; let d{3-0b0} = 1; }
class A { bits<4> d; } let d<1-0> = 2, d<3> = 1 in def a : A;
class A { int x; } let x = 1, in def a : A;
let x = 1 in def a;
let x = 1 in {}
let x = 1 in class A { int x; }
class A { int x; } let x = 1 in class B : A;
class A { int append; int prepend; } let append = 1 in def a : A { let prepend = 2; }

// Variables, types and sets
defvar a = 1; def a;
def a; defvar a = 1;
defvar a = 1; defvar a = 2;
defvar a = 1; foreach i = [2] in { defvar a = i; defvar i = 5; def r#a#i; }
def a; def b { defvar a = 1; int x = a; }
def b { defvar x = 1; int x; }
def b { int x; defvar x = 1; }
class A { int x; } let x = 1 in defvar v = 2; def a { int y = v; }
class A { int x; } let x = 1 in { defvar v = 2; } def a { int y = v; }
defset list<int> s = { defvar v = 2; } def a { int y = v; list<int> z = s; }
class A; defset list<A> s = { def a; }
class A; defset list<A> s = { def s : A; }
class A; defset int s = {}
class A; defset list<A> s = { defset list<A> t = { def a : A { A x = A<>; } } def b : A; } def c { list<A> x = s # t; }
class A; foreach i = [1] in defset list<A> s = { def a#i : A; } def c { list<A> x = s; }
class A; multiclass M { defset list<A> s = { def a : A; } }
deftype T = int; deftype T = int;
deftype T = int; class T;
class T; deftype T = int;
class A; deftype T = A;
class A; deftype T = list<A>; deftype U = T; def a { U x = []; }
foreach i = [1] in { deftype T = int; } def a { T x = 1; }
multiclass M { deftype T = int; def a; }
multiclass M { if 1 then { deftype T = int; } def a; }

// Loops and multiclasses
foreach i = 3...1 in def a#i;
foreach i = -1...1 in def a#i;
foreach i = {1, 3-4} in foreach i = [i, 9] in def : ;
foreach i = {1, 3-4} in foreach i = [i, 9] in def { int v = i; }
foreach i = [] in def a;
foreach i = []<int> in def a;
foreach i = "s" in def a;
foreach i = 0b11 in def a;
foreach i = ? in def a;
foreach i = [1, 2] in def a;
foreach i = [1] in class A;
foreach i = [1] in multiclass M { def a; }
foreach i = [1] in foreach j = 0...i in def a#j;
foreach i = [1, ?] in def { int v = i; }
foreach i = [1, 2] in def { int i = 5; int v = i; }
class A { int i = 7; } foreach i = [1, 2] in def : A { int v = i; }
if 1 then def a; else def b; if 0 then if 1 then def c; else def d;
if "s" then def a;
if ? then def a;
class A; if !exists<A>("x") then def a; else def b;
class A; if !exists<A>("a") then def b; else def a : A;
class A; if !not(!exists<A>("a")) then def a : A; else def b;
class A; def a : A; foreach x = !instances<A>() in def x#"2";
multiclass M {}
multiclass M;
multiclass M { def a; };
multiclass M { def a; } multiclass M { def b; }
multiclass M { class A; }
multiclass M { def a; } multiclass N : M; defm x : N; defm : N; defm "" : N;
multiclass M { def a; } multiclass N : M {} defm x : N;
multiclass M { def a; defm b : M; } defm x : M;
multiclass M : M { def a; } defm x : M;
multiclass M { def ""; def NAME#b; def c#NAME; defvar n = NAME; def n#d; def; } defm x : M; defm y : M;
multiclass M { def 1; } defm x : M;
multiclass M { def ?; } defm x : M;
multiclass M { def a; } defm 1 : M;
multiclass M { def a; } defm x;
multiclass M { def a; } multiclass N { defm : M; } defm x : N; defm : N;
multiclass M { def a { string n = NAME; } } foreach i = [1, 2] in defm : M;
multiclass M<int n> { foreach i = !range(n) in def a#i; def b; } multiclass N<int n> {⏎ defm x : M<n>;⏎ defm y : M<1>; }⏎defm z :⏎N<2>;
multiclass M { def a; } class C { string n = NAME; } defm x : M, C;
multiclass M { def a; } class C; defm x : C, M;
multiclass M { def a; } multiclass N { def b; } class C; defm x : M, C, N;
multiclass M { def a; } multiclass N { def b; } class N; defm x : M, N;
class A { int v; } let v = 1 in multiclass M { def a : A; def b : A { let v = 2; } } defm x : M; let v = 3 in defm y : M;
multiclass M<int n> { assert !eq(n, 1), "bad"; dump "n=" # n; } defm : M<1>;
multiclass M<int n> { assert !eq(n, 1), "bad"; } defm : M<2>;
multiclass M<int n> { dump "x"; } class C; defm : M<2>, C; // crashes LLVM
multiclass M<int a, int b = a> { def x { int v = b; } } defm p : M<1>; defm q : M<b = 2, a = 3>;
multiclass M<list<int> l> { foreach i = l in def a#i; } defm x : M<?>;
multiclass M<string s> { def s; } defm x : M<?>;
class A<int n>; multiclass M<int n> { def a { A x = A<n>; } } multiclass N : M<0b1>; defm p : M<1>; defm q : N;
multiclass M<int n> { def a { string x = !repr(n); } } multiclass N : M<"s">; defm q : N;
class A<int n> { string s = ""; } foreach i = [1] in def a { dump A<i>.s; }
class A<list<int> l, int n = !foldl(0, l, s, i, i)>; def a : A<[1]>;
class A<bit b, int n = !if(b, ?, 1)>; def a : A<0>;
class A<bit b, int n = !cond(b: ?, 1: 1)>; def a : A<0>;
class A<bit b, int n = !not(!if(b, ?, 1))>; def a : A<0>;
assert 1, 2; assert 0b10, "m";
assert "s", "m";
assert ?, "m";
assert 0, 1;
dump 1;
dump ?;
dump [{c}]; def a; dump a;
class A<int n> { dump n; } def a : A<1>;

// Lists
def a { list<int> l = [?]; list<int> m = [1, ?,]; }
def a { list<int> l = [,]; }
def a { int l = []; }
defvar l = [];
defvar l = [?];
defvar l = [1, "a"];
def a { list<bit> l = [1, 0]; list<int> m = [0b11, 1]; list<bits<2>> n = [1, 2]; list<list<int>> o = [[], [0b1]]; }
def a { list<bit> l = [2]; }
def a { string s = !repr([1, 0b1]<int>) # !repr([0b1, 1]) # !repr([1]<bit>); }
def a { int x = [1][1]; }
def a { int x = [1][-1]; }
def a { int x = !if(1, 2, [1][5]); }
def a { int x = [1, 2][0b1]; }
def a { list<int> x = [1, 2, 3][2-0, 1, [0, 0], 1...2,]; list<int> y = [1][[]<int>]; }
def a { list<int> x = [1, 2, 3][1 0]; }
def a { list<int> x = [1, 2, 3][]; }
class A<list<int> l, int i> { list<int> x = l[i, 0...i, l, 1]; int y = l[i]; list<int> z = l[i,]; }
def a { int x = !head([]<int>); }
def a { int x = !head([?, 1]); }
def a { int x = !head(?); }
def a { int x = !head("s"); }
def a { int x = !head([0b11]<int>); string r = !repr(!tail([0b1, 0b0]<int>)); }
def a { int x = !size(1); }
def a { int x = !size(?); }
def a { list<int> x = !listflatten([1]); list<list<int>> y = !listflatten([[[1]], [[2], []]]); }
def a { list<int> x = !listflatten([[1], ?]); }
def a { list<int> x = !listsplat(?, 2); }
def a { list<int> x = !listsplat(1, 0b11); }
def a { list<int> x = !listsplat(1, 0); list<int> y = !listremove([1, 2, 1], [0b1]); }
def a { list<int> x = !listremove([1], []); list<int> y = !listconcat([], []); }
def a { list<int> x = !listremove([], [1]); }
def a { int x = !listconcat(1, 2); }
def a { list<list<int>> x = !listremove([[1], [2]], [[1]]); }
def a { list<int> x = !range(3, 1); list<int> y = !range(-1); list<int> z = !range(5, 0, -2); }
def a { list<int> x = !range(0, 1, 0); }
def a { list<int> x = !range([1], 2); }
def a { list<int> x = !range(0b11); }
def a { list<int> x = !range(); }
def a { list<int> x = !range(1, 2, 3, 4); }
def a { list<int> x = !range(1, 2,); }
def a { list<int> x = [1] # [2] #; }
def a { list<int> x = [1] # 2; }
def a { string x = !repr([1] # ["a"]); }
class A; class B : A; class C : A; def b : B; def c : C; def d { list<A> x = [b] # [c]; list<B> y = [b] # [c]; }
class A; class B : A; class C : A; def b : B; def c : C; def d { list<B> y = !listconcat([b], [c]); }
class A; class B : A; class C : A; def b : B; def c : C; defvar l = !listconcat([b], [c]); def d { list<B> y = l; }
class A; class B; class C : A, B; class D : B, A; def c : C; def d : D; class E<bit b> { A x = !cast<A>(!if(b, c, d)); string s = !repr(!isa<A>([c, d][0])); }
def a { list<int> x = !foreach(i, [1], !foreach(i, [2], i)[0]); }
def a { int i; list<int> x = !foreach(i, [1], i); }
def a { list<int> x = !foreach(i, [1], ?); }
def a { list<int> x = !filter(i, [1], ?); }
def a { list<int> x = !filter(i, [1], "s"); }
def a { int x = !foldl(0, [1], s, s, s); }
def a { int x = !foldl(0, [1], s, i, !eq(s, i)); }
def a { int x = !foldl(?, [1], s, i, i); }
class A; class B : A; def b : B; def a { list<A> x = !foldl([]<A>, [b], s, i, s # [i]); }
class A; class B : A; def b : B; def a { A x = !foldl(!cast<A>(b), [b], s, i, i); }
class A<list<int> l> { list<int> x = !foreach(i, [1, 2], !foldl(0, l, s, j, !add(s, i, j))); } class B<list<int> m> { list<list<int>> y = !foreach(i, m, A<[i]>.x); } def b : B<[5]>;

// Strings, dags and queries
def a { string x = !interleave([[{a}], "b"], [{,}]); string y = !interleave(["a", [{b}]], ","); string z = !interleave([]<int>, ","); }
def a { string x = !interleave(["a", ?], ","); }
def a { string x = !interleave([], ","); }
def a { string x = !substr("abc", 3); string y = !substr([{abc}], 1, 99); int z = !find("abc", "", 3); }
def a { string x = !substr("abc", 4); }
def a { string x = !substr("abc", 0, -1); }
def a { int x = !find("abc", "a", 4); }
def a { string x = !subst("a", "aa", [{aba}]); }
def a { string x = !subst("a", "b", ?); }
def a { int x = !subst(1, 2, 1); }
class A<int p, int q> { int x = !subst(p, q, p); } def a : A<1, 2>;
def a { string x = !strconcat("a", 1); }
def a { string x = 1 # 2 # 0b11 # true; }
def a { string x = "a" # ?; }
def a { string x = ? # "a"; }
def a { string x = "a" # [1]; }
defvar g = "v"; def a { string x = g # g # !toupper(g); }
def op; def a { string x = "a" # (op); }
def a { bit x = !eq([1], [1]); }
def a { bit x = !eq(1, "a"); }
def a { bit x = !eq(?, 1); }
def a { bit x = !eq("a", [{a}]); bit y = !lt("é", "z"); bit z = !eq(0b11, 3); }
def a { bit x = !eq(0b11, 0b011); }
def o; def a { bit x = !lt(o, o); }
def a { int x = !if(1, ?, ?); }
def a { int x = !if(1, ?, 2); int y = !if(0, 0b11, 2); }
def a { int x = !if("s", 1, 2); }
def a { int x = !if(1, 1, !div(1, 0)); }
class A<int n> { int x = !if(n, !div(1, n), 0); int y = !and(n, !div(1, n)); int z = !or(!sub(n, 1), !div(1, n)); } def a : A<0>;
class A<int n> { int x = !cond(!eq(n, 0): 0, true: !div(1, n)); } def a : A<0>;
class A; class B<int n, int x = !and(0, n), bit y = !and(!and(0, n), 1), bits<2> z = !or(-1, n)> : A;
class A<int n> { int x = !and(0, n); bits<2> b = {!cond(n: !eq(n, 1), 1: !eq(n, 2)), !isa<int>(n)}; } class B<int m> : A<m>;
class A<bit n> { bits<2> b = {!cond(n: n, 1: n), !foldl(n, !listsplat(1, !add(n, 0)), s, i, s)}; } class B<bit m> : A<m>;
def a { int x = !cond(0: 1); }
def a { int x = !cond(); }
def a { int x = !cond(1: ?); }
def a { int x = !cond(1: ?, 0: 1,); }
def a { int x = !cond("s": 1); }
def a { int x = !cond(?: 1); }
def a { int x = !cond(1: 0b11, 0: 1); bits<2> y = !cond(1: 1, 0: 0b11); }
def op; def a { dag d = (op 1,); }
def op; def a { dag d = (1); }
def op; def a { dag d = ([op] 1); }
def op; def a { dag d = ({1} 1); }
def op; def a { dag d = ("s" 1); }
def op; def a { dag d = ((op) 1); }
def op; def a { dag d = (!if(1, op, op) 1); }
def op; def a { dag d = (!getdagopname((op:$n)) 1); }
def op; def a { dag d = (op [1]); }
def op; def a { dag d = (op 1:x); }
defvar one = 1; def a { dag d = (one 1); dag e = (? ?:$a); dag f = !dag(1, [1], ["a"]); }
def op; def p; def a { dag d = !con((op), (p)); }
def op; def a { dag d = !con((op:$a 1), (op:$b 2)); dag e = !con((op), (?:$b)); dag f = !setdagop(d, op); }
def op; def a { dag d = !dag(op, ?, ?); }
def op; def a { dag d = !dag(op, [1], ["a", "b"]); }
def op; def a { dag d = !dag(op, ?, [[{a}]]); string s = !getdagname(d, 0); }
def op; def a { dag d = !dag(op, [1], [1]); }
def op; def a { dag d = !dag(op, [1], []); }
def op; def a { string s = !getdagopname((op)); }
def op; def a { string s = !getdagname((op 1), 0); int i = !getdagarg<int>((op "s"), 0); }
def op; def a { int i = !getdagarg<int>((op 1), 1); }
def op; def a { int i = !getdagarg<int>((op 1), "x"); }
def op; def a { int i = !getdagarg<int>((op 1), op); }
def op; def a { dag d = !setdagname((op 1:$a), "a", ?); dag e = !setdagarg((op 1), 0, ?); }
def op; def a { dag d = !setdagarg((op 1), 0b0, 2); }
def op; def a { dag d = !setdagarg(1, 0, 2); }
def op; def a { dag d = !setdagname((op 1), 0, 2); }
def op; class C; def a { C c = !getdagop<C>((op)); }
def op; def a { int c = !getdagop<int>((op)); }
def op; def a { dag d = (!getdagop((op)) 1); dag e = !foreach(x, (op 1, (op 2)), x); }
def op; def a { dag d = !filter(x, (op 1), 1); }
def a { int x = !cast<int>("1"); }
def a { string x = !cast<string>(?); int y = !cast<int>(?); }
class A; def a { A x = !cast<A>("b"); } def b : A;
class A; def b; def a { A x = !cast<A>("b"); }
class A; def b : A; def a { A x = !cast<A>([{b}]); }
class A; class B : A; def b : B; class C<A a> { B x = !cast<B>(a); int i = !isa<B>(a); } def c : C<b>;
class A; class B : A; def b : A; class C<A a> { B x = !cast<B>(a); } def c : C<b>;
def a { int x = !isa<int>(?); }
def a { int x = !isa<bits<2>>(9); int y = !isa<list<int>>([0b1]); int z = !isa<string>([{c}]); }
def a { int x = !exists<int>("a"); }
class A; def a { int x = !exists<A>(1); }
class A; def a { int x = !exists<A>(?); }
def a { int u; int x = !initialized(u); }
def a { int x = !initialized(?); int y = !initialized([?]<int>); }
class A; def a10 : A; def a9 : A; def a09 : A; def a : A; def A1 : A; def a9b : A; def a_ : A; def "a-" : A; def z { list<A> l = !instances<A>(); }
class A; def a : A; def y { list<A> l = !instances<A>(); } def b : A; def z { list<A> l = !instances<A>(); }
class A; def a : A; defvar v = !instances<A>(); def b : A; defvar w = !instances<A>(); def z { list<A> l = v # w; }
class A; def a : A { list<A> l = !instances<A>(); }
class A { list<A> l = !instances<A>("x"); int e = !exists<A>("x"); }
def a { list<int> l = !instances<int>(); }
def a { int x = 1; field string y = [{c}]; } def b { string r = !repr(a) # !repr([a]) # !repr(?); }

// Regular expressions
def a { list<bit> m = !foreach(p, ["a|b", "()", "a{,2}", "a{2", "[]a]", "[^]a]", "[a-]", "[-a]", "\\d", "a}", "^a$", "(^)*a", "[[.a.]]", "[[=a=]]"], !match("a", p)); }
def a { list<bit> m = !foreach(p, ["a|b", "()", "a{,2}", "[]a]", "[^]a]", "[a-]", "[-a]", "\\d", "a}", "^a$", "(^)*a", "[[.a.]]", "[[=a=]]", "[\\]", "a$*"], !match("a", p)); }
def a { bit m = !match("a\nb", "a.b"); bit n = !match("a\nb", "^b"); bit o = !match("é", "^..$"); bit p = !match("a b", "[[:<:]]b[[:>:]]"); }
def a { bit m = !match("a", ""); }
def a { bit m = !match("a", "a|"); }
def a { bit m = !match("a", "(|a)"); }
def a { bit m = !match("a", "a**"); }
def a { bit m = !match("a", "a+?"); }
def a { bit m = !match("a", "*a"); }
def a { bit m = !match("a", "^*"); }
def a { bit m = !match("a", "(a"); }
def a { bit m = !match("a", "a)"); }
def a { bit m = !match("a", "a\\"); }
def a { bit m = !match("a", "[b-a]"); }
def a { bit m = !match("a", "[a-b-c]"); }
def a { bit m = !match("a", "[[:word:]]"); }
def a { bit m = !match("a", "a{256}"); }
def a { bit m = !match("a", "a{2,1}"); }
def a { bit m = !match("a", "(?i)A"); }

// What the evaluator takes a short way through
class A<string p, code c> { string t = "t"; string s = p # t # p # "" # p; string k = "" # c # ""; string e = p # c # t; } def a : A<"", [{}]>; def b : A<"p", [{c}]>;
class A<string p> { string u; string s = p # "a" # u # p # "b"; } class B : A<"x">; def b : B { let u = "u"; }
class A<string p> { int i = !find(p, "aab"); int j = !find(p, "aab", 3); int k = !find("a", p); string s = !subst("aab", "-", p); } def a : A<"aaaaaaaaaaaaaaaaaaaaaaaabaab">; def b : A<"aaaaaaaaaaaaaaaaaaaaaaaaa">; def c : A<"">;
def a { string s = !subst("x", "y", [{code}]); }
class V<int n> { int v = n; } class A<int p> { defvar one = V<p>; int a = one.v; list<int> l = !foreach(i, [1, 2], !add(one.v, V<i>.v)); int b = one.v; } def a : A<5>; def b : A<6>;
class V<int n> { int v = n; } class A<list<int> p> { int i = 7; defvar one = V<i>; int a = one.v; list<int> l = !foreach(i, p, one.v); int b = one.v; } def a : A<[1, 2]>;
class V<int n> { int v = n; } multiclass M<int i> { foreach j = [1, 2] in def _ # j { int a = V<!add(i, j)>.v; int b = V<!add(i, j)>.v; } } defm a : M<1>; defm b : M<10>;
class V<int n> { int v = n; } class A<int p, V q = V<p>, int r = !add(q.v, V<p>.v)> { int a = r; V b = q; } def a : A<1>; def b : A<1, V<2>>;
