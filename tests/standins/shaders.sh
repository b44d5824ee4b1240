# shellcheck shell=bash
# The shaders that the tests of the stand-in commands share, and ways to look at a module.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

printf '%s\n' '#version 450' 'void main() {}' | tee empty.comp >plain.glsl
printf '%s\n' '#version 450' 'void main() { gl_Position = vec4(gl_VertexIndex); }' >point.vert
printf '%s\n' '// a licence' '#version 450' 'void main() { nonsense; }' >faulty.frag
echo '#define RED 1' >red.h
printf '%s\n' '#version 450' '#extension GL_GOOGLE_include_directive : require' '#include "red.h"' \
    'layout(location = 0) in float x; layout(location = 0) out vec4 color;' \
    'void main() { color = vec4(clamp(x, 0, RED)); }' >red.frag
printf '%s\n' '#version 450' 'layout(location = 0) out vec4 color;' \
    'void main() { EMPTY color = vec4(VALUE); }' >macros.frag
printf '%s\n' '#version 450' 'out vec4 color; void main() { color = vec4(1); }' >unlocated.frag
cat >unbound.frag <<'END'
#version 450
uniform sampler2D idle;
uniform Block { vec4 u; } block;
uniform texture2D lone_texture;
uniform sampler lone_sampler;
uniform sampler2D combined;
layout(binding = 1) uniform sampler2D placed;
layout(rgba8) uniform image2D picture;
buffer Store { vec4 s; } store;
layout(set = 1) uniform sampler2D far;
layout(location = 0) out vec4 color;
void main()
{
    color = block.u + texture(sampler2D(lone_texture, lone_sampler), vec2(0)) + texture(combined, vec2(0)) +
            texture(placed, vec2(0)) + imageLoad(picture, ivec2(0)) + store.s + texture(far, vec2(0));
}
END

# module_has FILE PATTERN
module_has() {
    spirv-val --target-env vulkan1.3 "$1" && spirv-dis "$1" >assembly && grep -qE -- "$2" assembly
}

module_lacks() {
    module_has "$1" OpEntryPoint && ! grep -E -- "$2" assembly
}

# binds FILE "NAME=BINDING ...", in the order of the names.
binds() {
    spirv-dis "$1" | awk '$3 == "Binding" && $2 != "%idle" { print substr($2, 2) "=" $4 }' | LC_ALL=C sort | xargs |
        diff <(echo "$2") -
}

# holds FILE TEXT
holds() {
    diff <(echo "$2") "$1"
}

# array_is_module SOURCE FILE: the C source defines `words`, whose bytes are those of the file.
array_is_module() {
    printf '%s\n' '#include <stdint.h>' '#include <stdio.h>' "$1" \
        'int main(void) { return fwrite(words, sizeof words, 1, stdout) != 1; }' >array.c
    cc array.c -o array && ./array | cmp - "$2"
}
