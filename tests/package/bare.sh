#!/usr/bin/env bash
# Installs the last commit in a bare Debian tree, by the README's own commands or by the scripts. It needs root.
# usage: bare.sh SUITE readme|scripts
# shellcheck source=scripts/common.sh
. "$(dirname "$0")/../../scripts/common.sh"
. "$root/scripts/other-suite.sh"

((EUID == 0)) || { echo "Skipped: debootstrap needs root" >&2; exit 77; }
tree=$(mktemp -d)
trap 'umount -q "$tree/proc"; rm -rf --one-file-system "$tree"' EXIT
chmod 755 "$tree"
debootstrap --variant=minbase --include=sudo "$1" "$tree" "$(debian_archive)" >/dev/null
mount -t proc proc "$tree/proc"
mkdir "$tree/source"
git -C "$root" archive HEAD | tar -xC "$tree/source"

# The tree reaches the archive as this system does, and no one is there to answer apt.
{
    apt-config dump Acquire::http
    echo 'APT::Get::Assume-Yes "true";'
} >"$tree/etc/apt/apt.conf.d/test"
echo 'Defaults env_keep += "DEBIAN_FRONTEND http_proxy"' >"$tree/etc/sudoers.d/test"

in_tree() {
    env -i PATH=/usr/local/bin:/usr/bin:/usr/sbin DEBIAN_FRONTEND=noninteractive CMAKE_BUILD_PARALLEL_LEVEL="$jobs" \
        ${http_proxy:+"http_proxy=$http_proxy"} chroot "$tree" bash -ec "cd /source; $1"
}

by_readme() {
    local commands
    commands=$(awk '/^## Install/ { found = 1 } found && /^```$/ { exit } inside; found && /^```sh$/ { inside = 1 }' \
        "$tree/source/README.md")
    [[ $commands == *apt-get*--install* ]] || { echo "The README's commands were not found" >&2; exit 1; }
    in_tree "apt-get update
        $commands
        shaderc-lite -S tests/package/consumer/tint.frag -o - | grep -q OpEntryPoint
        ls /usr/local/lib/liveshader/{liveshader-decompile,liveshader-page,libliveshader-vkd3d.so}
        apt-get install --no-install-recommends mesa-vulkan-drivers
        liveshader --doctor"
}

by_scripts() {
    rm -r "$tree"/var/lib/apt/lists/*
    in_tree 'scripts/demo out/demo.png 160
        test -s out/demo.png
        DRIVER=system scripts/test shaders
        if type -P node chromium wine valgrind Xvfb | grep .; then
            echo "These were installed, and not needed." >&2
            exit 1
        fi'
}

"by_$2"
