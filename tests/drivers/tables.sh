#!/usr/bin/env bash
# Runs check_tables.py on conda-forge's vk.xml.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
xml=$vulkan_registry_dir/share/vulkan/registry/vk.xml
[[ -f $xml ]] || skip "run scripts/install-deps registry"

python3 -B "$here/check_tables.py" "$root" "$xml"
