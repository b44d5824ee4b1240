# shellcheck shell=bash
# What the scripts share: folders, building, choosing a driver, and counting results.
#   BUILD_DIR      the build tree (build/ in the checkout)
#   CMAKE_FLAGS    flags for configuring it
#   DRIVER         system, or new for conda-forge's lavapipe; see use_driver
#   NEW_VULKAN_DIR where conda-forge's packages are kept

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=$(realpath -m "${BUILD_DIR:-$root/build}")
corpus_dir=$root/../shared/corpus
cache_dir=${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/liveshader
new_vulkan_dir=${NEW_VULKAN_DIR:-$cache_dir/vulkan}
vulkan_registry_dir=$cache_dir/headers
jobs=$(nproc)

# build TARGET...: says nothing unless it fails.
build() {
    local log
    # shellcheck disable=SC2086
    if ! log=$({ [[ -f $build_dir/CMakeCache.txt && -z ${CMAKE_FLAGS:-} ]] ||
        cmake -S "$root" -B "$build_dir" -DBUILD_TESTING=ON ${CMAKE_FLAGS:-}; } 2>&1 &&
        cmake --build "$build_dir" -j "$jobs" --target "$@" 2>&1); then
        grep -v '^\[.*\] ' <<<"$log" >&2
        return 1
    fi
}

# find_shaders FOLDER-OR-FILE...: DXBC, and GLSL that is named after its stage.
find_shaders() {
    find -L "$@" -type f -regextype posix-extended \
        -regex '.*\.(dxbc|vert|tes[ce]|geom|frag|comp|task|mesh|rgen|r[ac]hit|rmiss|rint|rcall)(\.glsl)?' | sort
}

is_debian_12() {
    grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

has_new_driver() {
    compgen -G "$new_vulkan_dir/share/vulkan/icd.d/lvp_icd.*.json" >/dev/null
}

# Sets the environment for a driver, with its own loader and validation layer. With no name, the
# loader's variables stand if they are set, and otherwise the newer driver is used if it is there.
use_driver() {
    local name=${1:-}
    if [[ -z $name && -z ${VK_ICD_FILENAMES:-}${VK_DRIVER_FILES:-}${VK_LOADER_DRIVERS_SELECT:-} ]]; then
        name=$(has_new_driver && echo new || echo system)
    fi
    case $name in
    "") ;;
    system)
        local manifests=(/usr/share/vulkan/icd.d/lvp_icd.*json)
        if [[ -f ${manifests[0]} ]]; then
            VK_ICD_FILENAMES=$(IFS=: && echo "${manifests[*]}")
            export VK_ICD_FILENAMES VK_DRIVER_FILES=$VK_ICD_FILENAMES
        fi
        ;;
    new)
        has_new_driver || { echo "The newer lavapipe is missing: run scripts/install-deps new-driver" >&2; return 1; }
        VK_ICD_FILENAMES=$(echo "$new_vulkan_dir"/share/vulkan/icd.d/lvp_icd.*.json)
        export VK_ICD_FILENAMES VK_DRIVER_FILES=$VK_ICD_FILENAMES
        export VK_LAYER_PATH=$new_vulkan_dir/share/vulkan/explicit_layer.d
        export LD_LIBRARY_PATH=$new_vulkan_dir/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
        ;;
    *) echo "DRIVER is system or new, not $name" >&2; return 1 ;;
    esac
}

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
