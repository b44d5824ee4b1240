/* Wording that many diagnostics share, and "did you mean". */
#include "glsl/unit.h"

enum {
    LONGEST_COMPARED = 48,
    MOST_COMPARED_NAMES = 30000, /* in one compile; later faults go without a suggestion */
};

bool report(glsl_unit *unit, diagnostic_id id, source_location location, const char *format, ...)
{
    if (is_lost(unit))
        return false;
    va_list arguments;
    va_start(arguments, format);
    diag_report(unit->ctx, SCL_SEVERITY_ERROR, id, location, format, arguments);
    va_end(arguments);
    return true;
}

void report_or_warn(glsl_unit *unit, diagnostic_id id, source_location location,
                    const char *message)
{
    if (unit->is_strict)
        report(unit, id, location, "%s", message);
    else if (!is_lost(unit))
        diag_warning(unit->ctx, id, location, "%s", message);
}

void report_redeclared(glsl_unit *unit, name_id name, source_location location,
                       source_location earlier)
{
    if (report(unit, DIAG_REDECLARED, location, "'%s' is already declared", name_text(unit, name)))
        diag_note(unit->ctx, earlier, "the first declaration is here");
}

const char *a_type(glsl_unit *unit, const glsl_type *type)
{
    const char *name = type_name(unit, type);
    return arena_printf(unit->memory, "%s %s", strchr("aeioAEIO", name[0]) ? "an" : "a", name);
}

static uint32_t least(uint32_t first, uint32_t second)
{
    return first < second ? first : second;
}

/* In halves of an edit: a change of case costs one, and a swap of neighbours two as the rest do. */
static uint32_t edit_distance(const char *from, size_t from_length, const char *to,
                              size_t to_length)
{
    uint32_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (uint32_t j = 0; j <= to_length; j++)
        rows[0][j] = 2 * j;
    for (uint32_t i = 1; i <= from_length; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3];
        row[0] = 2 * i;
        for (uint32_t j = 1; j <= to_length; j++) {
            int difference = from[i - 1] ^ to[j - 1];
            uint32_t change = difference == 0 ? 0 : difference == ('a' ^ 'A') ? 1 : 2;
            row[j] = least(above[j - 1] + change, least(above[j], row[j - 1]) + 2);
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 2);
        }
    }
    return rows[from_length % 3][to_length];
}

void suggest(glsl_unit *unit, suggestion *search, const char *known)
{
    if (unit->names_compared == MOST_COMPARED_NAMES)
        return;
    unit->names_compared++;
    size_t wanted_length = strlen(search->wanted);
    size_t known_length = strlen(known);
    if (wanted_length > LONGEST_COMPARED || known_length > LONGEST_COMPARED ||
        wanted_length > known_length + 3 || known_length > wanted_length + 3)
        return;
    uint32_t distance = edit_distance(search->wanted, wanted_length, known, known_length);
    uint32_t allowed = wanted_length < 3 ? 1 : wanted_length < 7 ? 2 : 5;
    if (distance != 0 && distance <= allowed &&
        (search->best == NULL || distance < search->distance)) {
        search->best = known;
        search->distance = distance;
    }
}

const char *suggestion_text(glsl_unit *unit, const suggestion *search)
{
    return search->best == NULL ? ""
                                : arena_printf(unit->memory, "; did you mean '%s'?", search->best);
}
