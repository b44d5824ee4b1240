#version 450
void main()
{
    if (true) {
        { int x = 1; // SCL-2101 before the end of the file
