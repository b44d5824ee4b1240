#!/usr/bin/env bash
# What Steam needs: shared folders, and our layer above Fossilize whatever the loader is told.
# usage: steam.sh LAYER
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

# lavapipe leaks when it is unloaded.
export ASAN_OPTIONS=detect_leaks=0
folder=$(pwd -P)

expect 0 "$folder/edits:$folder/edits/dump:$folder/own:/games" env DXVK_SHADER_DUMP_PATH="$folder/own" \
    PRESSURE_VESSEL_FILESYSTEMS_RW=/games "$liveshader" --edit=edits -- printenv PRESSURE_VESSEL_FILESYSTEMS_RW
[[ -d edits/dump ]] || fail "a folder that is not there cannot be shared"
expect 0 "$(realpath "$(dirname "$1")")" "$liveshader" -- printenv PRESSURE_VESSEL_FILESYSTEMS_RO
expect 0 "has a colon" env SteamAppId=1 "$liveshader" --override-dir=a:b -- true
expect 0 ":/etc/xdg" env -u XDG_CONFIG_DIRS "$liveshader" -- printenv XDG_CONFIG_DIRS
expect 0 "LIVESHADER_ROBUST=1" "$liveshader" --edit=edits -- env
expect 0 "LIVESHADER_ROBUST=0" "$liveshader" --edit=edits --robust=0 -- env
expect 0 "VK_LOADER_LAYERS_DISABLE is set" env VK_LOADER_LAYERS_DISABLE='a,~implicit~' "$liveshader" -- true

# The validation layer plays Fossilize: it too would be fed code that is not SPIR-V.
add_fossilize() {
    mkdir -p "$1/vulkan/implicit_layer.d"
    cat >"$1/vulkan/implicit_layer.d/$2.json" <<'JSON'
{"file_format_version": "1.1.0", "layer": {"name": "VK_LAYER_VALVE_steam_fossilize_64", "type": "GLOBAL",
 "library_path": "libVkLayer_khronos_validation.so", "api_version": "1.3.239", "description": "",
 "implementation_version": "1", "disable_environment": {"NOT_SET": "1"}}}
JSON
}

# is_above COMMAND...
is_above() {
    expect 0 "All is well" "$@" --doctor
    grep -q "program > VK_LAYER_LIVESHADER_translate >.*fossilize" output || fail "the order is wrong: $(<output)"
    ! grep -q "Validation Error" output || fail "the layer below got code that is not SPIR-V"
}

add_fossilize data steam
is_above env XDG_DATA_HOME="$folder/data" "$liveshader"
grep -q "^runtime  DXVK 2 and 3.*--dxvk" output || fail "--doctor says nothing of DXVK"
is_above env XDG_DATA_HOME="$folder/data" VK_IMPLICIT_LAYER_PATH="$folder/data/vulkan/implicit_layer.d" "$liveshader"
is_above env XDG_DATA_HOME="$folder/data" VK_ADD_IMPLICIT_LAYER_PATH="$folder/data/vulkan/implicit_layer.d" "$liveshader"

# An install in ~/.local shares its folder of manifests with Steam, in whatever order that is read.
# Only a loader that takes the first of two manifests for one layer lets us go first there.
grep -q "loader: Vulkan 1\.[0-3]\." output && exit
mkdir local
layer=$(realpath --relative-to="$build_dir" "$1")
(cd "$build_dir" && cp --parents bin/liveshader "$layer" share/{.,liveshader}/vulkan/implicit_layer.d/*.64.json "$folder/local")
for name in A steam z; do
    add_fossilize local/share $name
    is_above env XDG_DATA_HOME="$folder/local/share" local/bin/liveshader
    rm local/share/vulkan/implicit_layer.d/$name.json
done
grep -q "dumps have no GLSL" output || fail "--doctor does not miss the decompiler"
