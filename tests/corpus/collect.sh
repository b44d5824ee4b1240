#!/usr/bin/env bash
# scripts/collect-shaders takes just the whole shaders of the revision that its list names.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
need git python3 glslangValidator

commit() {
    git -C source add -A
    git -C source -c user.name=test -c user.email=test@localhost commit -q --no-gpg-sign -m "$1"
}

git init -q source
mkdir source/common
for threads in 1 2 3 4; do
    printf 'cs_5_0\ndcl_thread_group %d, 1, 1\nret\n' $threads >shader.asm
    "$scl" --assemble shader.asm -o $threads.dxbc
done
{ echo before && cat 1.dxbc && echo after; } >source/archive.bin
echo "const BYTE code[] = { $(od -An -v -tu1 2.dxbc | sed 's/[0-9]\+/&,/g') };" >source/bytes.h
echo "const DWORD code[] = { $(od -An -v -tx4 3.dxbc | sed 's/[0-9a-f]\+/0x&,/g') };" >source/words.h
head -c -4 4.dxbc >source/cut.bin
echo 'void main() { TYPE x; }' >source/common/main.glsl
printf '#version 450\n#include "main.glsl"\n' >source/good.comp
printf '#version 450\nvoid main() { missing(); }\n' >source/faulty.comp
mkdir source/both
printf '%s\n' '#version 450' '#pragma stage vertex' 'void main() { gl_Position = vec4(TYPE(0)); }' \
    '#pragma stage fragment' 'void main() { discard; }' >source/both/pass.slang
commit listed
revision=$(git -C source rev-parse HEAD)
cp 4.dxbc source
echo 'void main() {}' >source/common/main.glsl
commit later

printf '%s\n' "binary dxbc file://$scratch/source $revision" \
    "text glsl file://$scratch/source $revision TYPE=none TYPE=int" \
    "parts glsl file://$scratch/source $revision both/ TYPE={int|none|float}" >sources.txt
collect=(env LISTS_DIR=. SHADERS_DIR=shaders XDG_CACHE_HOME="$scratch" NEW_VULKAN_DIR="$new_vulkan_dir"
    "$root/scripts/collect-shaders")
expect 0 '3 shaders in shaders/dxbc/binary' "${collect[@]}"
check 'raw bytes and both kinds of array' diff <(sha1sum {1,2,3}.dxbc | cut -c -40 | sort) \
    <(sha1sum shaders/dxbc/binary/*.dxbc | cut -c -40 | sort)
check 'only valid GLSL' test "$(cd shaders/glsl/text && echo *)" = 'both__pass.frag both__pass.vert good.comp'
check 'with its include and the macros that work' diff -B shaders/glsl/text/good.comp \
    <(printf '%s\n' '#version 450' '#define TYPE int' 'void main() { TYPE x; }')
check 'one folder, both stages and each variant' test "$(cd shaders/glsl/parts && echo *)" = \
    'both__pass.float.vert both__pass.frag both__pass.int.vert'
expect 2 'other is not one of: binary text parts' "${collect[@]}" other

echo glsl/text/good.comp >tested.txt
expect 0 '1 shaders in shaders/corpus' "${collect[@]}" --corpus
check 'the corpus keeps its folders' cmp shaders/{,corpus/}glsl/text/good.comp
echo glsl/text/faulty.comp >>tested.txt
expect 123 faulty.comp "${collect[@]}" --corpus
check 'a corpus that lacks a shader is not left behind' test ! -e shaders/corpus
