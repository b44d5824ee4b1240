#!/usr/bin/env bash
# The launcher's flags, and what --doctor finds in sound and broken set-ups.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

# lavapipe leaks when it is unloaded.
export ASAN_OPTIONS=detect_leaks=0

expect 0 "--override-dir" "$liveshader" --help
expect 0 "liveshader 0." "$liveshader" --version
# It enables every instance extension that it is offered.
expect 0 "VK_NV_glsl_shader" env -u DISPLAY "$liveshader" -- vulkaninfo
expect 2 "is missing" "$liveshader" --
expect 2 "is not an option" "$liveshader" --wacth -- true
expect 2 "needs a value" "$liveshader" --dump-dir -- true
expect 2 "must be 1 or 0" "$liveshader" --watch=perhaps -- true
expect 127 "cannot run" "$liveshader" -- ./absent
expect 5 "two words --log" "$liveshader" -- sh -c 'echo "$0" "$1"; exit 5' "two words" --log
expect 0 "LIVESHADER_OPTIONS=-DA -w" "$liveshader" --options "-DA -w" env
expect 0 "LIVESHADER_DUMP_DIR=$(pwd -P)/edits/dump" "$liveshader" --edit edits -- env
expect 0 "LIVESHADER_REFRESH=0" "$liveshader" --refresh=0 -- env
expect 0 ":/usr/local/share:/usr/share" env -u XDG_DATA_DIRS "$liveshader" -- env
expect 0 "unset" env VK_LIVESHADER_TRANSLATE_LOG=off "$liveshader" --log -- \
    sh -c 'echo "${VK_LIVESHADER_TRANSLATE_LOG-unset}"'

# Each setting is in the manifest, and in both manuals.
while read -r name key flag; do
    grep -A1 "\"key\": \"$key\"" "$root/json/VkLayer_liveshader.json.in" |
        grep -q "LIVESHADER_$name\"" || fail "the manifest lacks $key"
    grep -q "(LIVESHADER_$name)" "$root/layer/tools/launcher/liveshader.1" || fail "the man page lacks $key"
    grep -q "LIVESHADER_$name\`.*\`--$flag" "$root/docs/layer.md" || fail "the docs lack $key"
done < <(sed -nE 's/^SETTING\((\w+), *"(\w+)", *\w+, *"\w*", *"([a-z-]+)".*/\1 \2 \3/p' \
    "$root/layer/state/settings.def")

expect 0 "All is well" "$liveshader" --validate --log --doctor
grep -q "translate >.*KHRONOS_validation > driver" output || fail "validation is not below the layer"
[[ $(grep -c "^liveshader: .* compute: " output) == 2 ]] || fail "the samples were not translated"
! grep -q "Validation Error" output || fail "the validation layer complains"

expect 1 "DISABLE_LIVESHADER is set" env DISABLE_LIVESHADER=1 "$liveshader" --doctor
expect 1 "mesa-vulkan-drivers" env VK_ICD_FILENAMES=absent VK_DRIVER_FILES=absent "$liveshader" --doctor
expect 1 "'log' must be info or off" env LIVESHADER_LOG=loud "$liveshader" --doctor
expect 1 "check LIVESHADER_OPTIONS" "$liveshader" --options=--nonsense --doctor

# The loader looks in this folder before it looks in ours.
mkdir -p config/vulkan/implicit_layer.d
cat >config/vulkan/implicit_layer.d/above.json <<'JSON'
{"file_format_version": "1.1.0", "layer": {"name": "VK_LAYER_KHRONOS_validation", "type": "GLOBAL",
 "library_path": "libVkLayer_khronos_validation.so", "api_version": "1.3.239", "description": "",
 "implementation_version": "1", "disable_environment": {"NOT_SET": "1"}}}
JSON
expect 1 "comes before our layer" env XDG_CONFIG_HOME="$scratch/config" "$liveshader" --doctor

moved="$scratch/a moved tree"
mkdir "$moved"
layer=$(realpath --relative-to="$build_dir" "$1")
(cd "$build_dir" && cp --parents bin/liveshader "$layer" share/vulkan/implicit_layer.d/*.64.json "$moved")
ln -s "$moved/bin/liveshader" link
expect 0 "layer: $(pwd -P)/a moved tree/" ./link --doctor
rm "${moved:?}/$layer"
expect 1 "the layer does not load" ./link --doctor
