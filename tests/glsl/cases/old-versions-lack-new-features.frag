#version 120
#extension GL_ARB_shader_bit_encoding : warn
uniform sampler2D picture;
void main()
{
    int bits = 1 << 2; // SCL-2110 '<<' needs #version 130
    uint count; // SCL-2110 the type 'uint' needs #version 130
    float grid[2][2]; // SCL-2110 #version 430 or #extension GL_ARB_arrays_of_arrays
    gl_FragColor = texture(picture, vec2(0)); // SCL-2110 'texture' needs #version 130
    gl_FragColor.x = intBitsToFloat(bits); // warning SCL-2116 uses GL_ARB_shader_bit_encoding
}
