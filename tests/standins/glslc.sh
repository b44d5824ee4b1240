#!/usr/bin/env bash
# Checks glslc's flags, output names and exit statuses. To see that the real one does the same, give
# its folder; the checks from "ours" on are then left out.
# usage: glslc.sh FOLDER
# shellcheck source=tests/standins/shaders.sh
. "$(dirname "$0")/shaders.sh"
glslc=$1/glslc

# makes FILES FLAG...: just those new files, and no message.
makes() {
    rm -f -- *.spv *.spvasm *.d
    exits 0 "$glslc" "${@:2}" && [[ ! -s err ]] &&
        holds <(find . -name '*.spv' -o -name '*.spvasm' -o -name '*.d' | cut -c 3- | sort | xargs) "$1"
}

# refuses PATTERN FLAG...
refuses() {
    exits 1 "$glslc" "${@:2}" && { grep -qE -- "$1" err || { cat err; return 1; }; }
}

check "the default name" makes a.spv empty.comp
check "the default target" module_has a.spv 'Version: 1.0'
check "-c keeps a stage's extension" makes 'empty.comp.spv point.vert.spv' -c "$PWD/empty.comp" point.vert
check "-c drops any other" makes plain.spv -c -fshader-stage=compute plain.glsl
check "a stage is for the files that follow" makes 'plain.spv point.vert.spv' -c point.vert -fshader-stage=comp plain.glsl
check "... and not those before" module_has point.vert.spv 'OpEntryPoint Vertex'
check "-S" makes empty.comp.spvasm -S empty.comp
mv empty.comp.spvasm kept
grep -v '^;' kept >text.spvasm
check "assembly is assembled" exits 0 "$glslc" --target-env=vulkan1.1 -c text.spvasm
check "... into a module" module_has text.spv OpEntryPoint
check "standard input" makes a.spv -x glsl -fshader-stage=comp - <empty.comp
check "--target-spv wins in any order" makes a.spv --target-spv=spv1.4 --target-env=vulkan1.2 empty.comp
check "... and is used" module_has a.spv 'Version: 1.4'

check "-M" makes '' -M red.frag
check "-M's rule" holds out 'red.frag.spv: red.frag red.h'
check "-MM" makes '' -MM -MT wanted red.frag
check "-MT" holds out 'wanted: red.frag red.h'
check "-MD" makes 'a.spv red.frag.spv.d' -MD red.frag
check "-MD's rule" holds red.frag.spv.d 'red.frag.spv: red.frag red.h'
check "-MD -MF" makes 'o.spv rule.d' -MD -MF rule.d red.frag -o o.spv
check "-MF's rule" holds rule.d 'o.spv: red.frag red.h'

check "binary" makes a.spv -mfmt=bin red.frag
check "-mfmt=c" exits 0 "$glslc" -mfmt=c red.frag -o braces
check "... is the module" array_is_module $'const uint32_t words[] =\n#include "braces"\n;' a.spv
check "-mfmt=num" exits 0 "$glslc" -mfmt=num red.frag -o numbers
check "... is the module" array_is_module $'const uint32_t words[] = {\n#include "numbers"\n};' a.spv

check "a macro with no value is empty" makes a.spv -DEMPTY -DVALUE=0.25 macros.frag
check "... and one with a value has it" module_has a.spv 'OpConstant %float 0.25'
check "-flimit" makes a.spv -DEMPTY -DVALUE=gl_MaxDrawBuffers '-flimit=MaxLights 3 MaxDrawBuffers 5' macros.frag
check "... sets the constant" module_has a.spv 'OpConstant %float 5'
echo 'MaxComputeWorkGroupSizeY 77' >limits
check "-flimit-file" makes a.spv -DEMPTY -DVALUE=gl_MaxComputeWorkGroupSize.y -flimit-file limits macros.frag
check "... sets a component" module_has a.spv 'OpConstant %float 77'
check "-std" exits 0 "$glslc" -std=460 -DEMPTY -DVALUE=__VERSION__ macros.frag
check "... replaces the version" module_has a.spv 'OpConstant %float 460'
check "... and keeps the lines' numbers" refuses '^faulty.frag:3:' -std=460 faulty.frag
check "-fentry-point" makes a.spv -fentry-point=other empty.comp
check "... is for HLSL alone" module_has a.spv 'OpEntryPoint GLCompute .*"main"'
check "without -fnan-clamp" makes a.spv red.frag
check "... clamp is the usual one" module_has a.spv FClamp
check "-fnan-clamp" makes a.spv -fnan-clamp red.frag
check "... passes over a NaN" module_has a.spv NClamp

