/* The values that a caller gives to GLSL's gl_Max constants. */
#include "limits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPACE " \t\r\n"

static const struct {
    char name[44];
    int usual; /* 0 unless it is a component */
} rows[GLSL_LIMIT_COUNT] = {
#define LIMIT(name, usual) {#name, usual},
#include "limits.def"
#undef LIMIT
};

const char *limits_read(glsl_limits *limits, const char *text, bool skips_unknown)
{
    for (text += strspn(text, SPACE); *text; text += strspn(text, SPACE)) {
        size_t length = strcspn(text, SPACE);
        size_t row = 0;
        while (row < GLSL_LIMIT_COUNT &&
               (strlen(rows[row].name) != length || strncmp(rows[row].name, text, length) != 0))
            row++;
        char *end = NULL;
        long long value = strtoll(text + length, &end, 10);
        if ((row == GLSL_LIMIT_COUNT && !skips_unknown) || end == text + length ||
            !strchr(SPACE, *end) || value < INT32_MIN || value > INT32_MAX)
            return text;
        if (row < GLSL_LIMIT_COUNT) {
            limits->given[row] = true;
            limits->values[row] = (int)value;
        }
        text = end;
    }
    return NULL;
}

static int value_of(const glsl_limits *limits, size_t row)
{
    return limits->given[row] ? limits->values[row] : rows[row].usual;
}

bool limits_define(const glsl_limits *limits, scl_options *options)
{
    for (size_t row = 0; row < GLSL_LIMIT_COUNT; row += rows[row].usual ? 3 : 1) {
        const char *name = rows[row].name;
        char flag[128] = "";
        if (!rows[row].usual && limits->given[row]) {
            snprintf(flag, sizeof flag, "-Dgl_%s=(%d)", name, limits->values[row]);
        } else if (rows[row].usual &&
                   (limits->given[row] || limits->given[row + 1] || limits->given[row + 2])) {
            const char *axis = strchr(name, 'X');
            snprintf(flag, sizeof flag, "-Dgl_%.*s%s=ivec3(%d,%d,%d)", (int)(axis - name), name,
                     axis + 1 + (axis[1] == '_'), value_of(limits, row), value_of(limits, row + 1),
                     value_of(limits, row + 2));
        }
        if (*flag && scl_options_parse(options, flag))
            return false;
    }
    return true;
}
