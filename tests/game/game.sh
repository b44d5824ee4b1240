# shellcheck shell=bash
# Runs the test game under real DXVK, on an X server of its own. A test sources this file:
#
#   game_start heaps "$liveshader" --dxvk --    # a set-up, then a command to run the game with, if any
#   game_draw 3
#   game_save "$scratch/picture.ppm"
#   game_stop                                   # fails on a crash or a validation error
#   expect_colour "$scratch/picture.ppm" hud 51 204 51
#
# The set-ups are heaps, buffers and sets (native DXVK 3's binding models), wine (DXVK 2.6) and wined3d (Wine's own
# Direct3D, on Vulkan). If one is not installed, the test is skipped. $scratch is removed at the end. The game's output
# is in $game_log, which is shown if the test fails. game_start reads VALIDATE=0 (no validation layer) and SCALE (see main.c).
# shellcheck source=tests/common/checks.sh
. "$(dirname "${BASH_SOURCE[0]}")/../common/checks.sh"
# People give play.sh paths from their own folder.
cd "$OLDPWD" || exit 1
. "$root/scripts/other-suite.sh"

game_dir=$build_dir/game
inspect=$build_dir/bin/game-inspect
game_log=$scratch/game.log
game_pid=''

clean_up() {
    if [[ -n $game_pid ]]; then
        kill -TERM -- "-$game_pid" 2>/dev/null
        timeout 20 tail --pid="$game_pid" -s 0.1 -f /dev/null || kill -KILL -- "-$game_pid"
    fi
    [[ ! -d $scratch/prefix ]] || WINEPREFIX=$scratch/prefix wineserver -k
    (($1 == 0 || $1 == 77)) || [[ ! -f $game_log ]] || grep -v '^info: ' "$game_log" | tail -n 60 >&2
}

# game_require SET-UP: skips the test if it cannot run, and otherwise says what it runs on.
game_require() {
    local groups=dxvk3 folder=dxvk3 package=libdxvk-d3d11-0 program=game
    [[ $1 != wine* ]] || groups='wine dxvk2' folder=dxvk2 package=dxvk-wine64 program=game.exe
    if ! has_new_driver || [[ ! -f $cache_dir/$folder/versions || ! -f $game_dir/$program ]]; then
        skip "run scripts/install-deps test new-driver $groups, then configure again and build test-game"
    fi
    [[ $1 == wined3d ]] || echo "DXVK $(unpacked_version "$cache_dir/$folder" $package), $1" >&2
}

# Making a prefix takes long, so one is kept. Each test has its own registry and server, and shares the files.
make_wine_prefix() (
    local kept key
    kept=$cache_dir/$(wine --version 2>/dev/null | cut -d' ' -f1)-prefix
    exec 9>"$kept.lock" && flock 9
    if [[ ! -f $kept/complete ]]; then
        rm -rf "$kept"
        export WINEPREFIX=$kept WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
        # Xvfb's refresh rate is zero, and DXVK 2.6 divides by it.
        for key in UseXRandR UseXVidMode; do
            wine reg add 'HKCU\Software\Wine\X11 Driver' /v $key /d N /f
        done &>"$game_log" </dev/null 9>&-
        wineserver -w
        touch "$kept/complete"
    fi
    mkdir "$scratch/prefix" "$scratch/windows"
    cp -a "$kept"/{*.reg,.update-timestamp,dosdevices} "$scratch/prefix"
    ln -s "$kept/drive_c" "$scratch/prefix"
    cp "$game_dir/game.exe" "$scratch/windows"
    ln -s "$cache_dir/dxvk2/usr/lib/dxvk/wine64/d3d11.dll.so" "$scratch/windows/d3d11.dll"
    ln -s "$cache_dir/dxvk2/usr/lib/dxvk/wine64/dxgi.dll.so" "$scratch/windows/dxgi.dll"
)

# game_prepare SET-UP: all that game_exec needs, and that must outlive it.
game_prepare() {
    game_require "$1"
    [[ -p $scratch/display ]] || start_x_server 1280x800
    [[ $1 != wine* || -d $scratch/prefix ]] || make_wine_prefix
}

# game_exec SET-UP [COMMAND...]: becomes the game. DXVK keeps its caches in $scratch/cache.
game_exec() {
    local config program=("$game_dir/game")
    case $1 in
    heaps) config='dxvk.enableDescriptorHeap=True' ;;
    buffers) config='dxvk.enableDescriptorHeap=False;dxvk.enableDescriptorBuffer=True' ;;
    sets) config='dxvk.enableDescriptorHeap=False;dxvk.enableDescriptorBuffer=False' ;;
    wine | wined3d)
        config='' program=(wine "$scratch/windows/game.exe")
        export WINEPREFIX=$scratch/prefix WINEDEBUG=${WINEDEBUG:--all}
        export WINEDLLOVERRIDES='d3d11,dxgi=n;mscoree,mshtml,winemenubuilder.exe='
        [[ $1 == wine ]] || export WINEDLLOVERRIDES=${WINEDLLOVERRIDES/=n;/=b;} WINE_D3D_CONFIG=renderer=vulkan
        ;;
    *) fail "the set-ups are heaps, buffers, sets, wine and wined3d, not $1" ;;
    esac
    use_driver new
    mkdir -p "$scratch/cache"
    export DXVK_CONFIG=$config${DXVK_CONFIG:+${config:+;}$DXVK_CONFIG} DXVK_LOG_PATH=none DXVK_STATE_CACHE=0
    export DXVK_SHADER_CACHE_PATH=$scratch/cache SDL_VIDEODRIVER=x11 LP_NUM_THREADS=${LP_NUM_THREADS:-2}
    [[ ${VALIDATE:-1} == 0 ]] ||
        export VK_INSTANCE_LAYERS=${VK_INSTANCE_LAYERS:+$VK_INSTANCE_LAYERS:}VK_LAYER_KHRONOS_validation
    exec "${@:2}" "${program[@]}" "$game_dir/shaders" "${SCALE:-100}"
}

