#version 450
float positive(float x)
{
    if (x > 0.0) { // note brace-is-found-by-its-indent.frag:4:18: note: this '{'
        return x;
    return 0.0;
}
void main() // SCL-2101 a '}' is missing before 'main'
{
}
