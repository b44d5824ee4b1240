#version 450
float pasted; // SCL-2001 the character U+00A0 is allowed only in a comment
float ​hidden; // SCL-2001 the character U+200B
float $plain; // SCL-2001 '$' is allowed only in a comment
#define A // SCL-2011 not the character U+00A0
#undef A  // warning SCL-2011 not the character U+00A0
void main() {}
