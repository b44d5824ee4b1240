/* The members of a DXBC shader's constant buffers, as its RDEF chunk describes them. */
#ifndef DECOMPILE_DEFINITIONS_HPP
#define DECOMPILE_DEFINITIONS_HPP

#include <cstdint>
#include <map>
#include <string>
#include <vector>

enum class number_kind {
    floating,
    signed_integer,
    unsigned_integer,
};

/* An array's elements, or a matrix's rows or columns. */
struct dimension {
    uint32_t count;
    uint32_t stride; /* in registers */
};

/* A scalar or vector, or an array of them. Structs are taken apart. */
struct constant_member {
    std::string name;
    number_kind kind;
    uint32_t first_register;
    uint32_t first_component;
    uint32_t component_count;
    std::vector<dimension> dimensions; /* outermost first */
};

struct constant_layout {
    uint32_t register_count;
    std::vector<constant_member> members;
};

/* By the buffer's name. */
using constant_layouts = std::map<std::string, constant_layout>;

/* The chunk may be missing or damaged: what makes no sense is left out. */
constant_layouts read_constant_layouts(const std::string &container);

#endif
