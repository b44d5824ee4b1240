/* Invents nested blocks, and a test that reads and copies every member of them. Each word of the
 * source block holds its own offset, and the offsets are worked out here from the specification. */
#include "blocks.h"

enum {
    MAX_MEMBERS = 4,
    MAX_TYPES = 512,
    MAX_WORDS = 160, /* a block with more is thrown away */
    MAX_PATH = 128,
    MARK = 0x40000000, /* keeps every word a normal float, and half of a normal double */
};

enum kind {
    KIND_FLOAT,
    KIND_DOUBLE,
    KIND_INT,
    KIND_UINT,
    KIND_ARRAY,
    KIND_STRUCT,
};

enum rules {
    STD140,
    STD430,
    SCALAR,
};

enum order {
    ORDER_INHERITED,
    ORDER_ROWS,
    ORDER_COLUMNS,
};

struct type {
    enum kind kind;
    uint32_t rows, columns;
    uint32_t count; /* of elements or members */
    uint32_t words;
    const struct type *members[MAX_MEMBERS]; /* an array repeats its element here */
    const struct type *element;
};

struct types {
    struct type list[MAX_TYPES];
    uint32_t count;
    struct random *random;
};

struct layout {
    enum rules rules;
    bool row_major;
};

struct block {
    const char *name;
    const char *storage;
    const char *instance; /* NULL if it has none */
    enum rules rules;
    enum order default_order, order, member_orders[MAX_MEMBERS];
    uint32_t size;
    uint32_t word_count;
    uint32_t offsets[MAX_WORDS]; /* of its words, in the order of their declaration */
};

struct extent {
    uint32_t size, alignment;
};

static const struct type *invent_type(struct types *types, uint32_t depth, bool is_block);

static void invent_members(struct types *types, struct type *type, uint32_t depth)
{
    type->count = 1 + random_below(types->random, type->kind == KIND_ARRAY ? 3 : MAX_MEMBERS);
    for (uint32_t i = 0; i < type->count; i++) {
        bool repeats = type->kind == KIND_ARRAY || one_in(types->random, 6);
        type->members[i] = i && repeats ? type->members[0] : invent_type(types, depth + 1, false);
        type->words += type->members[i]->words;
    }
    if (type->kind == KIND_ARRAY)
        type->element = type->members[0];
}

static const struct type *invent_type(struct types *types, uint32_t depth, bool is_block)
{
    static const enum kind kinds[] = {KIND_FLOAT, KIND_FLOAT, KIND_FLOAT, KIND_DOUBLE, KIND_INT,
                                      KIND_UINT,  KIND_ARRAY, KIND_ARRAY, KIND_STRUCT, KIND_STRUCT};
    struct random *random = types->random;
    struct type type = {.kind = kinds[random_below(random, depth < 4 ? 10 : 6)], .columns = 1};
    if (is_block)
        type.kind = KIND_STRUCT;
    if (type.kind >= KIND_ARRAY) {
        invent_members(types, &type, depth);
    } else {
        type.rows = 1 + random_below(random, 4);
        if (type.kind <= KIND_DOUBLE && type.rows > 1 && !one_in(random, 3))
            type.columns = 2 + random_below(random, 3);
        type.words = type.rows * type.columns * (type.kind == KIND_DOUBLE ? 2 : 1);
    }
    types->list[types->count] = type;
    return &types->list[types->count++];
}

/* ---- Layout --------------------------------------------------------------------------------- */

