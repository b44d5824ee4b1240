#!/usr/bin/env bash
# compare-modules must see a change in each kind of output and input, and forgive rounding.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

# judges VERDICT STAGE DECLARATIONS FIRST-BODY SECOND-BODY [FLAG]
judges() {
    local i bodies=("$4" "$5") said
    for i in 0 1; do
        printf '#version 450\n%s\nvoid main() { %s; }\n' "$3" "${bodies[i]}" >"$i.$2"
        "$scl" -o "$i.spv" "$i.$2"
    done
    said=$("$build_dir/bin/compare-modules" --validate "${@:6}" "0.spv" "1.spv") || true
    [[ $said == "$1":* ]] || fail "'$4' and '$5' gave '$said', not $1"
}

block='layout(local_size_x = 1) in; layout(binding = 0) buffer B { float a, b, f; uint n, u; };
       layout(binding = 1, rgba8) uniform image2D picture; layout(push_constant) uniform P { int p, q; };'
judges same comp "$block" 'f = a / b' 'f = a * (1.0 / b)'
judges differ comp "$block" 'f = a' 'f = a * 1.01'
judges differ comp "$block" 'u = n + 1000000000u' 'u = n + 1000000001u'
judges differ comp "$block" 'u = n' 'u = n + 1u' --untyped
judges differ comp "$block" 'u = p' 'u = q'
judges differ comp "$block" 'f = a' 'f = a; imageStore(picture, ivec2(3), vec4(a))'
judges skip comp "$block" 'f = f' 'f = f'

pixel='layout(location = 1) in vec4 v; layout(location = 2) out vec4 o;
       layout(binding = 0) uniform sampler2D s; layout(set = 1, binding = 0) uniform sampler2D t;
       layout(binding = 1) uniform sampler2DShadow d;'
judges same frag "$pixel" 'o = texture(s, v.xy) * 2.0' 'o = texture(s, v.xy) + texture(s, v.xy)'
judges differ frag "$pixel" 'o = texture(s, v.xy)' 'o = texture(t, v.xy)'
judges differ frag "$pixel" 'o = vec4(texture(d, v.xyz))' 'o = vec4(texture(d, v.xyw))'
judges differ frag "$pixel" 'o = vec4(0)' 'o = vec4(0); if (v.x > 0.5) discard'

vertex='layout(location = 3) in ivec2 i; layout(location = 0) in vec4 p; layout(location = 5) out int o;'
judges same vert "$vertex" 'gl_Position = p; o = i.x * 2' 'o = i.x + i.x; gl_Position = p'
judges differ vert "$vertex" 'gl_Position = p; o = i.x' 'gl_Position = p; o = i.y'
judges differ vert "$vertex" 'gl_Position = p; o = 1' 'gl_Position = p.xywz; o = 1'
