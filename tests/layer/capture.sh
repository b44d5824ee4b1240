#!/usr/bin/env bash
# A gfxreconstruct capture made below the layer replays without it, to the same picture.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
need gfxrecon-replay Xvfb vkcube

# capture NAME COMMAND...
capture() {
    VK_INSTANCE_LAYERS=VK_LAYER_LUNARG_gfxreconstruct GFXRECON_CAPTURE_FILE=$1.gfxr \
        VK_LAYER_PATH=/usr/share/vulkan/explicit_layer.d GFXRECON_CAPTURE_FILE_TIMESTAMP=false \
        "${@:2}" >output 2>&1 || { cat output; fail "cannot capture $1"; }
    DISABLE_LIVESHADER=1 gfxrecon-replay --screenshots 3 --screenshot-prefix "$1" "$1.gfxr" \
        >output 2>&1 || { cat output; fail "cannot replay $1"; }
}

start_x_server 400x400
capture doctor "$liveshader" --doctor
grep -q "Total compute pipelines: 2" <(gfxrecon-info doctor.gfxr) || fail "the capture lacks a pipeline"

cube=(vkcube --c 4 --width 64 --height 64)
capture without "${cube[@]}"
capture with "$liveshader" --dump-dir dump -- "${cube[@]}"
cmp without_frame_3.bmp with_frame_3.bmp || fail "vkcube looks different under the layer"

mkdir edits
touch "edits/$(awk '$2 == "fragment" { print $1; exit }' dump/index.tsv).paint"
capture painted "$liveshader" --override-dir edits -- "${cube[@]}"
! cmp -s painted_frame_3.bmp with_frame_3.bmp || fail "the translated shader is not in the capture"
