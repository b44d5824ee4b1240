#!/usr/bin/env bash
# A copy of shaderc-lite/ builds and installs by itself, where Vulkan's headers cannot be included.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

cp -r "$root/shaderc-lite" source
mkdir -p barred/vulkan
for header in vulkan.h vulkan_core.h vk_platform.h vk_layer.h; do
    echo '#error "the compiler includes a header of Vulkan"' >"$scratch/barred/vulkan/$header"
done
cmake -S source -B build -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-I$scratch/barred" \
    -DLIVESHADER_COMPANION=OFF >/dev/null
! grep -i '^[^/#]*vulkan[^=]*=' build/CMakeCache.txt || fail "the build looks for Vulkan"
cmake --build build -j "$(nproc)" >/dev/null
cmake --install build --prefix prefix >/dev/null
printf '#version 450\nvoid main() {}\n' >empty.comp
prefix/bin/shaderc-lite empty.comp -o empty.spv
test -s empty.spv -a -f prefix/include/shaderc-lite/scl.h
