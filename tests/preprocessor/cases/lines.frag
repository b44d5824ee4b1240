// === a line may be continued anywhere
#version 420
ve\
c4 a +\
= 1; // still \
a comment
b __LINE__
// flags: -E
// places: 5:1 SCL-2005
// prints: #version 420 vec4 a += 1; b 6

// === places count the lines as they are written
#define A \
    1 + \
    09
A
// refused: -E
// places: 3:5 SCL-2003, 4:1 note

// === a comment is one space, even across lines
#define A 1 /* x
y */ + 2
A a/**/b /*/ c */ d /***/ e
// flags: -E
// prints: 1 + 2 a b d e

// === a comment must be closed
a /* b
// refused: -E
// places: 1:3 SCL-2002

// === the line of a macro's body is that of its use
#define HERE __LINE__

HERE
// flags: -E
// prints: 3

// === line gives the next line's number
#version 330
#define N 20
#line N + 1 7
__LINE__ __FILE__
#line 5
__LINE__ __FILE__
// flags: -E
// prints: #version 330 21 7 5 7

// === before 3.30 it gives its own
#version 150
#line 20
__LINE__
// flags: -E
// prints: #version 150 21

// === line can name a file
#version 450
#line 40 "dir\water.glsl"
  $
// refused: -E
// places: dir\water.glsl:40:3 SCL-2001

// === any bytes may be in a comment or an unused macro, and nowhere else
// é
#define UNUSED é
é
// refused: -E
// places: 3:1 SCL-2001

// === a directive must start its line
a #define B
// refused: -E
// places: 1:3 SCL-2001

// === an empty directive does nothing, and an unknown one is a fault
#
#defne A
#error stop here
// refused: -E
// places: 2:2 SCL-2010, 3:1 SCL-2012

// === numbers must be well formed, and fit
08 0x 1f 1.0u 1e+ 1.0lF
4294967296 65536us 18446744073709551616ul
// refused: -E --dialect=opengl
// places: 1:1 SCL-2003, 1:4 SCL-2003, 1:7 SCL-2003, 1:10 SCL-2003, 1:15 SCL-2003, 1:19 SCL-2003, 2:1 SCL-2004, 2:12 SCL-2004, 2:20 SCL-2004

// === no comment starts inside a string, even one that is not read
#pragma parameter MASK "a/*b" 1.0
#if 0
"/*"
#endif
c
// flags: -E
// prints: #pragma parameter MASK "a/*b" 1.0 c

// === a byte order mark may follow text that a program put in front
#version 450
﻿#define A 1
A
// flags: -E
// prints: #version 450 1

// === a backslash after UTF-8 continues a comment
#version 420
// é\
hidden
shown
// flags: -E
// places: 3:1 SCL-2005
// prints: #version 420 shown

// === in a macro, __LINE__ is where the arguments end; in an argument, where it stands
#define FIRST(a, b) a
#define HERE(a) __LINE__
FIRST(__LINE__,
      0) HERE(
0)
// flags: -E
// prints: 3 5

// === before 4.20 a comment ends with its line
#version 120
// art\grass\
a //\
#define b __LINE__
b
// flags: -E
// prints: #version 120 a 5

// === from 4.20 a comment that takes in code is warned of
#version 420
// art\grass\
a
// drawing \
// more
b
// flags: -E
// places: 3:1 SCL-2005
// prints: #version 420 b
