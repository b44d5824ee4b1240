#!/usr/bin/env bash
# The command behaves like a compiler.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

mkdir -p 'my shaders' include built other
printf '#version 450\n#extension GL_GOOGLE_include_directive : require\n#include "tint.glsl"\nlayout(location = 0) out vec4 o;\nvoid main() { o = tint(); }\n' >'my shaders/a b.frag.glsl'
echo 'vec4 tint() { return vec4(1); }' >include/tint.glsl
printf '#version 450\nout vec2 uv;\nvoid main() { uv = vec2(1); }\n' | tee other/good.vert >good.vert
printf '#version 450\nin vec2 uv;\nuniform sampler2D s[2];\nuniform bool on = true;\nlayout(constant_id = 3) const int n = 1;\nout vec4 o;\nvoid main() { if (on) o = texture(s[n], uv); }\n' >good.frag
printf '#version 450\nvoid main() { nothing; }\n' >bad.vert
printf 'ps_5_0\ndcl_constantbuffer cb2[1], immediateIndexed\ndcl_output o0.xyzw\nmov o0.xyzw, cb2[0].xyzw\nret\n' >pixel.asm

check '--help' exits 0 "$scl" --help
check '--help lists flags' grep -q -- -fvk-bind-register out
check '--version' exits 0 "$scl" --version
check '--version gives a number' grep -qE '^shaderc-lite [0-9]+\.' out
for wrong in '' '--nonsense good.vert' 'good.vert -o' 'absent.vert' '-o one.spv good.vert good.frag' \
    'good.vert other/good.vert' 'good.vert -o good.vert' 'good.vert -MF good.vert'; do
    read -ra words <<<"$wrong"
    check "'$wrong' is a faulty command" exits 2 "$scl" "${words[@]}"
    check "'$wrong' says why" grep -q '^shaderc-lite: error: ' err
done

check 'one input' exits 0 "$scl" good.vert
check 'one input gives a.spv' spirv-val a.spv
check 'the standard streams' exits 0 "$scl" -fshader-stage=vert - <good.vert
check 'give the same bytes' cmp out a.spv
check '-fsyntax-only' exits 0 "$scl" -fsyntax-only -c good.frag
check 'writes nothing' test ! -e good.frag.spv -a ! -s out

check 'one faulty input of several' exits 1 "$scl" bad.vert good.vert -o built
check 'stops no other' cmp built/good.vert.spv a.spv
check 'has a located message' grep -qE '^bad.vert:2:15: error: .* \[SCL-[0-9]+\]$' err
check 'with no colour in a pipe' test "$(grep -c $'\033' err)" = 0
check 'colour on request' exits 1 "$scl" -fcolor-diagnostics bad.vert -o a.spv
check 'is there' grep -q $'\033\[31m error' err
check 'colour on a terminal' exits 1 env -u NO_COLOR TERM=xterm script -qec "'$scl' bad.vert" /dev/null </dev/null
check 'is there too' grep -q $'\033\[31m error' out
check 'a fault keeps the old output' cmp built/good.vert.spv a.spv
check 'a failed write' exits 1 bash -c "trap '' XFSZ; ulimit -f 0; exec '$scl' good.frag -o a.spv"
check 'keeps it too' cmp built/good.vert.spv a.spv
check 'and leaves nothing behind' test -z "$(find . -name '.shaderc-lite*' -o -name 'bad*.spv')"
check 'an endless input' exits 1 "$scl" -fshader-stage=vert - < <(yes)
check 'is too large' grep -q SCL-1002 err

check '-MD' exits 0 "$scl" -c -MD -I include 'my shaders/a b.frag.glsl'
check 'writes a make rule' grep -qxF 'a\ b.frag.spv: my\ shaders/a\ b.frag.glsl include/tint.glsl' 'a b.frag.spv.d'
check '-S -O' exits 0 "$scl" -S -O -Iinclude 'my shaders/a b.frag.glsl'
check 'writes assembly' grep -q OpEntryPoint 'a b.frag.spvasm'
check 'with the call inlined' exits 1 grep -q OpFunctionCall 'a b.frag.spvasm'
check '--link' exits 0 "$scl" --link good.frag good.vert
check 'writes each stage' test -s good.frag.spv -a -s good.vert.spv

check '--assemble' exits 0 "$scl" --assemble pixel.asm
check '--disassemble' exits 0 "$scl" --disassemble pixel.dxbc
check 'gives the instructions back' grep -qi 'mov o0.xyzw, cb2\[0\].xyzw' out
for shader in good.frag pixel.dxbc; do
    check "--reflect $shader" exits 0 "$scl" --reflect "$shader" -o "$shader.json"
    check 'follows the schema' /usr/bin/python3 -W ignore -m jsonschema -i "$shader.json" "$root/json/reflection.schema.json"
done
check 'b2 is binding 258' grep -q '"binding": 258' pixel.dxbc.json
check 'an initialiser is given as bytes' grep -q '"initializer": "01000000"' good.frag.json
