#!/usr/bin/env bash
# Makes the packages that the other tests of this folder open.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

rm -rf "$build_dir/packages"
cpack --config "$build_dir/CPackConfig.cmake" -B "$build_dir/packages"
