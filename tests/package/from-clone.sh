#!/usr/bin/env bash
# The README's steps, from a git URL, give a tree that works once the clone is gone and it is moved.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
url=$1

check clone git clone -q "$url" clone
check configure exits 0 cmake -S clone -B clone/build -DBUILD_TESTING=OFF
check build exits 0 cmake --build clone/build -j "$(nproc)"
check install exits 0 cmake --install clone/build --prefix installed
rm -rf clone
mv installed 'moved tree'
check 'the command' exits 0 'moved tree/bin/shaderc-lite' -S "$here/consumer/tint.frag" -o -
check 'and its companion' grep -q OpEntryPoint out
check 'the layer translates' exits 0 'moved tree/bin/liveshader' --doctor
