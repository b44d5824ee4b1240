#!/usr/bin/env bash
# Runs the test game with this script's own stdin and stdout, for people and for tests in other languages.
# main.c lists the commands, and game.sh the set-ups.
# usage: printf 'draw 9\nsave game.ppm\n' | tests/game/play.sh SET-UP [COMMAND...]
# shellcheck source=tests/game/game.sh
. "$(dirname "$0")/game.sh"

game_prepare "${1:?name a set-up: heaps, buffers, sets or wine}"
set -m
(game_exec "$@") < <(cat) &
game_pid=$!
set +m
wait "$game_pid"
game_pid=''
