/* What a module says of floats and memory that SPIRV-Cross would lose. */
#ifndef DECOMPILE_SEMANTICS_HPP
#define DECOMPILE_SEMANTICS_HPP

#include <cstdint>
#include <set>
#include <string>
#include <vector>

struct module_semantics {
    /* The results to declare precise. GLSL spreads that backwards, so their operands are not
     * listed. */
    std::set<uint32_t> precise;
    std::set<uint32_t> coherent;       /* variables, from the memory model's operands */
    std::set<uint32_t> volatiles;      /* the same */
    std::set<std::string> float_modes; /* lines of GL_EXT_spirv_intrinsics */
};

/* The module's instructions must have the lengths that they claim. */
module_semantics read_semantics(const std::vector<uint32_t> &words, uint32_t entry_function);

#endif
