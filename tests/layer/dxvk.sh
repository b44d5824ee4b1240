#!/usr/bin/env bash
# Under real DXVK, edits that name a shader's module hashes apply while the game runs, and stay.
# usage: dxvk.sh SET-UP
# shellcheck source=tests/game/game.sh
. "$(dirname "$0")/../game/game.sh"

edits=$scratch/edits

# module_hashes SHADER
module_hashes() {
    awk -F '\t' -v source="$(game_hash "$1")" '$9 == source && !seen[$1]++ { print $1 }' "$edits/dump/index.tsv"
}

# edit SHADER EXTENSION: saves the standard input for each of the shader's modules.
edit() {
    local hash count=0
    cat >"$scratch/draft"
    for hash in $(module_hashes "$1"); do
        cp "$scratch/draft" "$edits/$hash.$2"
        count=$((count + 1))
    done
    ((count > 0)) || fail "the index has no module of $1"
}

expect_edits() {
    expect_colour "$1" hud 255 0 255
    expect_colour "$1" sign 0 0 255
    # The depth pre-pass still hides what is behind it.
    expect_colour "$1" fence 0 0 0
    expect_untouched "$1" hud sign fence
}

save_edits() {
    edit hud.ps paint </dev/null
    edit fence.ps skip </dev/null
    edit sign.ps frag <<'END'
#version 450
layout(location = 0) out vec4 colour;
void main() { colour = vec4(0, 0, 1, 1); }
END
    edit flag.ps frag <<'END'
#version 450
layout(set = 3, binding = 77) uniform Unbound { vec4 tint; };
layout(location = 0) out vec4 colour;
void main() { colour = tint; }
END
}

modules() {
    cut -f1 "$edits/dump/index.tsv" | sort -u
}

mkdir "$scratch/sources"
DXVK_SHADER_DUMP_PATH=$scratch/sources game_start "$1" "$liveshader" --edit="$edits" --
# DXVK follows a library with an optimised pipeline, often from another module, some frames later.
game_draw 20
known=''
while [[ $known != "$(modules)" ]]; do
    known=$(modules)
    save_edits
    deadline=$((SECONDS + 60))
    until [[ $known != "$(modules)" ]] || { game_save "$scratch/now.ppm" && (expect_edits "$scratch/now.ppm" 2>/dev/null); }; do
        ((SECONDS < deadline)) || expect_edits "$scratch/now.ppm"
        sleep 0.2
    done
    [[ $known != "$(modules)" ]] || game_draw 100
done
game_save "$scratch/later.ppm"
game_stop
expect_edits "$scratch/later.ppm"
grep -q 'set 3, binding 77.*SCL-4020' "$game_log" || fail "a binding that the game lacks was not refused"
! grep 'SCL-4050' "$game_log" || fail "a pipeline was left alone"

game_start "$1" "$liveshader" --override-dir="$edits" --
game_draw 3
game_save "$scratch/again.ppm"
game_stop
expect_edits "$scratch/again.ppm"
