#!/usr/bin/env bash
# Runs a test program that needs a display.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
need Xvfb

start_x_server 400x400
"$@"
