#version 450
// whole SCL-2311 no main()
void other() {}
