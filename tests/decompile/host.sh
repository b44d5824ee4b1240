#!/usr/bin/env bash
# The layer's side of the decompiler: it works in any host, leaks nothing to the program, and outlives its faults.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
shader=$build_dir/game/shaders/crate.ps.dxbc

"$build_dir/lib/liveshader/liveshader-decompile" "$shader" >expected
for kind in plain ignore reap closed; do
    check "a host of kind $kind" exits 0 "$build_dir/bin/decompile-host" $kind "$shader"
    check "it gets the GLSL" cmp out expected
done

# From here on the host stands where the 32-bit layer does, and a script stands in for the program.
mkdir -p lib32 lib/liveshader
cp "$build_dir/bin/decompile-host" lib32

# answers SCRIPT PATTERN
answers() {
    [[ -z $1 ]] || { printf '#!/bin/sh\n%s\n' "$1" >lib/liveshader/liveshader-decompile && chmod +x lib/liveshader/*; }
    exits 0 env GAME_VARIABLE=1 lib32/decompile-host ignore "$shader" && grep -qE -- "$2" out
}

check "no program" answers '' '^#error .* is not installed'
check "a crash" answers 'echo half; kill -SEGV $$' '^#error the decompiler crashed'
check "its half is dropped" test "$(grep -c half out)" = 0
check "output without end" answers 'exec yes' '^#error the decompiler crashed'
check "long output" answers 'seq 200000; printf "\0"' '^200000$'
# shellcheck disable=SC2016
check "no variables" answers 'printf "[$GAME_VARIABLE]\0"' '^\[\]$'
check "no descriptors" answers '[ -e /proc/self/fd/40 ] || printf "closed\0"' '^closed$'
