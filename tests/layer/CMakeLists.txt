# Tests: layer.
