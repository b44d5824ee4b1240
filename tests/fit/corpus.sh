#!/usr/bin/env bash
# Runs a folder of DXBC under DXVK, with and without `liveshader --dxvk`. Counts the shaders that DXVK takes and those
# that are fitted, and lists what is refused and what differs. Fails below 99%, and on a new validation error.
# usage: corpus.sh heaps|buffers|sets|wine FOLDER
# shellcheck source=tests/fit/player.sh
. "$(dirname "$0")/player.sh"

export DXVK_SHADER_DUMP_PATH=$scratch/dxvk PATIENCE=${PATIENCE:-30}
mkdir "$scratch/dxvk"
mapfile -t shaders < <(find "$2" -name '*.dxbc' | sort)
prepare_cases "${shaders[@]}"

play "$1" theirs
cp "$scratch/theirs/stopped" "$scratch/idle"
play "$1" ours "$liveshader" --dxvk --log=info --
log=$scratch/ours/log

taken=0 fitted=0 ranged=0
while read -r name hash _; do
    [[ -f $scratch/theirs/$name.result ]] || continue
    # DXVK 2 lets shader model 5.1 through, and misreads it. Direct3D 11 does not take it.
    if "$build_dir/bin/shaderc-lite" --disassemble -o - "$cases/$name.dxbc" | grep '^.s_5_1' >/dev/null; then
        ranged=$((ranged + 1))
        continue
    fi
    taken=$((taken + 1))
    if grep -q "^liveshader: $hash DXBC .* of SPIR-V" "$log"; then
        fitted=$((fitted + 1))
        grep -m1 "^$hash.*SCL-4060" "$log" | sed "s/^[^ ]*/partly: $name:/" || true
    else
        echo "not fitted: $name: $(grep -m1 -E "^$hash.*(error|SCL-4060)" "$log" | cut -d' ' -f2- || echo 'it has no pipeline')"
    fi
done <"$scratch/index"
sed 's/^/not run, since DXVK alone crashes or never ends: /' "$scratch/idle"
compare_results theirs ours | sed 's/^/differs: /'
faults=$(sed 's/^/stopped: /' "$scratch/ours/stopped" && new_validation_errors theirs ours | sed 's/^/invalid: /')
echo "${faults:+$faults$'\n'}Of ${#shaders[@]} shaders DXVK takes $taken, and $fitted are fitted. $ranged more are of model 5.1."
: >"$game_log"
[[ -z $faults ]] && ((taken > 0 && 100 * fitted >= 99 * taken))
