# shellcheck shell=bash
# What the tests that are shell scripts share. Each runs in a scratch folder, on the build tree that
# BUILD_DIR names. Any command that fails ends the test, unless it is under `check`.
# shellcheck source=scripts/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

here=$(cd "$(dirname "$0")" && pwd)
scl=$build_dir/bin/shaderc-lite
liveshader=$build_dir/bin/liveshader
scratch=$(mktemp -d)
failures=0
export BUILD_DIR=$build_dir NODEVICE_SELECT=1

# A test may replace this. It is given the exit status, before the test's jobs are ended.
clean_up() {
    :
}

finish() {
    local status=$? children
    trap - EXIT
    set +e
    ((failures == 0)) || status=1
    clean_up $status
    mapfile -t children < <(jobs -p)
    ((${#children[@]} == 0)) || { kill "${children[@]}"; wait "${children[@]}"; } 2>/dev/null
    rm -rf "$scratch"
    exit $status
}

trap finish EXIT
trap 'exit 1' INT TERM HUP
trap 'echo "FAILED: ${BASH_SOURCE[0]}:$LINENO: $BASH_COMMAND" >&2' ERR
cd "$scratch" || exit 1

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# skip REASON
skip() {
    echo "Skipped: $*" >&2
    exit 77
}

need() {
    local command
    for command; do
        command -v "$command" >/dev/null || skip "$command is not installed"
    done
}

# check WHAT COMMAND...: the test goes on after a failure, and fails at its end.
check() {
    "${@:2}" && return
    echo "FAILED: $1" >&2
    failures=$((failures + 1))
}

# exits STATUS COMMAND...: leaves what it printed in the files out and err.
exits() {
    local status=0
    "${@:2}" >out 2>err || status=$?
    ((status == $1)) || { cat out err; return 1; }
}

# expect STATUS WORDS COMMAND...: the command ends with that status, and prints those words on either
# stream. Leaves both in the file output.
expect() {
    local status=0
    "${@:3}" >output 2>&1 || status=$?
    if ((status != $1)) || ! grep -qF -- "$2" output; then
        cat output
        fail "wanted status $1 and '$2' from: ${*:3}; the status was $status"
    fi
}

# wait_until COMMAND...: the limit only keeps a failure from hanging.
wait_until() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < deadline)) || fail "never came true: $*"
        sleep 0.05
    done
}

# start_x_server WIDTHxHEIGHT [XVFB-FLAG...]: gives the test a display of its own.
start_x_server() {
    mkfifo "$scratch/display"
    Xvfb -displayfd 3 -screen 0 "$1x24" -nolisten tcp -noreset "${@:2}" 3>"$scratch/display" &>/dev/null </dev/null &
    read -r DISPLAY <"$scratch/display" || fail "Xvfb did not start"
    export DISPLAY=:$DISPLAY
}

# needs_only_libc LIBRARY
needs_only_libc() {
    local dynamic
    dynamic=$(readelf -d "$1") && ! grep NEEDED <<<"$dynamic" | grep -vE '\[(lib[cm]\.so|ld-linux)'
}
