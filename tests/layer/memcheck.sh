#!/usr/bin/env bash
# Creating a device reads nothing past the end of a struct that the registry knows.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
need valgrind

valgrind -q --error-exitcode=1 "$build_dir/bin/layer-work-test"
