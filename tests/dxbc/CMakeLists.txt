# Tests: dxbc.
