#!/usr/bin/env bash
# Checks what the libraries need and offer, the launcher's --shaderc, and what is said of a companion
# that is missing, broken or too old.
# usage: files.sh FOLDER REAL-LIBSHADERC
# shellcheck source=tests/standins/shaders.sh
. "$(dirname "$0")/shaders.sh"
folder=$1
companion=libliveshader-spirv-tools.so

exported() {
    nm -D --defined-only "$1" | awk '{ print $3 }' | sort
}

for name in libshaderc.so.1 libshaderc_shared.so.1; do
    check "$name needs only libc" needs_only_libc "$folder/$name"
    check "$name has that name" grep -qF "soname: [$name]" <(readelf -d "$folder/$name")
    check "$name has every function" test -z "$(comm -23 <(exported "$2" | grep '^shaderc_') <(exported "$folder/$name"))"
    check "$name has nothing else" test -z "$(exported "$folder/$name" | grep -v '^shaderc_')"
done

# A program that finds another libshaderc by its RPATH, which no search path can overrule.
echo 'void shaderc_get_spv_version(unsigned *version, unsigned *revision) {}' |
    cc -shared -fPIC -Wl,-soname,libshaderc.so.1 -x c - -o libshaderc.so.1
printf '%s\n' 'void shaderc_get_spv_version(unsigned *, unsigned *);' \
    'int main(void) { unsigned version = 0, revision; shaderc_get_spv_version(&version, &revision); return !version; }' >user.c
cc user.c libshaderc.so.1 -Wl,--disable-new-dtags,-rpath,"$PWD" -o user
check "the program has its own library" exits 1 ./user
check "--shaderc runs it on ours" exits 0 "$build_dir/bin/liveshader" --shaderc -- ./user
check "--shaderc runs a build on our glslc" exits 0 "$build_dir/bin/liveshader" --shaderc -- sh -c 'glslc --version'
check "... which says so" grep -q shaderc-lite out

check "the companion brings its own C++ runtime" needs_only_libc "$folder/../$companion"
check "... and keeps it to itself" holds <(exported "$folder/../$companion") liveshader_companion_run
printf '%s\n' '#version 450' '#extension GL_EXT_maximal_reconvergence : require' \
    'void main() [[maximally_reconverges]] {}' >new.comp
check "-O on what SPIRV-Tools may not know" exits 0 "$build_dir/bin/shaderc-lite" -O new.comp
check "... gives a module" grep -qa SPV_KHR_maximal_reconvergence a.spv

mkdir alone
cp "$build_dir/bin/shaderc-lite" alone
check "-O without the companion" exits 0 alone/shaderc-lite -O empty.comp
check "... warns" grep -q "warning: -O keeps the module as it is, since $companion is not installed" err
check "... and keeps the module" module_has a.spv OpEntryPoint
echo 'int missing(void); int call(void) { return missing(); }' | cc -shared -fPIC -x c - -o "alone/$companion"
check "-S with a companion that does not load" exits 1 alone/shaderc-lite -S empty.comp
check "... gives the loader's reason" grep -q 'cannot be loaded: .*undefined symbol: missing' err
