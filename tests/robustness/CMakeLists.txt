# Tests: robustness.
