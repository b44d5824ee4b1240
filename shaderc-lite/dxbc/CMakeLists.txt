# The DXBC front end.
