#version 450
int missing();
int again(int n) { return again(n - 1); } // SCL-2312 recursive
int silent() {} // SCL-2502 never returns an int
void twice() {}
void twice() {} // SCL-2310 already has a body
void main()
{
    break; // SCL-2501 inside a loop or a switch
    discard; // SCL-2112 vertex shader
    switch (again(missing())) { // SCL-2311 has no body
    case 1:
    case 1: // SCL-2503 already has this label
        if (true) { default: ; } // SCL-2503 directly inside
    }
    int x;
    float x; // SCL-2301 'x' is already declared
    // note the first declaration is here
    return 1; // SCL-2502 is void
}
