#!/usr/bin/env bash
# The release's flags, settings and diagnostic ids are still there, and mean what they did.
# shellcheck source=tests/promises/release.sh
. "$(dirname "$0")/release.sh"
need jq
unpack_release

cp "$here"/stored/originals/{glsl.comp,dxbc.dxbc} "$here/stored/trailer.asm" .
while read -ra words; do
    check "shaderc-lite ${words[*]}" exits 0 "$scl" "${words[@]}"
done <"$here/stored/commands.txt"
check 'a flag that was never released is refused' exits 2 "$scl" --never-released glsl.comp
check 'the commands wrote their files' test -s rule.d -a -s text.spvasm -a -s trailer.dxbc

"$liveshader" --help >help
for flag in edit validate vkd3d doctor help version; do
    check "liveshader --$flag" grep -qE -- "--${flag}[ ,=]|--$flag$" help
done
sed -nE 's/^SETTING\((\w+), *"[^"]*", *(\w+), *"[^"]*", *"([^"]*)".*/\1 \2 \3/p' released/layer/settings.def >flags
check 'the release has its settings' test "$(wc -l <flags)" = 9
declare -A values=([TEXT]=-g [SWITCH]=1 [LEVEL]=info [FOLDER]=$scratch)
while read -r name kind flag; do
    check "liveshader --$flag" exits 0 "$liveshader" "--$flag=${values[$kind]}" -- printenv "LIVESHADER_$name"
    check "sets LIVESHADER_$name" test "$(<out)" = "${values[$kind]}"
done <flags

manifest_facts() {
    jq -c '.layer | .name, .enable_environment, .disable_environment, .device_extensions[].name,
           (.features.settings[] | [.key, .env, .type, .default])' | sort
}
sed 's/\[@[a-z_]*@\]/[]/' released/json/VkLayer_liveshader.json.in | manifest_facts >released.facts
check 'the released manifest is read' grep -q override_dir released.facts
check 'the manifest keeps its names and defaults' diff /dev/null \
    <(manifest_facts <"$build_dir/share/vulkan/implicit_layer.d/VkLayer_liveshader.64.json" | comm -13 - released.facts)

diagnostics() {
    find "$1"/{shaderc-lite,layer} -name '*.def' -exec sed -nE 's/^DIAGNOSTIC\((\w+), *([0-9]+), */\1\t\2\t/p' {} +
}
# A fault may cease to be one, and its name or its summary may improve. But it never gets another
# number, and its number never goes to another fault.
ids_hold() {
    awk -F '\t' '
        FILENAME == ARGV[1] { number[$1] = $2; name[$2] = $1; summary[$2] = $3; same[$1, $2]; next }
        { count++; kept += $2 in name }
        ($1, $2) in same { next }
        $1 in number && number[$1] != $2 { print $1 " was " $2 " and is " number[$1]; broken = 1 }
        $2 in name && name[$2] != $1 && summary[$2] != $3 { print $2 " was " $1 " and is " name[$2]; broken = 1 }
        END { exit broken || count == 0 || kept < 0.9 * count }' <(diagnostics "$root") <(diagnostics released)
}
check 'each diagnostic keeps its id' ids_hold
