# Tests: preprocessor.
