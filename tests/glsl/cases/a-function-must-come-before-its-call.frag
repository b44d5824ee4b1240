#version 450
void main() { shade(1.0); } // SCL-2201 called before it is declared
void shade(float x) {}      // note it is declared later
