# shellcheck shell=bash
# What the shell tests share. Each is given the build tree, and works in a folder of its own.
set -euo pipefail

build=$1
source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
liveshader=$build/bin/liveshader
export source_dir liveshader NODEVICE_SELECT=1

work=$(mktemp -d)
children=()
trap 'kill "${children[@]}" 2>/dev/null || true; wait; rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

need() {
    for command; do
        command -v "$command" >/dev/null || { echo "$command is not installed"; exit 77; }
    done
}

# expect STATUS WORDS COMMAND...: the command ends with that status, and prints those words.
expect() {
    local status=0
    "${@:3}" >output 2>&1 || status=$?
    if ((status != $1)) || ! grep -qF -- "$2" output; then
        cat output
        fail "wanted status $1 and '$2' from: ${*:3}; the status was $status"
    fi
}

# The limit only keeps a failure from hanging.
wait_until() {
    for _ in {1..600}; do
        "$@" && return
        sleep 0.05
    done
    fail "never came true: $*"
}
