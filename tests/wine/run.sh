#!/usr/bin/env bash
# Runs guest.c with only the environment to turn the layer on: as a Windows program, or natively.
# usage: run.sh wine|native
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

export XDG_DATA_DIRS=$build_dir/share:${XDG_DATA_DIRS:-/usr/local/share:/usr/share}
export ENABLE_LIVESHADER=1 VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
"$scl" --assemble -o squares.dxbc "$here/squares.asm"
if [[ $1 == native ]]; then
    "$build_dir/bin/guest" squares.dxbc
    exit
fi

need x86_64-w64-mingw32-gcc wine xvfb-run

# Vulkan's headers, without the rest of Linux's.
mkdir include
ln -s /usr/include/{vulkan,vk_video,volk.h,volk.c} include
x86_64-w64-mingw32-gcc -O1 -Wall -Werror -isystem include -I "$here/.." -I "$here/../common" \
    -o guest.exe "$here/guest.c" "$here"/../gpu/{compute,device,features,memory}.c include/volk.c

export WINEPREFIX=$scratch/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
# shellcheck disable=SC2016
xvfb-run -a sh -c 'timeout 200 wine guest.exe squares.dxbc; status=$?; wineserver -k; wineserver -w; exit $status'
