#!/usr/bin/env bash
# Shows that the runner of cases can fail: each kind of expectation is given a wrong answer.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

# Each row: the outcome, then the lines that follow "#version 450", parted by "|".
while read -r outcome lines; do
    printf '// === %s\n#version 450\n%s\n' "$lines" "${lines//|/$'\n'}" >>rows.comp
    echo "$outcome rows.comp: $lines" >>wanted
done <<'END'
fail void main() {}
pass void main() { x; } // SCL-2201 'x'
fail void main() { x; } // SCL-2201 'y'
fail void main() { x; } // SCL-2202
fail void main() { x; } // warning SCL-2201
fail void main() { x; y; } // SCL-2201
fail void main() { x; }|// SCL-2201
fail void main() { x; } // SCL-2201 // note something else
fail void main() {} // SCL-2201
fail int f(int x) { if (x > 0) return 1; } void main() { f(1); }|// flags: -S
pass void main() {}|// flags: -S|// 1: OpEntryPoint|// has: OpReturn
fail void main() {}|// flags: -S|// 0: OpEntryPoint
fail void main() {}|// flags: -S -g|// has: only in this comment
fail void main() {}|// flags: -fsyntax-only|// 0: OpEntryPoint
fail void main() {}|// 0: OpEntryPoint
fail void main() {}|// flag: -S
fail void main() {}|// flags: --nonsense
fail void main() {}|// refused: -S
fail void main() {}|// needs: shaderInt64
fail shared double d; void main() { d = 1; }|// spares: shaderFloat64
pass layout(local_size_x = 2) in; void main() {}|// takes: maxComputeWorkGroupInvocations=2
fail layout(local_size_x = 2) in; void main() {}|// takes: maxComputeWorkGroupInvocations=3
fail a|// flags: -E|// prints: #version 450 b
pass #error|// refused: -E|// places: 2:1 SCL-2012
fail #error|// refused: -E|// places: 2:2 SCL-2012
fail void main() {}|// flags: --print-ir|// golden: ir
fail #extension GL_EXT_spirv_intrinsics : require|spirv_execution_mode(7); void main() {}|// flags: -S
END

export NO_BUILD=1
check "a failure sets the status" exits 1 "$root/scripts/case-test" rows.comp
check "each row has its outcome" diff <(sort wanted) <(sort out)

printf '%s\n' '// flags: --print-ir' '// golden: ir' '#version 450' 'void main() {}' >kept.comp
check "--update" exits 0 "$root/scripts/case-test" --update kept.comp
check "writes the IR beside its input" grep -q '^stage compute' kept.ir
check "which then passes" exits 0 "$root/scripts/case-test" kept.comp
sed -i s/main/other/ kept.ir
check "until it differs" exits 1 "$root/scripts/case-test" kept.comp
