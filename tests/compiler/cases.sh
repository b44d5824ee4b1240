#!/usr/bin/env bash
# Compiles each shader in a folder, checks that its SPIR-V is valid, and counts lines of the output
# that its comments ask for:
#     // flags: FLAG...     what to run; it holds until the next such line
#     // N: PATTERN         exactly N lines match the extended regular expression
# usage: cases.sh COMPILER FOLDER
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
compiler=$1
folder=$2
# Debian's validator predates some extensions, so the newer one is used where it is installed.
PATH=$new_vulkan_dir/bin:$PATH

matches() {
    [[ $(grep -cE -- "$2" out) == "$1" ]] || { cat out; return 1; }
}

for case in "$folder"/*; do
    name=${case##*/}
    check "$name compiles" "$compiler" --validate-ir "$case" -o case.spv
    check "$name is valid" spirv-val --target-env vulkan1.3 case.spv
    check "$name checks something" grep -qE '^// [0-9]+: ' "$case"
    while read -r _ label rest; do
        if [[ $label == flags: ]]; then
            read -ra flags <<<"$rest"
            check "$name $rest" exits 0 "$compiler" "${flags[@]}" "$case" -o -
        else
            check "$name: $label $rest" matches "${label%:}" "$rest"
        fi
    done < <(grep -E '^// (flags|[0-9]+): ' "$case")
done
