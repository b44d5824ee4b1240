# shellcheck shell=bash
# What the scripts share: folders, building and choosing a driver.
#   BUILD_DIR      the build tree (build/ in the checkout)
#   CMAKE_FLAGS    flags for configuring it
#   DRIVER         system, or new for conda-forge's lavapipe; see use_driver
#   NEW_VULKAN_DIR where conda-forge's packages are kept

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=$(realpath -m "${BUILD_DIR:-$root/build}")
corpus_dir=$root/../shared/corpus
[[ -d $corpus_dir ]] || corpus_dir=$root/out/shaders/corpus
cache_dir=${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/liveshader
new_vulkan_dir=${NEW_VULKAN_DIR:-$cache_dir/vulkan}
vulkan_registry_dir=$cache_dir/headers
release_flags="-DLIVESHADER_32_BIT=ON -DLIVESHADER_BUNDLE=$cache_dir/spirv"
jobs=$(nproc)

# build TARGET...: says nothing unless it fails. It configures again once install-deps has added a package.
build() {
    local log
    # shellcheck disable=SC2086
    if ! log=$({ [[ $build_dir/CMakeFiles/cmake.check_cache -nt $cache_dir/installed && -z ${CMAKE_FLAGS:-} ]] ||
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
