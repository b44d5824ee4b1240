#!/usr/bin/env bash
# Other projects can build against the tarball's library, wherever it is unpacked.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

exports_only() {
    local names
    names=$(nm "${@:2}" --defined-only --extern-only | awk 'NF == 3 { print $3 }')
    [[ -n $names ]] && ! grep -vE "$1" <<<"$names"
}

mkdir 'moved tree' consumer
prefix="$scratch/moved tree"
tar -C "$prefix" --strip-components=1 -xf "$build_dir"/packages/*.tar.gz
cp "$here"/consumer/* consumer
lib=$(dirname "$(find "$prefix" -name libshaderc-lite.a)")
check 'a versioned soname' grep -qF '[libshaderc-lite.so.0]' <(readelf -d "$lib/libshaderc-lite.so")
check 'the library exports only scl_' exports_only '^scl_' -D "$lib/libshaderc-lite.so"
check 'the archive too' exports_only '^(scl_|__x86)' "$lib/libshaderc-lite.a"
check 'the library needs only libc' needs_only_libc "$lib/libshaderc-lite.so"

check find_package exits 0 cmake -S consumer -B consumer/build -DCMAKE_PREFIX_PATH="$prefix"
finds() {
    mkdir -p "wants-$1"
    printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(wants C)' \
        "find_package(shaderc-lite $1 REQUIRED)" >"wants-$1/CMakeLists.txt"
    cmake -S "wants-$1" -B "wants-$1/build" -DCMAKE_PREFIX_PATH="$prefix"
}
check 'a project that asks for the first release is served' exits 0 finds 0.1.0
check 'and one that asks for what came later' exits 0 finds 0.2
check 'a later one is not' exits 1 finds 0.999
check 'builds' exits 0 cmake --build consumer/build
check 'a shared user' consumer/build/with-shared
check 'a static user' consumer/build/with-static
check "the project's shader" spirv-val consumer/build/tint.frag.spv
cp consumer/build/tint.frag.spv first.spv
sed -i 's/0\.5/0.25/' consumer/tint.glsl
check 'builds again' exits 0 cmake --build consumer/build
check 'after an include changes' exits 1 cmp first.spv consumer/build/tint.frag.spv

# pkg-config cannot spell a space in its own folder.
mv "$prefix" moved
lib=$scratch/moved${lib#"$prefix"}
read -ra flags < <(PKG_CONFIG_PATH=$lib/pkgconfig pkg-config --cflags --libs shaderc-lite)
check pkg-config cc consumer/main.c "${flags[@]}" -o by-pkg-config
check 'its user' env LD_LIBRARY_PATH="$lib" ./by-pkg-config

awk 'inside && /^```$/ { exit } inside; /^```c$/ { inside = 1 }' moved/share/doc/liveshader/docs/library.md >manual.c
check "the manual's program builds" cc -Wall -Werror manual.c "${flags[@]}" -o manual
expect 0 'words for vkCreateShaderModule' env LD_LIBRARY_PATH="$lib" ./manual
