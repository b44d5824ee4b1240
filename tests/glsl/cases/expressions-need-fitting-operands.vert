#version 450
layout(location = 0) in vec3 position;
layout(binding = 0) writeonly buffer Out { float written; };
const float limit = 1.0;
void nothing() {}
float[] open(); // SCL-2303 cannot return a float[]
void main()
{
    open()[0]; // SCL-2311 has no body
    int whole = 1.5; // SCL-2204 needs an int, not a float; convert it with int()
    position + vec2(1); // SCL-2203 '+' cannot take a vec3 and a vec2
    position < position; // SCL-2203 lessThan()
    limit % 2.0; // SCL-2203 use mod()
    mat3(1) * vec4(1); // SCL-2203
    position.x = 1.0; // SCL-2205 'position' is an input
    gl_Position.xx = vec2(0); // SCL-2205 twice
    float copy = written; // SCL-2206 writeonly
    written += 1.0;
    position[3]; // SCL-2209 index 3 is out of range for a vec3
    float sized[whole]; // SCL-2207 an array's size needs a constant
    float empty[0]; // SCL-2304 must be positive
    vec3(1, 2); // SCL-2214 needs 3 components, not 2
    vec2(1, 2, 3); // SCL-2214 one too many
    int pair[2] = {1, 2, 3}; // SCL-2214 needs 2 parts, not 3
    copy = nothing(); // SCL-2202 void function
    whole == 1 ? position : 1.0; // SCL-2203 cannot choose
    if (whole) {} // SCL-2204 the condition needs a bool
}
