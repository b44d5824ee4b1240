#!/usr/bin/env bash
# When the launcher makes DXVK dump, and that the folder never outlives the game.
# shellcheck disable=SC2016
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

mkdir tmp
export TMPDIR=$scratch/tmp
unset DXVK_SHADER_DUMP_PATH
tell=(-- sh -c 'if [ -d "${DXVK_SHADER_DUMP_PATH-}" ]; then echo dumps; else echo keeps its cache; fi')

is_tidy() {
    [[ -z $(ls -A tmp) ]]
}

expect 0 "keeps its cache" "$liveshader" "${tell[@]}"
expect 0 "dumps" "$liveshader" --dxvk "${tell[@]}"
expect 0 "dumps" env LIVESHADER_DXVK=1 "$liveshader" "${tell[@]}"
expect 0 "dumps" "$liveshader" --edit=edits "${tell[@]}"
expect 0 "dumps" "$liveshader" --dump-dir=dump "${tell[@]}"
expect 0 "keeps its cache" env DISABLE_LIVESHADER=1 "$liveshader" --dxvk "${tell[@]}"
expect 1 "cannot make a folder" env TMPDIR=/absent "$liveshader" --dxvk -- true

mkdir -p mods/mods/{a/deep,DISABLED-b}
play=("$liveshader" --override-dir=mods "${tell[@]}")
touch mods/mods/DISABLED-b/3333333333333333.skip mods/mods/a/README.txt
expect 0 "keeps its cache" "${play[@]}"
touch "mods/mods/a/deep/1111111111111111-the sky.frag" mods/mods/a/2222222222222222-vs.txt
expect 0 "dumps" "${play[@]}"
printf '\xef\xbb\xbffs.01\t1111111111111111\t00000000000000aa\r\n' >mods/mods/a/sources.tsv
expect 0 "dumps" "${play[@]}"
printf 'VS_02\t00000000000000bb\t2222222222222222' >>mods/mods/a/sources.tsv
expect 0 "keeps its cache" "${play[@]}"
touch mods/4444444444444444.tese
printf 'tes.04\t4444444444444444\t00000000000000cc\n' >mods/sources.tsv
expect 0 "dumps" "${play[@]}"
wait_until is_tidy

# A folder of the user's is made, used and kept.
expect 0 "$scratch/own" env DXVK_SHADER_DUMP_PATH="$scratch/own" "$liveshader" --dxvk -- \
    sh -c 'touch "$DXVK_SHADER_DUMP_PATH/kept"; echo "$DXVK_SHADER_DUMP_PATH"'
expect 0 'C:\dump' env DXVK_SHADER_DUMP_PATH='C:\dump' "$liveshader" --dxvk -- printenv DXVK_SHADER_DUMP_PATH

expect 137 "filled" setsid -w "$liveshader" --dxvk -- \
    sh -c 'touch "$DXVK_SHADER_DUMP_PATH/shader.dxbc" && echo filled && kill -KILL 0'
wait_until is_tidy

# It stays for a game that its start-up script leaves behind, and for one that closes its descriptors.
game='read -r _ <go; if [ -d "$DXVK_SHADER_DUMP_PATH" ]; then echo there; else echo gone; fi >seen'
mkfifo go
for script in "($game) &" "exec 10<&-; $game"; do
    rm -f seen
    "$liveshader" --dxvk -- bash -c "touch started; $script" &
    wait_until rm started 2>/dev/null
    sleep 0.3
    "$liveshader" --dxvk -- true
    echo >go
    wait_until test -s seen
    [[ $(<seen) == there ]] || fail "the folder went too soon for: $script"
    wait_until is_tidy
done

# What a power cut left goes with the next start. A link with such a name is not followed.
mkdir tmp/liveshader-dxvk-AAAAAA
touch tmp/liveshader-dxvk-AAAAAA/shader.dxbc
ln -s "$scratch/own" tmp/liveshader-dxvk-BBBBBB
"$liveshader" --dxvk -- rm tmp/liveshader-dxvk-BBBBBB
wait_until is_tidy
[[ -f own/kept ]] || fail "the user's folder was emptied"
