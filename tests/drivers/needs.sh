#!/usr/bin/env bash
# Checks what shaders need of a device, row by row of needs.txt.
# usage: needs.sh COMPILER
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
compiler=$1

says() {
    grep -qE -- "$1" "$2" || { cat "$2"; return 1; }
}

never_says() {
    ! grep -E -- "$1" "$2"
}

# compiles STATUS FLAG...
compiles() {
    exits "$1" "$compiler" --validate-ir "${@:2}" -S -o - "$shader"
}

while read -r kind rest; do
    what="$(tail -n +3 "${shader:-/dev/null}" | sed '/^#/d') $kind $rest"
    read -ra flags <<<"${rest%% : *}"
    case $kind in
    '' | '#') ;;
    needs)
        for feature in "${flags[@]}"; do
            check "$what" compiles 1 "--no-feature=$feature"
            check "$what" says "^$shader:.* the feature $feature, .*SCL-1030" err
        done
        ;;
    spares) check "$what" compiles 0 "${flags[@]/#/--no-feature=}" ;;
    takes)
        for limit in "${flags[@]}"; do
            value=${limit#*=}
            check "$what" compiles 0 "--limit=$limit"
            check "$what" compiles 1 "--limit=${limit%=*}=$((value < 0 ? value + 1 : value - 1))"
            check "$what" grep -qF "(${limit%=*}) [SCL-4012]" err
        done
        ;;
    refused) check "$what" compiles 1 "${flags[@]}" && check "$what" says "${rest#* : }" err ;;
    has) check "$what" compiles 0 "${flags[@]}" && check "$what" says "${rest#* : }" out ;;
    lacks) check "$what" compiles 0 "${flags[@]}" && check "$what" never_says "${rest#* : }" out ;;
    +) echo "$rest" >>"$shader" ;;
    *)
        shader=shader.$kind
        printf '#version 460\n\n' >"$shader"
        printf '#extension GL_%s : enable\n' EXT_shader_explicit_arithmetic_types "${flags[@]}" >>"$shader"
        ;;
    esac
done <"$here/needs.txt"
