#!/usr/bin/env bash
# The layer's includes point one way: down its storeys, and with no cycle between any of its files.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
cd "$root/layer"

declare -A height=([base]=1 [state]=2 [runtimes]=3 [translate]=4 [live]=5 [hooks]=6 [tools]=7)

# Prints each include as two paths. A .c file and its header count as one.
includes() {
    local file name found
    grep -rE '^#include "' --include='*.[ch]' . | tr -d '"' | sed -E 's|^\./||; s/:#include//' |
        while read -r file name _; do
            for found in "${file%/*}/$name" "$name"; do
                if [[ -f $found ]]; then
                    [[ $found != *..* ]] || found=$(realpath --relative-to=. "$found")
                    echo "${file%.[ch]} ${found%.[ch]}"
                    break
                fi
            done
        done
}

edges=$(includes)
status=0
while read -r from to; do
    if [[ -z ${height[${from%%/*}]:-} ]] || ((${height[${from%%/*}]} < ${height[${to%%/*}]:-99})); then
        echo "layer/$from includes layer/$to, which is not in a storey below it"
        status=1
    fi
done <<<"$edges"
tsort <<<"$edges" >/dev/null
exit $status