# The validation layer prints among the game's answers.
sort_answers() {
    local line
    while IFS= read -r line; do
        if [[ ${line%$'\r'} == ok ]]; then echo ok; else printf '%s\n' "$line" >>"$game_log"; fi
    done
}

# game_start SET-UP [COMMAND...]: returns once the game has drawn a frame. $game_pid leads its process group.
game_start() {
    game_prepare "$1"
    rm -f "$scratch"/{commands,answers} "$game_log"
    mkfifo "$scratch"/{commands,answers}
    set -m
    (game_exec "$@") <"$scratch/commands" >"$scratch/answers" 2>>"$game_log" &
    game_pid=$!
    set +m
    exec {game_commands}>"$scratch/commands"
    exec {game_answers}< <(exec {game_commands}>&- && sort_answers <"$scratch/answers")
    game_draw 1
}

game_command() {
    (echo "$*" >&"$game_commands") && read -r -t 240 -u "$game_answers" _ || fail "the game did not answer '$*'"
}

game_draw() { game_command draw "$1"; }
game_save() { game_command save "$(realpath -m "$1")"; }
# game_play FRAMES-A-SECOND: it also draws by itself from now on, until game_play 0.
game_play() { game_command play "$1"; }

game_stop() {
    local status=0
    exec {game_commands}>&-
    wait "$game_pid" || status=$?
    game_pid=''
    [[ ! -d $scratch/prefix ]] || WINEPREFIX=$scratch/prefix wineserver -k || true
    timeout 20 cat <&"$game_answers" >/dev/null || true
    exec {game_answers}<&-
    ((status == 0)) || fail "the game ended with status $status"
    # DXVK and lavapipe agree on VK_KHR_maintenance11, which is newer than the validation layer.
    awk '/^Validation Error/ { errors++ } /^vkCreateDevice.*unknown VkStructureType \(1000657000\)/ { errors-- }
         END { exit errors > 0 }' "$game_log" || fail "the validation layer found errors"
}

expect_no_diagnostics() {
    ! grep -q '\[SCL-[0-9]*\]' "$game_log" || fail "the layer has complaints"
}

game_shaders() {
    basename -s .asm "$root"/tests/game/shaders/*.asm
}

# game_hash SHADER and game_fnv SHADER: the source hash of a shader such as ball.ps, and 3Dmigoto's.
game_hash() { "$inspect" hashes "$game_dir/shaders/$1.dxbc" | cut -d' ' -f1; }
game_fnv() { "$inspect" hashes "$game_dir/shaders/$1.dxbc" | cut -d' ' -f2; }

# game_place PLACE: the x and y of a row of places.tsv.
game_place() {
    awk -v name="$1" '$1 == name { print $2, $3; found = 1 } END { exit !found }' "$root/tests/game/places.tsv"
}

# has_colour PICTURE PLACE RED GREEN BLUE: within 2 of 255. Leaves the colour that it found in $colour.
has_colour() {
    local x y i wanted=("${@:3}")
    read -r x y < <(game_place "$2") || fail "there is no place called $2"
    read -ra colour < <("$inspect" pixel "$1" "$x" "$y") || fail "$1 cannot be read"
    for i in 0 1 2; do
        ((colour[i] - wanted[i] <= 2 && wanted[i] - colour[i] <= 2)) || return 1
    done
}

expect_colour() {
    has_colour "$@" || fail "$2 is ${colour[*]}, not ${*:3}"
}

# expect_untouched PICTURE [PLACE...]: every place but these has the colour in places.tsv.
expect_untouched() {
    local place red green blue
    while read -r place _ _ _ red green blue; do
        [[ $place == '#' || " ${*:2} " == *" $place "* ]] || expect_colour "$1" "$place" "$red" "$green" "$blue"
    done <"$root/tests/game/places.tsv"
}

# await_colour PLACE RED GREEN BLUE: draws until a live edit shows. The picture is left in $scratch/awaited.ppm.
await_colour() {
    local deadline=$((SECONDS + 120))
    while game_save "$scratch/awaited.ppm" && ! has_colour "$scratch/awaited.ppm" "$@"; do
        ((SECONDS < deadline)) || fail "$1 stayed ${colour[*]}, and never became ${*:2}"
        sleep 0.1
    done
}

# await_file FILE: draws until it is there.
await_file() {
    local deadline=$((SECONDS + 120))
    until [[ -e $1 ]]; do
        ((SECONDS < deadline)) || fail "$1 never came"
        game_draw 1
        sleep 0.1
    done
}
