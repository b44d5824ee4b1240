#version 450
layout(location = 0) out vec4 result // SCL-2101 expected ';' after 'result'
float broken(float a float b) { return a + b; } // SCL-2101 expected ')', not 'float'
struct Pair { int a; int 2; } pair; // SCL-2101 expected a name
void main()
{
    float x = (1.0 + ; // SCL-2101 expected an expression, not ';'
    result.x = x + broken(1.0, 2.0) + pair.a;
    for (int i = 0; i < ; i++) { result.y += 1.0; } // SCL-2101
    if (x > 1.0 { result.z = 1.0; } else { result.z = 2.0; } // SCL-2101
    float class; // SCL-2102 reserved word
    result.w = true; // SCL-2204 needs a float, not a bool
}
