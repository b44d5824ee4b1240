#!/usr/bin/env bash
# The commands where no game runs: their faults, and switching mods.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
need jq

ask() {
    "$liveshader" --edit=edits "$@"
}

for question in --drawn --pick=1,2 "--pick= 1, 2" --screenshot=out.png; do
    expect 1 "no game is running on $(pwd -P)/edits" ask "$question"
done
[[ ! -e edits && ! -e out.png ]] || fail "a question left files"

for pixel in "" 1 "1," ,2 1,2,3 -1,2 1.5,2 1x2 4294967296,0; do
    expect 2 "needs a pixel" ask --pick="$pixel"
done
expect 2 "needs --edit" "$liveshader" --drawn
expect 2 "takes no command" ask --drawn -- true
expect 2 "takes no value" ask --drawn=1
expect 2 "needs a value" ask --toggle
expect 2 "one at a time" ask --drawn --pick=1,1
expect 2 "--json needs" ask --json -- true

expect 1 "there is no mod 'fog'" ask --toggle=fog
for mod in "no fog" "DISABLED dark" DISABLEDplain Disabled-rain _first twin DISABLED_twin DISABLED $'caf\xe9'; do
    mkdir -p "edits/mods/$mod"
done
touch "edits/mods/no fog/kept" edits/mods/file
expect 0 $'no fog\toff' ask --toggle="no fog"
[[ -e "edits/mods/DISABLED_no fog/kept" ]] || fail "the mod is not off"
expect 0 $'no fog\ton' ask --toggle "no fog/"
[[ -e "edits/mods/no fog/kept" ]] || fail "the mod is not on"
expect 0 $'dark\ton' ask --toggle=dark
expect 0 $'plain\ton' ask --toggle=DISABLEDplain
# The layer takes the word in any case.
expect 0 $'rain\ton' ask --toggle=Disabled-rain
expect 0 $'_first\toff' ask --toggle=_first
expect 0 $'_first\ton' ask --toggle=_first
expect 1 "exists" ask --toggle=twin
expect 1 "needs a name" ask --toggle=DISABLED
for name in file .. ../mods ""; do
    expect 1 "there is no mod" ask --toggle="$name"
done
[[ $(ask --json --toggle=dark | jq -c .) == '{"folder":"DISABLED_dark","name":"dark","enabled":false}' ]] ||
    fail "the JSON is wrong"
[[ $(ask --json --toggle=$'caf\xe9' | jq -r .name) == 'caf?' ]] || fail "a Latin-1 name breaks the JSON"
