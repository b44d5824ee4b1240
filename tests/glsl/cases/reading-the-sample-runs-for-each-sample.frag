// === The sample's number, though its value is not needed
#version 450
// flags: -S
// 1: BuiltIn SampleId
// needs: sampleRateShading
void main() { int unused = gl_SampleID; }
// === The sample's position
#version 450
// flags: -S
// 1: BuiltIn SamplePosition
void main() { gl_SamplePosition; }
// === Not in a function that is never called
#version 450
// spares: sampleRateShading
int sample_number() { return gl_SampleID; }
void main() {}
