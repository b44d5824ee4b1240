#!/usr/bin/env bash
# Compiles each shader in faults/, and checks that it gives exactly the diagnostics that its comments
# name. "// SCL-2204 TEXT" expects an error on that line, with TEXT in its message, and "// warning
# SCL-2206 TEXT" a warning; "// note TEXT" expects TEXT anywhere; and "// whole SCL-2405 TEXT" expects an
# error of the whole shader. A shader with an error must be refused.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
compiler=$1

# Both print "LINE SEVERITY ID" for each diagnostic.
expected() {
    grep -noE '// (whole |warning )?SCL-[0-9]+' "$1" |
        sed -E 's|^[0-9]+:// whole|0|; s|://||; s|^([0-9]+) SCL|\1 error SCL|' | sort
}
reported() {
    sed -nE 's/^[^ :]+(:([0-9]+):[0-9]+)?: (error|warning): .*\[(SCL-[0-9]+)\]$/0\2 \3 \4/p' err |
        sed -E 's/^0([0-9])/\1/' | sort
}

says() {
    grep -qF -- "$2" <(grep -E "$1" err) || { cat err; return 1; }
}

for case in "$here"/faults/*; do
    name=${case##*/}
    status=0
    (cd "$here/faults" && "$compiler" --validate-ir "$name" -o "$scratch/case.spv") 2>err || status=$?
    check "$name is refused just if it has an error" test $status = "$(expected "$case" | grep -cm1 error)"
    check "$name expects something" test -n "$(expected "$case")"
    check "$name gives these diagnostics" diff <(expected "$case") <(reported)
    while IFS=: read -r line comment; do
        read -r _ id text <<<"$comment"
        case $id in
        note) check "$name:$line" says . "$text" ;;
        warning) check "$name:$line" says "^$name:$line:" "${text#* }" ;;
        whole) check "$name:$line" says . "${text#* }" ;;
        *) check "$name:$line" says "^$name:$line:" "$text" ;;
        esac
    done < <(grep -noE '// (note|whole|warning|SCL-[0-9]+) .*' "$case")
done
