#!/usr/bin/env bash
# What the manual promises of a release's packages, as scripts/package makes them.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

mkdir tree
tar -C tree --strip-components=1 -xf "$build_dir"/packages/*.tar.gz
dpkg-deb -x "$build_dir"/packages/*.deb deb
check 'both packages have the same files' diff <(cd tree && find . | sort) <(cd deb/usr && find . | sort)
for file in bin/{liveshader,shaderc-lite} include/shaderc-lite/scl.h lib{,32}/libVkLayer_liveshader.so \
    lib/lib{shaderc-lite.{a,so,so.0},liveshader-spirv-tools.so} \
    lib/liveshader/{liveshader-{decompile,page},libliveshader-vkd3d.so} \
    lib/shaderc-lite/{glslc,glslang,glslangValidator,libshaderc{,_shared}.so.1} \
    share/{,liveshader/}vulkan/implicit_layer.d/VkLayer_liveshader.{32,64}.json \
    share/liveshader/page/{index.html,codemirror/{codemirror.js,copyright}} \
    share/doc/liveshader/bundled/{Apache-2.0,spirv-tools-dev,libspirv-cross-c-shared-dev,libpng-dev}; do
    check "it has $file" test -s "tree/$file"
done

layers=tree/share/vulkan/implicit_layer.d
for bits in 32 64; do
    library=$layers/$(jq -r .layer.library_path $layers/VkLayer_liveshader.$bits.json)
    check "the $bits-bit manifest names a layer of that size" grep -q "ELF$bits" <(readelf -h "$library")
done

# Debian 12's own SPIRV-Tools and SPIRV-Cross know none of this.
cat >new.comp <<'END'
#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { float values[]; };
void main()
{
    coopMatStore(coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>(1.0), values, 0, 16, 0);
}
END
tree/bin/shaderc-lite new.comp -o new.spv
check 'the optimiser runs' exits 0 tree/bin/shaderc-lite -O new.comp -o optimised.spv
check 'and does not say that it cannot read the module' diff /dev/null err
expect 0 coopMatStore tree/lib/liveshader/liveshader-decompile new.spv

# newest_glibc FILE...
newest_glibc() {
    objdump -T "$@" | grep -oP 'GLIBC_\K[0-9.]+' | sort -V | tail -n 1
}

mapfile -t programs < <(find tree -type f -not -name '*.a' -exec file {} + | sed -n 's/: *ELF .*//p')
for program in "${programs[@]}"; do
    [[ $program == */liveshader-page ]] || check "$program needs only libc" needs_only_libc "$program"
done
is_debian_12 || exit 0
check 'the manual gives the oldest glibc' \
    grep -F "need glibc $(newest_glibc "${programs[@]}") or later" tree/share/doc/liveshader/docs/installing.md
check 'and that for the layer and the commands' grep -F \
    "need only glibc $(newest_glibc tree/bin/* tree/lib{,32}/libVkLayer_liveshader.so)" tree/share/doc/liveshader/docs/installing.md
