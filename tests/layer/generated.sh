#!/usr/bin/env bash
# The generated tables are those of the registry, and give the sizes and offsets of its own headers.
# Each of its commands that a pick must know of is hooked.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

headers=$vulkan_registry_dir/include
[[ -d $headers ]] || skip "run scripts/install-deps registry"
"$root/scripts/generate-vulkan" --check

generated=$root/layer/base/generated
assertions() {
    echo '#include "base/structs.c"'
    # The structs of other platforms are in headers that cannot be included here.
    grep -ohE '^typedef (struct|union) Vk\w+' "$headers"/vulkan/vulkan_core.h | awk '
        FILENAME == "-" { known[$3] = 1; next }
        /^LINK/ { split($0, cell, /, /)
                  if (cell[2] in known) print "_Static_assert(sizeof(" cell[2] ") == " cell[3] ", \"\");" }
        /^typedef/ { name = $NF; gsub(/plain_|;/, "", name)
                     if (!(name in known)) next
                     print "_Static_assert(sizeof(" name ") == sizeof(plain_" name "), \"\");"
                     for (i = 4; i < NF; i++) {
                         if ($i !~ /;$/) continue
                         member = $i; gsub(/^\*|\[.*|;/, "", member)
                         print "_Static_assert(offsetof(" name ", " member ") == offsetof(plain_" name ", " member "), \"\");"
                     } }' - "$generated/links.def" "$generated/layouts.def"
}

source=$(assertions)
(($(grep -c Static_assert <<<"$source") > 1000))
for bits in 64 32; do
    cc -m$bits -fsyntax-only -Werror -D_GNU_SOURCE -I"$headers" -I"$root/layer" -xc - <<<"$source"
done

# Those of vendors whose devices run no desktop games are left out.
kinds='Draw|Dispatch|TraceRays|ExecuteGenerated|SetScissor|BeginRender|NextSubpass|CopyQueryPool'
mapfile -t commands < <(
    grep -oP "(?<=PFN_vk)Cmd($kinds|(Begin|End)(Query|TransformFeedback))\w*" "$headers"/vulkan/vulkan_core.h |
        grep -vE '(ARM|HUAWEI|QCOM)$'
)
((${#commands[@]} > 40))
for name in "${commands[@]}"; do
    grep -q "^DEVICE_HOOK($name," "$root/layer/state/functions.def" || fail "vk$name is not hooked"
done
