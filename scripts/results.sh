# shellcheck shell=bash
# Counts the results of suites, for the scripts that print totals.
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# A result is a line: pass, fail, skip or known (a listed failure), a space, and a name. Scripts that
# call one another share one file of them, and the outermost prints the totals.
start_results() {
    [[ -z ${RESULTS_FILE:-} ]] || return 0
    RESULTS_FILE=$(mktemp)
    export RESULTS_FILE
    trap print_totals EXIT
}

print_totals() {
    local status=$?
    ((status == 0)) || grep -q '^fail ' "$RESULTS_FILE" || echo "fail $0" >>"$RESULTS_FILE"
    awk '/^fail / { print } { count[$1]++ }
         END { if (count["known"]) print count["known"] " listed failures failed as expected"
               printf "%d passed, %d failed, %d skipped\n", count["pass"], count["fail"], count["skip"]
               exit count["fail"] > 0 }' "$RESULTS_FILE" || status=1
    rm -f "$RESULTS_FILE"
    exit "$status"
}

# suite TITLE COMMAND...: runs a command that prints results. Its other output is shown if it fails.
suite() {
    local title=$1 start=$SECONDS status=0 log lines
    shift
    log=$(mktemp)
    lines=$("$@" 2>"$log") || status=$?
    if ((status != 0)) && ! grep -q '^fail ' <<<"$lines"; then
        lines+=$'\n'"fail $1"
    fi
    awk -v title="$title" -v seconds=$((SECONDS - start)) '
        /^(pass|fail|skip|known) / { count[$1]++; print $0 " (" title ")" >>ENVIRON["RESULTS_FILE"] }
        END { printf "%s: %d pass, %d fail, %d skip%s (%d s)\n", title, count["pass"], count["fail"],
                     count["skip"], count["known"] ? ", " count["known"] " known to fail" : "", seconds }' <<<"$lines"
    ! grep -q '^fail ' <<<"$lines" || tail -n 200 "$log"
    rm -f "$log"
}

# as_expected LIST...: passes on results, and fails any that the lists do not foresee. See expected.awk.
as_expected() {
    awk -f "$root/scripts/expected.awk" "$@" -
}

# mostly_run COMMAND...: passes on its results, and fails a top folder of which under a third pass.
# A check that skips whatever its tools cannot run would otherwise pass with broken tools.
mostly_run() {
    "$@" | awk '{ print; split($2, part, "/"); all[part[1]]++; passed[part[1]] += $1 == "pass" }
                END { for (top in all) if (3 * passed[top] < all[top]) print "fail too few in " top "/ were run" }'
}

# check TITLE COMMAND...: a suite of one result, the command's exit status (77 to skip).
check() {
    suite "$1" status_as_result "${@:2}"
}

status_as_result() {
    local status=0
    "$@" >&2 || status=$?
    case $status in
    0) echo "pass $1" ;;
    77) echo "skip $1" ;;
    *) echo "fail $1" ;;
    esac
}

skipped() {
    echo "$1: skipped, since $2"
    echo "skip $1" >>"$RESULTS_FILE"
}
