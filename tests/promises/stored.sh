#!/usr/bin/env bash
# What the release wrote, and what users wrote for it, still opens. Nothing in stored/ may be
# brought up to date: given a build of the release, this test passes too.
# shellcheck source=tests/promises/release.sh
. "$(dirname "$0")/release.sh"
host=$1
need jq
cp -r "$here"/stored/* .

check 'a listing assembles' exits 0 "$scl" --assemble trailer.asm -o again.dxbc
check 'to its container, trailer and all' cmp again.dxbc trailer.dxbc

# Prints each value of the stored reflection that today's lacks. Today's may have more.
lost_values() {
    jq -c --slurpfile today out '
        paths(type != "object" and type != "array") as $path
        | select(getpath($path) != ($today[0] | getpath($path))) | $path' "$1" || echo "jq failed"
}
for shader in trailer.dxbc bindings.frag; do
    check "$shader reflects" exits 0 "$scl" --reflect $shader
    check 'with the same bindings and layouts' diff /dev/null <(lost_values $shader.json)
done

# The settings file names the two folders, and defines a macro that one override needs.
cp -r dump released-dump
rm dump/*.{comp,dxbc,spv}
check 'the program runs' exits 0 env VK_LAYER_SETTINGS_PATH="$scratch" "$liveshader" -- "$host" originals/*
check 'each override applies' diff answers.txt out
for file in released-dump/*.{comp,dxbc,spv}; do
    check "${file#*/} is dumped as before" cmp "$file" "dump/${file#*/}"
done
check 'the index keeps its rows' diff /dev/null \
    <(comm -23 <(sort -u released-dump/index.tsv) <(cut -f 1-7 dump/index.tsv | sort -u))
check 'and has one heading' test "$(grep -c '^hash' dump/index.tsv)" = 1
