# shellcheck shell=bash
# Gives a test an X server of its own.
# shellcheck source=tests/layer/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../layer/common.sh"
need Xvfb

Xvfb -displayfd 3 -screen 0 400x400x24 -nolisten tcp -noreset 3>display 2>/dev/null &
children+=($!)
wait_until test -s display
DISPLAY=:$(<display)
export DISPLAY
