/* The tables that the .def files fill. */
#include "dxbc/tables.h"

#include "base/arena.h"
#include "ir/ops.h"

enum {
#define LIFTER(name, part) PART_OF_##name = PART_##part,
#include "dxbc/lifters.def"
#undef LIFTER
};

const dxbc_opcode_info dxbc_opcodes[DXBC_OPCODE_COUNT] = {
#define OPCODE(name, mnemonic, suffixes, operands, stages, lifter, argument, shapes) \
    {                                                                                \
        mnemonic,         operands,    sizeof(operands) - 1,                         \
        WORDS_##suffixes, IN_##stages, LIFT_##lifter,                                \
        PART_OF_##lifter, argument,    SHAPES_##shapes},
#include "dxbc/opcodes.def"
#undef OPCODE
};

const dxbc_file_info dxbc_files[FILE_COUNT] = {
#define REGISTER(name, spelling, indices, components, access, stages) \
    {spelling, indices, components, ACCESS_##access, IN_##stages},
#include "dxbc/registers.def"
#undef REGISTER
};

const dxbc_role dxbc_roles[128] = {
#define ROLE(letter, kind, type, per_component) [letter] = {ROLE_##kind, AS_##type, per_component},
#include "dxbc/roles.def"
#undef ROLE
};

static const dxbc_keyword keywords[] = {
#define KEYWORD(group, mask, value, spelling) {mask, value, WORDS_##group, spelling},
#include "dxbc/keywords.def"
#undef KEYWORD
};

const dxbc_keyword *dxbc_next_keyword(keyword_group group, const dxbc_keyword *previous)
{
    const dxbc_keyword *end = keywords + COUNT_OF(keywords);
    if (previous)
        return previous + 1 < end && previous[1].group == group ? previous + 1 : NULL;
    for (const dxbc_keyword *word = keywords; word < end; word++)
        if (word->group == group)
            return word;
    return NULL;
}

const char *dxbc_spelling(keyword_group group, uint32_t bits)
{
    for (const dxbc_keyword *word = NULL; (word = dxbc_next_keyword(group, word));)
        if ((bits & word->mask) == word->value)
            return word->spelling;
    return "";
}
