/* What the name of a file in the override folder means. */
#include "override_name.h"

#include "pool.h"

#include <stdlib.h>
#include <string.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"

enum {
    HASH_DIGITS = 16
};

static bool ends_with(const char *text, size_t *length, const char *ending)
{
    size_t size = strlen(ending);
    if (*length <= size || text[*length - size - 1] != '.' ||
        strncmp(text + *length - size, ending, size) != 0)
        return false;
    *length -= size + 1;
    return true;
}

/* Takes the extension off `length`. */
static bool read_extension(const char *text, size_t *length, override_name *parsed)
{
    static const struct {
        char extension[8];
        override_form form;
        bool is_assembly;
    } forms[] = {
        {"spv", OVERRIDE_CODE, false},    {"spvasm", OVERRIDE_CODE, true},
        {"dxbc", OVERRIDE_CODE, false},   {"asm", OVERRIDE_CODE, false},
        {"paint", OVERRIDE_PAINT, false}, {"skip", OVERRIDE_SKIP, false},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (ends_with(text, length, forms[i].extension)) {
            parsed->form = forms[i].form;
            parsed->is_assembly = forms[i].is_assembly;
            return true;
        }
    }
    bool is_glsl = ends_with(text, length, "glsl");
    for (scl_stage stage = SCL_STAGE_VERTEX; stage <= SCL_STAGE_CALLABLE; stage++) {
        if (ends_with(text, length, scl_stage_extension(stage))) {
            parsed->stage = stage;
            return true;
        }
    }
    return is_glsl;
}

/* The stage that starts `rest` in 3Dmigoto's way. Its mods come from a system that ignores case. */
static scl_stage migoto_stage(const char *rest)
{
    static const char starts[][4] = {"-vs", "-hs", "-ds", "-gs", "-ps", "-cs"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (strncasecmp(rest, starts[i], 3) == 0)
            return (scl_stage)i;
    return SCL_STAGE_UNKNOWN;
}

bool override_name_parse(const char *name, bool in_mod, override_name *parsed)
{
    if (strspn(name, HEX_DIGITS) != HASH_DIGITS)
        return false;
    const char *rest = name + HASH_DIGITS;
    *parsed = (override_name){.hash = strtoull(name, NULL, 16), .stage = migoto_stage(rest)};
    parsed->is_migoto = parsed->stage != SCL_STAGE_UNKNOWN && strcasecmp(rest + 3, ".txt") == 0;
    if (parsed->is_migoto)
        return in_mod;
    parsed->stage = SCL_STAGE_UNKNOWN;
    size_t length = strlen(rest);
    if (!read_extension(rest, &length, parsed))
        return false;
    if (length == 0 || rest[0] != '.')
        return length == 0 || (in_mod && rest[0] == '-');
    parsed->entry = rest + 1;
    parsed->entry_length = length - 1;
    return length > 1 && strcspn(parsed->entry, ". ") == parsed->entry_length;
}

static bool is_editors_file(const char *name)
{
    static const char endings[][8] = {"bak", "orig", "rej", "swp", "tmp", "part", "bin"};
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (ends_with(name, &length, endings[i]))
            return true;
    return name[length - 1] == '~';
}

const char *override_name_hint(const char *name, bool in_mod)
{
    size_t digits = strspn(name, HEX_DIGITS);
    if (digits < HASH_DIGITS - 2 || digits > HASH_DIGITS + 2 || is_editors_file(name))
        return NULL;
    if (digits != HASH_DIGITS)
        return "a hash has 16 digits";
    override_name parsed = {0};
    if (!in_mod && override_name_parse(name, true, &parsed))
        return "such a name works only inside a mod, in a folder of " MODS_FOLDER "/";
    const char *rest = name + digits;
    if (migoto_stage(rest) != SCL_STAGE_UNKNOWN && strcasecmp(rest + 3, "_replace.txt") == 0)
        return "it is one of 3Dmigoto's HLSL files, and only its listings are taken";
    size_t length = strlen(rest);
    if (read_extension(rest, &length, &parsed))
        return in_mod ? "a description follows the hash after a '-'"
                      : "the extension must follow the hash at once";
    return "it must end in a stage such as .frag, or in .glsl, .asm, .dxbc, .spv, .spvasm, .paint "
           "or .skip";
}

bool name_is_disabled(const char *name)
{
    return strncasecmp(name, DISABLED_PREFIX, strlen(DISABLED_PREFIX)) == 0;
}
