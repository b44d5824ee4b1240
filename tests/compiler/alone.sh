#!/usr/bin/env bash
# A copy of shaderc-lite/ builds and installs by itself, where Vulkan's headers cannot be included.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$(dirname "$0")/../../shaderc-lite" "$work/source"
mkdir -p "$work/barred/vulkan"
for header in vulkan.h vulkan_core.h vk_platform.h vk_layer.h; do
    echo '#error "the compiler includes a header of Vulkan"' >"$work/barred/vulkan/$header"
done
cmake -S "$work/source" -B "$work/build" -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-I$work/barred" \
    -DLIVESHADER_COMPANION=OFF >/dev/null
if grep -i '^[^/#]*vulkan[^=]*=' "$work/build/CMakeCache.txt"; then
    exit 1
fi
cmake --build "$work/build" -j "$(nproc)" >/dev/null
cmake --install "$work/build" --prefix "$work/prefix" >/dev/null
printf '#version 450\nvoid main() {}\n' >"$work/empty.comp"
"$work/prefix/bin/shaderc-lite" "$work/empty.comp" -o "$work/empty.spv"
test -s "$work/empty.spv" -a -f "$work/prefix/include/shaderc-lite/scl.h"
