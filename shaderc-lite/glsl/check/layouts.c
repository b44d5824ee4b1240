/* Layout qualifiers: their names and values, and the declarations that each applies to. */
#include "glsl/check/state.h"

typedef struct layout_row {
    char spelling[33];
    uint8_t slot;
    uint8_t gate;
    bool is_number;
    uint16_t stages;
    int32_t least; /* or the choice's value */
    int32_t greatest;
} layout_row;

static const layout_row rows[] = {
#define NUMBER(spelling, slot, least, greatest, gate, stages) \
    {spelling, LAYOUT_##slot, GATE_##gate, true, IN_##stages, least, greatest},
#define CHOICE(spelling, slot, value, gate, stages) \
    {spelling, LAYOUT_##slot, GATE_##gate, false, IN_##stages, value, value},
#include "glsl/layouts.def"
#define FORMAT(name, spelling, spirv, feature) \
    {spelling, LAYOUT_FORMAT, GATE_IMAGES, false, IN_ANY, IR_FORMAT_##name, IR_FORMAT_##name},
#include "ir/formats.def"
#undef FORMAT
};

static const uint32_t slot_places[] = {
#define SLOT(name, places) places,
#include "glsl/layouts.def"
};

/* Layout names are the one place where GLSL ignores case. */
static bool is_spelled(const char *lower_case, const char *text)
{
    for (; *lower_case != '\0'; lower_case++, text++)
        if (*text != *lower_case &&
            !(*text >= 'A' && *text <= 'Z' && *text - 'A' + 'a' == *lower_case))
            return false;
    return *text == '\0';
}

static const layout_row *find_row(checker *c, const token *name)
{
    enum {
        PADDED_BYTES = 16 /* so a short name in lower case is compared in one step */
    };
    const char *text = name_text(c->unit, name->value);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (memcmp(rows[i].spelling, text, PADDED_BYTES) == 0 && text[PADDED_BYTES - 1] == '\0')
            return &rows[i];
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (is_spelled(rows[i].spelling, text))
            return &rows[i];
    if (is_spelled("descriptor_stride", text)) {
        report(c->unit, DIAG_UNSUPPORTED, name->location,
               "descriptor_stride of GL_EXT_descriptor_heap is not supported");
        return NULL;
    }
    suggestion search = {.wanted = text};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        suggest(c->unit, &search, rows[i].spelling);
    report(c->unit, DIAG_UNKNOWN_LAYOUT, name->location, "'%s' is not a layout qualifier%s", text,
           suggestion_text(c->unit, &search));
    return NULL;
}

static bool read_number(checker *c, const layout_row *row, const expression *value, int64_t *number)
{
    if (!constant_integer(c, value, row->spelling, number))
        return false;
    if (*number < row->least || *number > row->greatest) {
        report(c->unit, DIAG_LAYOUT_VALUE, value->location, "%s must be from %d to %d, not %lld",
               row->spelling, row->least, row->greatest, (long long)*number);
        return false;
    }
    if ((row->slot == LAYOUT_ALIGN || row->slot == LAYOUT_REFERENCE_ALIGN) &&
        (*number & (*number - 1)) != 0) {
        report(c->unit, DIAG_LAYOUT_VALUE, value->location, "%s must be a power of two",
               row->spelling);
        return false;
    }
    return true;
}

void apply_layout(checker *c, qualifiers *given, const token *name, const expression *value)
{
    const layout_row *row = find_row(c, name);
    if (row == NULL || !require_stage(c->unit, row->stages, name->location, row->spelling))
        return;
    if (c->unit->is_strict || !is_version_gate(row->gate))
        require_for_name(c->unit, row->gate, name->location, row->spelling);
    if (row->is_number != (value != NULL)) {
        report(c->unit, DIAG_LAYOUT_VALUE, name->location, "%s %s", row->spelling,
               row->is_number ? "needs a value" : "takes no value");
        return;
    }
    int64_t number = row->least;
    if (value != NULL && !read_number(c, row, value, &number))
        number = row->least;

    if (has_layout(given, row->slot)) {
        bool must_agree = row->slot == LAYOUT_FORMAT || row->slot == LAYOUT_PRIMITIVE;
        if (must_agree && c->unit->is_strict && given->layout[row->slot] != number)
            report(c->unit, DIAG_LAYOUT_CONFLICT, name->location, "%s contradicts %s",
                   row->spelling, layout_spelling(c, row->slot, given->layout[row->slot]));
        else if (row->is_number || must_agree)
            require_if_strict(c->unit, GATE_REPEATED_LAYOUT_NAMES, name->location,
                              "repeating a layout qualifier");
    }
    set_layout(given, row->slot, (uint32_t)number);
}

const char *layout_spelling(const checker *c, layout_slot slot, uint32_t value)
{
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].slot == slot && in_stage(c->unit, rows[i].stages) &&
            (rows[i].is_number || (uint32_t)rows[i].least == value))
            return rows[i].spelling;
    return "layout";
}

void check_layout_places(checker *c, qualifiers *given, uint32_t places, const char *what)
{
    for (uint64_t rest = given->slots; rest != 0; rest &= rest - 1) {
        layout_slot slot = (layout_slot)__builtin_ctzll(rest);
        if (slot_places[slot] & places)
            continue;
        report(c->unit, DIAG_LAYOUT_PLACE, given->location, "layout(%s) does not apply to %s",
               layout_spelling(c, slot, given->layout[slot]), what);
        given->slots &= ~(UINT64_C(1) << slot);
    }
}
