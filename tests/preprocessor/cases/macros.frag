// === a replacement is read again
#define A B + 1
#define B 2
A
// flags: -E
// prints: 2 + 1

// === a macro is not expanded inside itself
#define a a + b
#define b a * b
a; b;
// flags: -E
// prints: a + a * b; a + b * b;

// === a name that was left alone stays so, even as an argument
#define same(x) x
#define loop loop + 1
same(same(loop))
// flags: -E
// prints: loop + 1

// === a function-like macro needs its parentheses
#define f(x) [x]
f + f (1) + f
(2) + f
// flags: -E
// prints: f + [1] + [2] + f

// === space before the parenthesis makes a macro object-like
#define f (x) x
f(1)
// flags: -E
// prints: (x) x(1)

// === only commas outside parentheses part arguments
#define second(a, b) b
second((1, 2), g(3, 4)) second(,)
// flags: -E
// prints: g(3, 4)

// === arguments may follow the expansion that names the macro
#define twice(x) x x
#define alias twice
alias(7)
// flags: -E
// prints: 7 7

// === a macro may be used again once its expansion has been read
#define f(a) a * g
#define g(a) f(a)
f(2)(9)
// flags: -E
// prints: 2 * 9 * g

// === a macro may be passed to a macro
#define apply(f, x) f(x)
#define negate(x) -x
apply(negate, apply(negate, 1))
// flags: -E
// prints: - -1

// === an unused argument is not expanded
#define first(a, b) a
#define one(x) x
first(1, one(2, 3))
// flags: -E
// prints: 1

// === conditionals work inside arguments
#define f(a, b) a + b
f(1,
#if 0
2
#else
3
#endif
)
// flags: -E
// prints: 1 + 3

// === expansion does not join neighbours
#define plus +
#define nothing
a+plus b-nothing-c
// flags: -E
// prints: a+ + b- -c

// === pasting makes names, numbers and operators
#define join(a, b) a ## b
join(vec, 3) join(1, u) join(sampler, 2D) join(1., 5) join(<<, =)
// flags: -E
// prints: vec3 1u sampler2D 1.5 <<=

// === an operand of pasting is not expanded, but the result is
#define join(a, b) a ## b
#define late(a, b) join(a, b)
#define N 4
#define vecN wide
join(vec, N) late(vec, N)
// flags: -E
// prints: wide vec4

// === an empty operand of pasting leaves the other
#define join(a, b, c) x a ## b ## c y
join(, 1, 2) join(1, , 2) join(1, 2, ) join(, , )
// flags: -E
// prints: x 12 y x 12 y x 12 y x y

// === pasting joins only the nearest tokens
#define join(a, b) a ## b
join(p + q, r + s)
// flags: -E
// prints: p + qr + s

// === pasting must make one token
#define join(a, b) a ## b
join(x, +)
// refused: -E
// places: 1:22 SCL-2043, 2:1 note

// === pasting needs two sides
#define left ## a
#define right a ##
// refused: -E
// places: 1:14 SCL-2043, 2:17 SCL-2043

// === a parameter can be made a string
#define text(x) #x
text(a  +b "c\n")
// flags: -E
// prints: "a +b \"c\\n\""

// === but not in OpenGL
#define text(x) #x
// refused: -E --dialect=opengl
// places: 1:17 SCL-2043

// === the count of arguments must be right
#define two(a, b) a
#define none() 1
two(1) none(2) none()
// refused: -E
// places: 3:1 SCL-2042, 1:9 note, 3:8 SCL-2042, 2:9 note

// === arguments must be closed
#define f(a) a
x f((1)
// refused: -E
// places: 2:3 SCL-2042

// === parameters must be distinct names
#define f(a, a)
#define g(1)
#define h(a
// refused: -E
// places: 1:14 SCL-2011, 2:11 SCL-2011, 3:12 SCL-2011

// === a macro may be defined again only in the same way
#define A 1 + 2
#define A   1 /* one */ + 2
#define A 3
// refused: -E
// places: 3:9 SCL-2041, 2:9 note

// === undef allows a new definition
#define A 1
A
#undef A
A
#define A 2
A
// flags: -E
// prints: 1 A 2

// === keywords can be macros
#define highp
#define half float
highp half x;
// flags: -E
// prints: float x;

// === GLSL's own macros are reserved
#define GL_MINE 1
#undef __LINE__
#define defined
#define __mine__ 1
// refused: -E
// places: 1:9 SCL-2040, 2:8 SCL-2040, 3:9 SCL-2040

// === a fault names each macro that it came through
#define inner 08
#define outer (inner)
x = outer;
// refused: -E
// places: 1:15 SCL-2003, 2:16 note, 3:5 note

// === flags define and undefine in order
A B C F(5)
// flags: -E -DA -DB=2 -DC=3 -UC -DB=4 "-DF(x)=x * x"
// prints: 1 4 C 5 * 5

// === a pragma can define a macro
A
#pragma liveshader -DA=7 // from here on
A
// flags: -E
// prints: A #pragma liveshader -DA=7 // from here on 7
