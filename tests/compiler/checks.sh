# shellcheck shell=bash
# What the tests that are shell scripts share. They run in a scratch folder.
set -uo pipefail

here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1
failures=0

# check WHAT COMMAND...
check() {
    "${@:2}" && return
    echo "fail: $1"
    failures=$((failures + 1))
}

# exits STATUS COMMAND...: leaves what it printed in the files out and err.
exits() {
    "${@:2}" >out 2>err
    [[ $? == "$1" ]] || { cat out err; return 1; }
}

finish() {
    exit $((failures > 0))
}