static uint32_t round_up(uint32_t value, uint32_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static struct extent as_element(struct extent extent, enum rules rules)
{
    uint32_t alignment = rules == STD140 ? round_up(extent.alignment, 16) : extent.alignment;
    return (struct extent){round_up(extent.size, alignment), alignment};
}

static struct extent vector_extent(const struct type *type, uint32_t components, enum rules rules)
{
    uint32_t size = type->kind == KIND_DOUBLE ? 8 : 4;
    uint32_t aligned = components == 3 ? 4 : components;
    return (struct extent){size * components, rules == SCALAR ? size : size * aligned};
}

static struct extent place_numbers(const struct type *type, struct layout layout, uint32_t offset,
                                   struct block *block)
{
    bool by_rows = type->columns > 1 && layout.row_major;
    struct extent vector = vector_extent(type, by_rows ? type->columns : type->rows, layout.rules);
    if (type->columns > 1)
        vector = as_element(vector, layout.rules);
    uint32_t size = vector_extent(type, 1, layout.rules).size;
    for (uint32_t column = 0; block && column < type->columns; column++)
        for (uint32_t row = 0; row < type->rows; row++)
            for (uint32_t byte = 0; byte < size; byte += 4)
                block->offsets[block->word_count++] = offset + byte +
                                                      (by_rows ? row * vector.size + column * size
                                                               : column * vector.size + row * size);
    return (struct extent){vector.size * (by_rows ? type->rows : type->columns), vector.alignment};
}

static bool inherit(bool row_major, enum order order)
{
    return order == ORDER_INHERITED ? row_major : order == ORDER_ROWS;
}

/* Measures a type, and notes where its words lie if `block` is given. `orders` is for a block. */
static struct extent place(const struct type *type, struct layout layout, const enum order *orders,
                           uint32_t offset, struct block *block)
{
    if (type->kind < KIND_ARRAY)
        return place_numbers(type, layout, offset, block);
    struct extent whole = {0, 1};
    for (uint32_t i = 0; i < type->count; i++) {
        struct layout own = {layout.rules,
                             inherit(layout.row_major, orders ? orders[i] : ORDER_INHERITED)};
        struct extent member = place(type->members[i], own, NULL, 0, NULL);
        if (type->kind == KIND_ARRAY && layout.rules != SCALAR)
            member = as_element(member, layout.rules);
        whole.size = round_up(whole.size, member.alignment);
        if (block)
            place(type->members[i], own, NULL, offset + whole.size, block);
        whole.size += member.size;
        if (member.alignment > whole.alignment)
            whole.alignment = member.alignment;
    }
    /* Only the scalar rules let a member use the padding at the end of the one before. */
    return layout.rules == SCALAR ? whole : as_element(whole, layout.rules);
}

static void lay_out(struct block *block, const struct type *type, struct random *random)
{
    block->rules = (enum rules)random_below(random, 3);
    block->default_order = (enum order)(1 + random_below(random, 2));
    block->order = (enum order)random_below(random, 3);
    for (uint32_t i = 0; i < type->count; i++)
        block->member_orders[i] = (enum order)random_below(random, 3);
    struct layout layout = {block->rules,
                            inherit(block->default_order == ORDER_ROWS, block->order)};
    block->size = round_up(place(type, layout, block->member_orders, 0, block).size, 16);
}

/* ---- The test ------------------------------------------------------------------------------- */

static void declare(FILE *out, const struct types *types, const struct type *type,
                    const char *prefix, uint32_t index)
{
    static const char *const scalars[] = {"float", "double", "int", "uint"};
    static const char *const initials[] = {"", "d", "i", "u"};
    const struct type *base = type;
    while (base->element)
        base = base->element;
    if (base->kind == KIND_STRUCT)
        fprintf(out, "S%td", base - types->list);
    else if (base->columns > 1)
        fprintf(out, "%smat%ux%u", initials[base->kind], base->columns, base->rows);
    else if (base->rows > 1)
        fprintf(out, "%svec%u", initials[base->kind], base->rows);
    else
        fputs(scalars[base->kind], out);
    fprintf(out, " %s%u", prefix, index);
    for (; type->element; type = type->element)
        fprintf(out, "[%u]", type->count);
}

static void declare_structs(FILE *out, const struct types *types)
{
    for (uint32_t number = 0; number + 1 < types->count; number++) {
        const struct type *type = &types->list[number];
        if (type->kind != KIND_STRUCT)
            continue;
        fprintf(out, "struct S%u {", number);
        for (uint32_t i = 0; i < type->count; i++) {
            fputc(' ', out);
            declare(out, types, type->members[i], "m", i);
            fputc(';', out);
        }
        fputs(" };\n", out);
    }
}

static void declare_block(FILE *out, const struct types *types, const struct type *type,
                          const struct block *block, uint32_t binding)
{
    static const char *const rules[] = {"std140", "std430", "scalar"};
    static const char *const orders[] = {"", "layout(row_major) ", "layout(column_major) "};
    fprintf(out, "%s%s;\n", orders[block->default_order], block->storage);
    fprintf(out, "%slayout(%s, binding = %u) %s %s {\n", orders[block->order], rules[block->rules],
            binding, block->storage, block->name);
    for (uint32_t i = 0; i < type->count; i++) {
        fprintf(out, "    %s", orders[block->member_orders[i]]);
        declare(out, types, type->members[i], "m", i);
        fputs(";\n", out);
    }
    fprintf(out, "} %s;\n", block->instance ? block->instance : "");
}

static void read_numbers(FILE *out, const struct type *type, const char *path)
{
    static const char *const readers[] = {"floatBitsToUint", "unpackDouble2x32", "uint", "uint"};
    for (uint32_t i = 0; i < type->columns * type->rows; i++) {
        fprintf(out, "    note(%s(%s", readers[type->kind], path);
        if (type->columns > 1)
            fprintf(out, "[%u]", i / type->rows);
        if (type->rows > 1)
            fprintf(out, "[%u]", i % type->rows);
        fputs("));\n", out);
    }
}

/* `zero` is known only at run time. */
static void read_all(FILE *out, struct random *random, const struct type *type, const char *path)
{
    if (type->kind < KIND_ARRAY)
        read_numbers(out, type, path);
    for (uint32_t i = 0; i < type->count; i++) {
        char inner[MAX_PATH];
        if (type->kind == KIND_STRUCT)
            snprintf(inner, sizeof inner, "%.100s.m%u", path, i);
        else
            snprintf(inner, sizeof inner, "%.100s[%s%u]", path, one_in(random, 3) ? "zero + " : "",
                     i);
        read_all(out, random, type->members[i], inner);
    }
}

static void write_main(FILE *out, struct types *types, const struct type *type,
                       const struct block *source)
{
    fputs("layout(binding = 2) buffer Notes { uint zero; uint notes[]; };\n"
          "uint count = 0u;\n"
          "void note(uint word) { notes[count++] = word; }\n"
          "void note(uvec2 words) { note(words.x); note(words.y); }\n"
          "void main() {\n",
          out);
    for (uint32_t i = 0; i < type->count; i++) {
        char path[MAX_PATH];
        snprintf(path, sizeof path, "%sm%u", source->instance ? "source." : "", i);
        fprintf(out, "    copy.m%u = %s;\n", i, path);
        if (one_in(types->random, 3)) {
            fputs("    ", out);
            declare(out, types, type->members[i], "local", i);
            fprintf(out, " = %s;\n", path);
            snprintf(path, sizeof path, "local%u", i);
        }
        read_all(out, types->random, type->members[i], path);
    }
    fputs("}\n", out);
}

static void write_commands(FILE *out, const struct block *source, const struct block *copy)
{
    fputs("\n[test]\nbuffer Source", out);
    for (uint32_t offset = 0; offset < source->size; offset += 4)
        fprintf(out, " %#x", MARK + offset);
    fprintf(out, "\nbuffer Copy 0*%u\ncompute 1 1 1\nprobe buffer Notes 4", copy->size / 4);
    for (uint32_t i = 0; i < source->word_count; i++)
        fprintf(out, " %#x", MARK + source->offsets[i]);
    fputc('\n', out);
    for (uint32_t i = 0; i < copy->word_count; i++)
        fprintf(out, "probe buffer Copy %u %#x\n", copy->offsets[i], MARK + source->offsets[i]);
}

void write_block_test(FILE *out, struct random *random)
{
    struct types types = {.random = random};
    const struct type *type;
    do {
        types.count = 0;
        type = invent_type(&types, 0, true);
    } while (type->words > MAX_WORDS || type->words < MAX_WORDS / 8);
    struct block source = {.name = "Source", .storage = one_in(random, 2) ? "uniform" : "buffer"};
    source.instance = one_in(random, 2) ? "source" : NULL;
    struct block copy = {.name = "Copy", .storage = "buffer", .instance = "copy"};
    lay_out(&source, type, random);
    lay_out(&copy, type, random);

    fputs("[require]\nshaderFloat64\nscalarBlockLayout\n\n[compute shader]\n#version 450\n"
          "#extension GL_EXT_scalar_block_layout : require\nlayout(local_size_x = 1) in;\n",
          out);
    declare_structs(out, &types);
    declare_block(out, &types, type, &source, 0);
    declare_block(out, &types, type, &copy, 1);
    write_main(out, &types, type, &source);
    write_commands(out, &source, &copy);
}