check "a missing binding" refuses 'unbound.frag:.*binding' unbound.frag
check "a missing location" refuses 'unlocated.frag:2:.*location' unlocated.frag
check "-fauto-map-locations" makes a.spv -fauto-map-locations unlocated.frag
check "-fauto-bind-uniforms" makes a.spv -fauto-bind-uniforms unbound.frag
check "... numbers what is used" binds a.spv 'block=0 combined=4 far=0 lone_sampler=3 lone_texture=2 picture=5 placed=1 store=6'
check "bases" makes a.spv -fauto-bind-uniforms -ftexture-binding-base 10 -fsampler-binding-base 20 \
    -fubo-binding-base 30 -fssbo-binding-base frag 40 -fimage-binding-base vert 50 -fuav-binding-base 60 unbound.frag
check "... are added" binds a.spv 'block=30 combined=12 far=10 lone_sampler=20 lone_texture=10 picture=0 placed=11 store=40'
check "-fauto-combined-image-sampler" makes a.spv -fauto-bind-uniforms -fauto-combined-image-sampler unbound.frag
check "... drops the sampler" binds a.spv 'block=0 combined=3 far=0 lone_texture=2 picture=4 placed=1 store=5'
check "... and combines the texture" module_lacks a.spv OpSampledImage

check "a faulty shader" refuses '^faulty.frag:3:.*error' faulty.frag
check "an unknown flag" refuses "'--unknown'" --unknown empty.comp
check "no input" refuses 'no input'
check "a missing file" refuses missing.comp missing.comp
check "several files without -c" refuses -c empty.comp point.vert
check "-MF alone" refuses -MD -MF rule.d empty.comp
check "an unknown limit" refuses MaxNothing '-flimit=MaxNothing 1' empty.comp
"$glslc" --version | grep -q shaderc-lite || exit 0

# Ours
grep -v '^;' kept >text.spvasm
check "assembly takes the target" exits 0 "$glslc" --target-env=vulkan1.1 -c text.spvasm
check "... for its version" module_has text.spv 'Version: 1.3'
check "-finvert-y" makes a.spv -finvert-y point.vert
check "... negates" module_has a.spv OpFNegate
check "-fpreserve-bindings" makes a.spv -O -fauto-bind-uniforms -fpreserve-bindings unbound.frag
check "... keeps what is unused" module_has a.spv '%idle Binding'
printf '%s\n' '#version 450' '#extension GL_EXT_maximal_reconvergence : require' \
    'void main() [[maximally_reconverges]] {}' >new.comp
check "-O is silent on what SPIRV-Tools cannot read" makes a.spv -O new.comp
check "a probe for an extension" refuses 'extension not supported: GL_EXT_none' -o - -fshader-stage=compute - \
    <<<$'#version 450\n#extension GL_EXT_none : require\nvoid main() {}'
check "HLSL by -x" refuses HLSL -x hlsl empty.comp
check "HLSL by name" refuses HLSL -fshader-stage=comp shader.hlsl
check "OpenGL" refuses OpenGL --target-env=opengl empty.comp
check "HLSL's offsets" refuses 'not supported' -fhlsl-offsets empty.comp
check "a pragma against the flag" refuses pragma -fshader-stage=vert - \
    <<<$'#version 450\n#pragma shader_stage(compute)\nvoid main() {}'
check "-std keeps the lines' numbers before GLSL 3.30" refuses '^faulty.frag:3:' -std=150 faulty.frag
{ echo '#pragma shader_stage(fragment)' && cat faulty.frag; } >leading.glsl
check "-std finds a #version that follows a pragma" refuses '^leading.glsl:4:.*nonsense' -std=460 leading.glsl
