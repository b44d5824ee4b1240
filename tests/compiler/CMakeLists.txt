# Tests: compiler.
