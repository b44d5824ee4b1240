#!/usr/bin/env bash
# Runs drawing_test.c, which needs a display.
# shellcheck source=tests/find/display.sh
. "$(dirname "$0")/display.sh"

"${@:2}"
