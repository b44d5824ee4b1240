#!/usr/bin/env bash
# The tarball, moved, and the .deb, unpacked, both do the main job outside the checkout, and carry the manual.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

mkdir 'moved tree'
tar -C 'moved tree' --strip-components=1 -xf "$build_dir"/packages/*.tar.gz
dpkg-deb -x "$build_dir"/packages/*.deb deb

for prefix in "$scratch/moved tree" "$scratch/deb/usr"; do
    check "$prefix: the command" exits 0 "$prefix/bin/shaderc-lite" -S "$here/consumer/tint.frag" -o -
    check "$prefix: and its companion" grep -q OpEntryPoint out
    check "$prefix: the layer translates" exits 0 "$prefix/bin/liveshader" --doctor
    check "$prefix: and needs only libc" needs_only_libc "$(find "$prefix" -name libVkLayer_liveshader.so -not -path "*/lib32/*")"
    check "$prefix: manual pages" test -s "$prefix/share/man/man1/shaderc-lite.1" -a -s "$prefix/share/man/man1/liveshader.1"
    check "$prefix: the manual's links" "$here/check_links.py" "$prefix/share/doc/liveshader"
done
