#!/usr/bin/env bash
# A program that was built against the release's header runs with today's library.
# shellcheck source=tests/promises/release.sh
. "$(dirname "$0")/release.sh"
library=$1
need abidiff
unpack_release

functions=$(grep -oP '^SCL_API .*?\K\bscl_\w+(?=\()' released/shaderc-lite/include/shaderc-lite/scl.h | sort)

# The library is built with no debug information. So abidiff compares two small ones instead, whose
# variables have the types of the release's functions as each header declares them.
describe() {
    { echo '#include <shaderc-lite/scl.h>' && sed 's/.*/__typeof__(&) *type_of_&;/' <<<"$functions"; } |
        cc -g -shared -fPIC -I "$1/shaderc-lite/include" -x c -o "$2" -
}

# Structs that only the library makes may grow at their end. abidiff's own rule for that would
# excuse any other change to such a struct too, so the new members are taken off the header instead.
trim_header() {
    mkdir -p trimmed/shaderc-lite/include/shaderc-lite
    perl -0777 -e '
        my ($old, $new) = map { open my $file, "<", $_ or die; <$file> =~ s{/\*.*?\*/}{}gsr } @ARGV;
        for my $name (qw(diagnostic type member register_range resource varying specialization reflection)) {
            my ($last) = $old =~ /struct scl_$name \{[^}]*?(\w+;)\s*\}/ or die "no scl_$name";
            $new =~ s/(struct scl_$name \{[^}]*?\b$last)[^}]*/$1/;
        }
        print $new' {released,"$root"}/shaderc-lite/include/shaderc-lite/scl.h >trimmed/shaderc-lite/include/shaderc-lite/scl.h
}

check 'the release has its functions' test "$(wc -l <<<"$functions")" = 30
check 'the released header compiles' describe released released.so
check "today's header can be read" trim_header
check 'it declares each function' describe trimmed today.so
check 'their types are the same' abidiff --fail-no-debug-info released.so today.so
exported=$(nm -D --defined-only "$library" | awk '{ sub(/@.*/, "", $3); print $3 }' | sort)
check 'each is exported' diff /dev/null <(comm -23 <(echo "$functions") <(echo "$exported"))
check 'the library has its name' grep -qF '[libshaderc-lite.so.0]' <(readelf -d "$library")
