# The page: its program alone, then in a browser. See run.sh.

add_check(guards COMMAND run.sh guards)
add_check(program COMMAND run.sh program)
# The browser's tests add little for the sanitizers to see, and take the longest.
if(NOT LIVESHADER_SANITIZE)
    add_check(page COMMAND run.sh page)
    add_check(game LABELS game COMMAND run.sh game)
endif()
