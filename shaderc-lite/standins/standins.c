/* What the command lines of glslc and glslang share. */
#include "standins.h"

#include "limits.h"

#include <stdlib.h>
#include <string.h>

void define_macro(reader *r, UNUSED const flag *row, const char *definition)
{
    READER_PASS(r, "-D", strchr(definition, '=') ? definition : reader_print(r, "%s=", definition));
}

void force_version(reader *r, const flag *row, const char *version)
{
    prelude *top = &r->line->prelude;
    if (!prelude_read_version(version, &top->version, &top->profile))
        reader_fail(r, "%s takes a version such as 450 or 310es, not '%.200s'", row->about.spelling,
                    version);
}

void force_stage(reader *r, UNUSED const flag *row, const char *name)
{
    r->stage = stage_named(name, strlen(name));
    if (r->stage == SCL_STAGE_UNKNOWN)
        reader_fail(r, "'%.200s' is no stage; use vert, frag, comp and so on", name);
}

void read_limits(reader *r, const char *text, bool skips_unknown)
{
    if (!r->limits)
        r->limits = calloc(1, sizeof *r->limits);
    const char *rest = r->limits ? limits_read(r->limits, text, skips_unknown) : NULL;
    if (!r->limits)
        reader_fail(r, "out of memory");
    else if (rest)
        reader_fail(r, "a limit is a name and a number, such as 'MaxDrawBuffers 4', not '%.60s'",
                    rest);
}

void read_limits_file(reader *r, const char *path, bool skips_unknown)
{
    size_t size = 0;
    char *bytes = r->read_file(path, &size);
    if (bytes)
        read_limits(r, reader_print(r, "%.*s", (int)size, bytes), skips_unknown);
    else
        reader_fail(r, "the limits are missing");
    free(bytes);
}

void settle_stand_in(reader *r)
{
    static const uint8_t spirv_of_vulkan[] = {0, 3, 5, 6, 6};
    if (r->target && strncmp(r->target, "opengl", strlen("opengl")) == 0)
        reader_fail(r, "the target %.200s is not supported: " NO_OPENGL, r->target);
    if (r->target)
        READER_PASS(r, reader_print(r, "--target-env=%s", r->target));
    if (r->spirv_target)
        READER_PASS(r, reader_print(r, "--target-spv=%s", r->spirv_target));
    if (r->limits && !limits_define(r->limits, r->line->options))
        reader_fail(r, "out of memory");
    const char *version = r->spirv_target ? r->spirv_target : r->target;
    const char *dot = version && !r->line->fault ? strchr(version, '.') : NULL;
    if (dot)
        r->line->assembly_minor =
            r->spirv_target ? (uint32_t)(dot[1] - '0') : spirv_of_vulkan[dot[1] - '0'];
}

const char *extension_of(const char *path)
{
    const char *dot = strrchr(basename(path), '.');
    return dot ? dot + 1 : "";
}
