#!/usr/bin/env bash
# Runs check_tables.py on conda-forge's vk.xml.
# shellcheck source=scripts/common.sh
. "$(dirname "$0")/../../scripts/common.sh"

"$root/scripts/install-deps" registry
exec python3 -B "$root/tests/drivers/check_tables.py" "$root" "$vulkan_registry_dir/share/vulkan/registry/vk.xml"
