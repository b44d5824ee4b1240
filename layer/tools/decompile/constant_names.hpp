/* Gives the members of DXBC's constant buffers their names in the GLSL.
 *
 * A buffer stays one array of registers, and each member is a macro over it. A block with members
 * could not do: std140 cannot pack as HLSL does, and a shader may index past an array's end. */
#ifndef DECOMPILE_CONSTANT_NAMES_HPP
#define DECOMPILE_CONSTANT_NAMES_HPP

#include "definitions.hpp"

/* `buffers` go by the names of their arrays of vec4 in the text. */
std::string name_constants(const std::string &text, constant_layouts buffers);

#endif
