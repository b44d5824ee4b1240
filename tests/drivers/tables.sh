#!/usr/bin/env bash
# Runs check_tables.py on conda-forge's vk.xml.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

"$root/scripts/install-deps" registry
python3 -B "$root/tests/drivers/check_tables.py" "$root" "$vulkan_registry_dir/share/vulkan/registry/vk.xml"
