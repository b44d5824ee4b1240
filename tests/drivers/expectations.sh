#!/usr/bin/env bash
# Shows that each kind of change from a list of expected results is a failure.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

printf '%s\n' '# a comment' 'needs shaderInt8' 'needs shaderInt16' broken mended >list
printf '%b\n' 'needs shaderInt8' 'needs shaderInt64' 'pass good' 'fail bad' 'fail broken' 'pass mended' \
    'skip small\tneeds shaderInt8' 'skip odd\tneeds shaderFloat64' >results
printf '%s\n' 'fail shaderInt64' 'pass good' 'fail bad' 'known broken' 'fail mended' \
    'skip small' 'fail odd' 'fail shaderInt16' >wanted
check "it runs" exits 0 awk -f "$root/scripts/expected.awk" list - <results
check "each change fails" diff wanted out
