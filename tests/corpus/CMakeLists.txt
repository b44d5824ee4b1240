# The tools that collect other projects' shaders.

add_check(collect COMMAND collect.sh)
