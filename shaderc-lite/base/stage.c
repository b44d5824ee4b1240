/* The names of shader stages. */
#include "base/stage.h"

#include <string.h>

static const struct {
    char name[16];
    char extension[8];
} stages[STAGE_COUNT] = {
    [SCL_STAGE_VERTEX] = {"vertex", "vert"},
    [SCL_STAGE_TESS_CONTROL] = {"tesscontrol", "tesc"},
    [SCL_STAGE_TESS_EVALUATION] = {"tesseval", "tese"},
    [SCL_STAGE_GEOMETRY] = {"geometry", "geom"},
    [SCL_STAGE_FRAGMENT] = {"fragment", "frag"},
    [SCL_STAGE_COMPUTE] = {"compute", "comp"},
    [SCL_STAGE_TASK] = {"task", "task"},
    [SCL_STAGE_MESH] = {"mesh", "mesh"},
    [SCL_STAGE_RAY_GENERATION] = {"raygen", "rgen"},
    [SCL_STAGE_ANY_HIT] = {"anyhit", "rahit"},
    [SCL_STAGE_CLOSEST_HIT] = {"closest", "rchit"},
    [SCL_STAGE_MISS] = {"miss", "rmiss"},
    [SCL_STAGE_INTERSECTION] = {"intersect", "rint"},
    [SCL_STAGE_CALLABLE] = {"callable", "rcall"},
};

static bool is_stage(scl_stage stage)
{
    return stage >= 0 && (int)stage < STAGE_COUNT;
}

const char *scl_stage_name(scl_stage stage)
{
    return is_stage(stage) ? stages[stage].name : "unknown";
}

const char *scl_stage_extension(scl_stage stage)
{
    return is_stage(stage) ? stages[stage].extension : "glsl";
}

/* Case is ignored, since files that come from Windows may be named in capitals. */
static bool spells(const char *text, size_t length, const char *word)
{
    if (strlen(word) != length)
        return false;
    for (size_t i = 0; i < length; i++)
        if ((text[i] | 0x20) != word[i])
            return false;
    return true;
}

scl_stage stage_from_name(const char *name, size_t length)
{
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        if (spells(name, length, stages[stage].name) ||
            spells(name, length, stages[stage].extension))
            return (scl_stage)stage;
    return SCL_STAGE_UNKNOWN;
}

scl_stage stage_from_file_name(const char *name)
{
    size_t end = strlen(name);
    if (end > 5 && spells(name + end - 5, 5, ".glsl"))
        end -= 5;
    size_t start = end;
    while (start > 0 && name[start - 1] != '.')
        start--;
    return start ? stage_from_name(name + start, end - start) : SCL_STAGE_UNKNOWN;
}
