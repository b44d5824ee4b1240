// === a quoted path is looked for beside the file that names it
#include "include/outer.glsl"
after __LINE__
// flags: -E
// prints: outer inner after 2

// === an angled path is looked for only in the folders
#include <inner.glsl>
// flags: -E -I include/inner -I include
// prints: inner

// === and not beside the shader
#include <include/outer.glsl>
// refused: -E
// places: 1:10 SCL-2050

// === a macro may give the path, and backslashes may part it
#define PATH "include/inner/inner.glsl"
#include PATH
#include "include\inner\inner.glsl" // again
// flags: -E
// prints: inner inner

// === once holds whatever the path
#include "include/once.glsl"
#include "include/inner/../once.glsl"
// flags: -E
// prints: once

// === a fault names each file that it came through
#define inner 09
#include "include/outer.glsl"
// refused: -E
// places: 1:15 SCL-2003, include/inner/inner.glsl:1:1 note, include/outer.glsl:2:10 note, 2:10 note

// === a conditional ends in its own file
#include "include/open.glsl"
#endif
// refused: -E
// places: include/open.glsl:1:1 SCL-2030, 1:10 note, 2:1 SCL-2030

// === a folder or a device is no file
#include "/dev/null"
// refused: -E
// places: 1:10 SCL-2050

// === a path must be closed
#include <outer.glsl
// refused: -E
// places: 1:10 SCL-2011

// === a cycle is one error, where it closes
#include "include/ping.glsl"
// refused: -E
// places: include/pong.glsl:1:10 SCL-2051, include/ping.glsl:2:10 note, 1:10 note

// === a guarded file may include itself
#include "include/guarded.glsl"
// flags: -E
// prints: guarded
