#!/usr/bin/env bash
# Shows that each kind of change from a list of expected results is a failure.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

printf '%s\n' '# a comment' 'needs shaderInt8' 'needs shaderInt16' broken mended \
    $'same\tSCL-1' $'other\tSCL-1' >list
printf '%b\n' 'needs shaderInt8' 'needs shaderInt64' 'pass good' 'fail bad' 'fail broken' 'pass mended' \
    'skip small\tneeds shaderInt8' 'skip odd\tneeds shaderFloat64' 'fail same\tSCL-1' 'fail other\tSCL-2' >results
printf '%s\n' 'fail shaderInt64' 'pass good' 'fail bad' 'known broken' 'fail mended' \
    'skip small' 'fail odd' 'known same' 'fail other' 'fail shaderInt16' >wanted
check "it runs" exits 0 awk -f "$root/scripts/expected.awk" list - <results
check "each change fails" diff wanted out
check "skips alone" exits 0 awk -f "$root/scripts/expected.awk" list - <<<$'skip small\tneeds shaderInt8'
check "are a failure" grep -qx 'fail everything' out
