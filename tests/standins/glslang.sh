#!/usr/bin/env bash
# Checks glslang's flags, output names and exit statuses. To see that the real one does the same,
# give its folder; the checks from "ours" on are then left out.
# usage: glslang.sh FOLDER
# shellcheck source=tests/standins/shaders.sh
. "$(dirname "$0")/shaders.sh"
glslang=$1/glslangValidator

# makes FILES FLAG...: just those new files.
makes() {
    rm -f -- *.spv
    exits 0 "$glslang" "${@:2}" && holds <(find . -name '*.spv' | cut -c 3- | sort | xargs) "$1"
}

# refuses STATUS PATTERN FLAG...
refuses() {
    exits "$1" "$glslang" "${@:3}" && { cat out err | grep -E -- "$2" >/dev/null || { cat out err; return 1; }; }
}

check "the output is named after the stage" makes comp.spv -V empty.comp
check "the input's name is printed" holds err empty.comp
check "the default target" module_has comp.spv 'Version: 1.0'
check "--quiet" makes o.spv -V --quiet empty.comp -o o.spv
check "... prints nothing" test ! -s out -a ! -s err
check "a file for each stage" makes 'frag.spv vert.spv' -V point.vert red.frag
cp point.vert point.vert.glsl
check "a stage before .glsl" makes vert.spv -V point.vert.glsl
check "-S" makes comp.spv -V -S comp plain.glsl
check "--stdin" makes comp.spv -V --stdin -S comp <empty.comp
check "a Vulkan target implies -V" makes comp.spv --target-env vulkan1.2 empty.comp
check "... and gives its SPIR-V" module_has comp.spv 'Version: 1.5'
check "two targets" makes comp.spv --target-env spirv1.4 --target-env vulkan1.1 empty.comp
check "... give that SPIR-V" module_has comp.spv 'Version: 1.4'
printf '%s\n' '#version 330' 'uniform vec4 tint; out vec4 color; void main() { color = tint; }' >old.frag
check "without -V, OpenGL's GLSL is checked" makes '' old.frag
check "... and a fault is found" refuses 2 nonsense faulty.frag
check "a loose uniform" refuses 2 uniform -V --aml old.frag
check "-R" makes frag.spv -V -R --amb --aml old.frag
check "... makes a block" module_has frag.spv gl_DefaultUniformBlock
printf '%s\n' '#version 450' 'void other(); void main() { other(); }' >first.comp
printf '%s\n' '#version 450' 'void other() {}' >second.comp
check "two files of one stage" makes comp.spv -V first.comp second.comp

check "binary" makes frag.spv -V red.frag
check "--vn" exits 0 "$glslang" -V --vn words red.frag -o header.h
check "... is the module" array_is_module '#include "header.h"' frag.spv
check "-x" exits 0 "$glslang" -V -x red.frag -o numbers
check "... is the module" array_is_module $'const uint32_t words[] = {\n#include "numbers"\n};' frag.spv
check "--depfile" makes o.spv -V --depfile rule red.frag -o o.spv
check "... has the rule" grep -qxE 'o.spv: red.frag (\./)?red.h' rule
check "--spirv-dis" makes comp.spv -V --spirv-val --spirv-dis empty.comp
check "... prints the assembly" grep -q OpEntryPoint out
check "-E" makes '' -E -DEMPTY -DVALUE=77 macros.frag
check "... prints the text" grep -q 'vec4(77)' out

check "macros" makes frag.spv -V -DEMPTY --define-macro VALUE=0.25 macros.frag
check "... have their values" module_has frag.spv 'OpConstant %float 0.25'
check "-P" makes frag.spv -V '-P#define EMPTY' --preamble-text '#define VALUE 0.75' macros.frag
check "... comes after the version" module_has frag.spv 'OpConstant %float 0.75'
check "--glsl-version" makes frag.spv -V --glsl-version 460 -DEMPTY -DVALUE=__VERSION__ macros.frag
check "... replaces the version" module_has frag.spv 'OpConstant %float 460'
check "-e alone" makes comp.spv -V -e other empty.comp
check "... changes nothing" module_has comp.spv '"main"'
check "-e with --sep" makes frag.spv -V -e a_longer_name --sep main red.frag
check "... names the entry point" module_has frag.spv 'OpEntryPoint Fragment .*"a_longer_name" %.* %'
check "-g0" makes frag.spv -V -g0 red.frag
check "... leaves no name" module_lacks frag.spv OpName
check "-gVS" makes frag.spv -V -gVS red.frag
check "... gives a debugger the source" grep -qa NonSemantic.Shader.DebugInfo frag.spv
check "--invert-y" makes vert.spv -V --invert-y point.vert
check "... negates" module_has vert.spv OpFNegate
check "--nan-clamp" makes frag.spv -V --nan-clamp red.frag
check "... passes over a NaN" module_has frag.spv NClamp
check "shifts" makes frag.spv -V --amb --stb 10 --scsb 70 --ssb frag 20 --shift-ubo-binding 30 0 90 1 --sbb vert 40 unbound.frag
check "... are added" binds frag.spv 'block=30 combined=70 far=70 lone_sampler=20 lone_texture=10 picture=0 placed=71 store=1'

check "a faulty shader" refuses 2 'faulty.frag:3:' -V faulty.frag
check "-s" exits 2 "$glslang" -V -s faulty.frag
check "... hides it" test ! -s err
check "a missing binding" refuses 2 binding -V unbound.frag
check "an unknown flag" refuses 1 -unknown --unknown empty.comp
check "a missing file" refuses 1 'input file|missing.comp' -V missing.comp
check "no stage" refuses 1 stage -V plain.glsl
check "-o without -V" refuses 1 -V empty.comp -o o.spv
check "the version, as builds read it" grep -qE '^[0-9]+\.[0-9]+\.[0-9]+$' <("$glslang" --version | head -n 1 | cut -d : -f 3)
"$glslang" --version | grep -q shaderc-lite || exit 0

# Ours
check "HLSL" refuses 1 HLSL -V -D empty.comp
check "OpenGL" refuses 1 OpenGL -G empty.comp
check "a flag that would change the result" refuses 1 'not supported' -V --resource-set-binding 1 empty.comp
