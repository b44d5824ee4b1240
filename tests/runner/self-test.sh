#!/usr/bin/env bash
# Shows that the runner can fail: each kind of check is given a wrong answer, and a worker is killed.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

shaders='[vertex shader passthrough]
[fragment shader]
#version 450
layout(binding = 0) buffer Data { uint word; float number; };
layout(location = 0) out vec4 color;
void main() { word = 7; number = 0.5; color = vec4(0, 1, 0, 1); }
[test]
draw rect -1 -1 2 1'

# Each row: the outcome, and the command that follows the draw.
files=()
while read -r outcome command; do
    file=${#files[@]}.shader_test
    files+=("$file")
    printf '%s\n%s\n' "$shaders" "$command" >"$file"
    echo "$outcome $file" >>expected
done <<'END'
pass probe buffer Data 0 uint 7 float 0.5
fail probe buffer Data 0 uint 7 float 0.5001
pass probe buffer Data 0 _ float ~0.5001
fail probe buffer Data 0 _ float ~0.51
fail probe buffer Data 4 float nan
fail probe buffer Data 0 7*2
fail probe buffer Data 4 float ~inf
fail probe buffer Data 0 uint 4294967303
fail probe buffer Data 0 _ _
fail probe buffer Data 0
fail probe buffer Data 100000 0
fail probe buffer Other 0 0
pass probe rect rgba (0, 0, 250, 125) (0, 1, 0, 1)
fail probe rect rgba (0, 0, 250, 126) (0, 1, 0, 1)
fail probe all rgb 0 1 0
fail probe rgba 0 0 0 1 0 0.9
fail probe rgba 250 0 0 1 0 1
fail probe rgba 0 0 0 1 0 1 1
pass relative probe rgb (1, 1) (0, 0, 0)
fail relative probe rgb (0, 0) (0, 0, 0)
pass probe image target0 249 124 0 0 1 0 1 0 0 0 0
fail probe image target0 0 0 0 0 1 0 0.9
pass link success
fail link error
fail diagnostic SCL-1000
fail no such command
fail # checks nothing
END

add() {
    files+=("$2")
    echo "$1 $2" >>expected
}

printf '%s\n' "$shaders" 'link success' 'draw arrays GL_PATCHES 0 3' >invalid
add fail invalid
printf '%s\n' '[require]' VK_NO_such_extension "$shaders" >absent
add skip absent
printf '%s\n' '[options]' --no-feature=fragmentStoresAndAtomics "$shaders" 'link success' >unlisted-need
add fail unlisted-need
printf '%s\n' '[require]' shaderFloat46 "$shaders" 'link success' >misspelt
add fail misspelt
printf '%s\n' '[fragment shader]' "$shaders" 'link success' >twice
add fail twice
printf '%s\n' '[require]' 'GLSL >= 4.50' '[fragment shader]' "$shaders" >twice-in-opengl
add skip twice-in-opengl
add fail missing
mkfifo endless
add fail endless
add pass "${files[0]}"

"$build_dir/bin/shader-test" "${files[@]}" >actual 2>reasons &
supervisor=$!
# After the file before it, the worker's next sleep is in opening the pipe.
wait_until grep -q ' missing$' actual
worker=$(pgrep -P $supervisor)
wait_until grep -q '^State:.S' "/proc/$worker/status"
kill -KILL "$worker"
! wait $supervisor || fail "the runner's exit status hides its failures"
cut -f 1 actual | diff expected - || { cat reasons; exit 1; }
