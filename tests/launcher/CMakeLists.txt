# Tests of the launcher: its flags, and what it sets up for DXVK and Steam.

add_check(dxvk-dump COMMAND dxvk-dump.sh)
add_check(steam LABELS layer COMMAND steam.sh $<TARGET_FILE:VkLayer_liveshader>)
add_check(flags LABELS layer COMMAND flags.sh $<TARGET_FILE:VkLayer_liveshader>)
