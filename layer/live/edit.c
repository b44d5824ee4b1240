/* Translates a program with the overrides that suit it, and falls back where one does not. */
#include "edit.h"

#include "fit.h"

typedef struct attempt {
    described_program edited;
    described_program before;
    const program_stage *given; /* as the caller passed them */
    stage_choice *choices;
} attempt;

/* ---- Paint and skip ------------------------------------------------------------------------- */

/* Writes the colour to each output that the original has, with that output's kind of number. */
static const char *paint_text(pool *scratch, const spirv_interface *original, uint32_t color)
{
    static const struct {
        char type[8];
        char scale[12];
    } kinds[] = {[NUMBER_FLOAT] = {"vec4", " / 255.0"}, {"ivec4", ""}, {"uvec4", ""}};
    const char *outputs = "";
    const char *body = "";
    for (uint32_t location = 0; location < INTERFACE_LOCATIONS && outputs && body; location++) {
        uint8_t kind = NUMBER_NONE;
        for (size_t i = 0; i < 4 && !kind; i++)
            kind = original->outputs.slots[location][i].kind;
        if (!kind)
            continue;
        outputs = pool_printf(scratch, "%slayout(location = %u) out %s paint%u;\n", outputs,
                              location, kinds[kind].type, location);
        body = pool_printf(scratch, "%spaint%u = %s(%u, %u, %u, 255)%s;\n", body, location,
                           kinds[kind].type, color >> 16, color >> 8 & 0xff, color & 0xff,
                           kinds[kind].scale);
    }
    if (!outputs || !body)
        return NULL;
    bool dual = original->second_source;
    return pool_printf(scratch, "#version 450\n%s%svoid main() {\n%s%s}\n", outputs,
                       dual ? "layout(location = 0, index = 1) out vec4 second;\n" : "", body,
                       dual ? "second = vec4(1.0);\n" : "");
}

/* The stage's flags may ask for whole subgroups, which the original's size is known to give. */
static const char *idle_text(pool *scratch, const spirv_interface *original)
{
    static const uint32_t single[] = {1, 1, 1};
    const uint32_t *size =
        original && original->needs->workgroup_size[0] ? original->needs->workgroup_size : single;
    return pool_printf(scratch,
                       "#version 450\nlayout(local_size_x = %u, local_size_y = %u, local_size_z = "
                       "%u) in;\nvoid main() {}\n",
                       size[0], size[1], size[2]);
}

static VkResult generate_source(program *whole, program_stage *stage, const override *chosen,
                                const spirv_interface *original)
{
    bool paints = chosen->form == OVERRIDE_PAINT;
    const char *text;
    if (stage->stage == SCL_STAGE_FRAGMENT && !paints) {
        text = "#version 450\nvoid main() { discard; }\n";
    } else if (stage->stage == SCL_STAGE_COMPUTE && !paints) {
        text = idle_text(whole->scratch, original);
    } else if (stage->stage == SCL_STAGE_FRAGMENT && original) {
        text = paint_text(whole->scratch, original, chosen->color);
    } else {
        report_fault(&whole->to, SCL_SEVERITY_ERROR, DIAG_OVERRIDE_INVALID, chosen->path,
                     "only a %s can be %s, and this is a %s shader",
                     paints ? "sound fragment shader" : "fragment or compute shader",
                     paints ? "painted" : "skipped", scl_stage_name(stage->stage));
        return VK_ERROR_INVALID_SHADER_NV;
    }
    shader *source = text ? shader_create(whole->scratch, text, strlen(text)) : NULL;
    if (!source)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    source->name = chosen->path;
    stage->source = source;
    return VK_SUCCESS;
}

/* ---- One attempt ---------------------------------------------------------------------------- */

static bool describe(const described_program *target)
{
    const program *whole = target->whole;
    for (uint32_t i = 0; i < whole->stage_count; i++) {
        const program_stage *stage = &whole->stages[i];
        bool is_own = stage->source && stage->source->language == SCL_LANGUAGE_SPIRV;
        target->interfaces[i] = NULL;
        if (!is_own && !stage->spirv)
            continue;
        target->interfaces[i] = spirv_read_interface(
            whole->scratch, is_own ? stage->source->code : stage->spirv,
            is_own ? stage->source->size : stage->spirv_size, stage->stage, stage->entry);
        if (!target->interfaces[i])
            return false;
    }
    return true;
}

static VkResult take_spirv(program *whole, program_stage *stage)
{
    const shader *source = stage->source;
    const spirv_interface *found = spirv_read_interface(whole->scratch, source->code, source->size,
                                                        stage->stage, stage->entry);
    if (!found)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    if (!found->entry) {
        report_fault(&whole->to, SCL_SEVERITY_ERROR, DIAG_WRONG_STAGE, source->name,
                     "it has no entry point for the %s stage", scl_stage_name(stage->stage));
        return VK_ERROR_INVALID_SHADER_NV;
    }
    uint32_t minor = ((const uint32_t *)source->code)[1] >> 8 & 0xff;
    if (minor > whole->device->spirv_minor) {
        report_fault(&whole->to, SCL_SEVERITY_ERROR, DIAG_OVERRIDE_INVALID, source->name,
                     "it is SPIR-V 1.%u, but the program's version of Vulkan takes at most 1.%u",
                     minor, whole->device->spirv_minor);
        return VK_ERROR_INVALID_SHADER_NV;
    }
    stage->entry = found->entry;
    stage->needs = found->needs;
    stage->spirv = source->code;
    stage->spirv_size = source->size;
    return VK_SUCCESS;
}

/* A stage that is not overridden stays as it was linked with the originals. */
static VkResult keep_original(program *whole, program_stage *stage, const program_stage *before)
{
    if (!before->spirv || !before->needs)
        return VK_SUCCESS;
    shader_needs *needs =
        pool_copy(whole->scratch, before->needs, needs_size(before->needs->resource_count));
    if (!needs)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    needs->needs_link = false;
    stage->needs = needs;
    stage->entry = before->entry;
    stage->spirv = before->spirv;
    stage->spirv_size = before->spirv_size;
    return VK_SUCCESS;
}

static VkResult set_up_stage(const attempt *work, uint32_t index)
{
    program *whole = work->edited.whole;
    program_stage *stage = &whole->stages[index];
    const program_stage *before = &work->before.whole->stages[index];
    const override *chosen = work->choices[index].chosen;
    *stage = work->given[index];
    if (!chosen)
        return keep_original(whole, stage, before);
    stage->needs = NULL;
    stage->warned = false;
    if (chosen->form == OVERRIDE_BROKEN)
        return VK_ERROR_INVALID_SHADER_NV;
    if (chosen->form != OVERRIDE_CODE)
        return generate_source(whole, stage, chosen, work->before.interfaces[index]);
    stage->source = chosen->code;
    if (before->result)
        stage->added_flags = scl_result_carried_flags(before->result);
    return chosen->code->language == SCL_LANGUAGE_SPIRV ? take_spirv(whole, stage) : VK_SUCCESS;
}

static VkResult try_choices(const attempt *work)
{
    program *whole = work->edited.whole;
    for (uint32_t i = 0; i < whole->stage_count; i++) {
        VkResult result = set_up_stage(work, i);
        whole->blamed = &whole->stages[i];
        if (result != VK_SUCCESS)
            return result;
    }
    VkResult result = program_translate(whole);
    if (result != VK_SUCCESS)
        return result;
    if (!describe(&work->edited))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    return edit_fits(&work->edited, &work->before) ? VK_SUCCESS : VK_ERROR_INVALID_SHADER_NV;
}

/* ---- Choosing ------------------------------------------------------------------------------- */

/* NULL if every stage has its original. */
static stage_choice *newest_choice(stage_choice *choices, uint32_t count)
{
    stage_choice *newest = NULL;
    for (stage_choice *each = choices; each < choices + count; each++)
        if (each->chosen && (!newest || each->chosen->serial > newest->chosen->serial))
            newest = each;
    return newest;
}

/* Returns VK_ERROR_INVALID_SHADER_NV when no override is left. */
static VkResult choose(const attempt *work)
{
    program *whole = work->edited.whole;
    for (stage_choice *newest; (newest = newest_choice(work->choices, whole->stage_count));) {
        /* Many pipelines share a shader, and one save should be complained about once. */
        whole->to.once =
            hash_bytes(&newest->chosen->serial, sizeof(uint64_t), (uintptr_t)whole->device);
        VkResult result = try_choices(work);
        if (result != VK_ERROR_INVALID_SHADER_NV)
            return result;
        program_release(whole);
        stage_choice *faulty =
            whole->blamed ? &work->choices[whole->blamed - whole->stages] : newest;
        if (!faulty->chosen)
            faulty = newest;
        faulty->chosen = faulty->chosen == faulty->fallback ? NULL : faulty->fallback;
    }
    return VK_ERROR_INVALID_SHADER_NV;
}

/* The originals tell their flags, their outputs, and what their neighbours may count on. */
static VkResult translate_originals(const described_program *before)
{
    program *whole = before->whole;
    whole->to.listeners = NULL;
    whole->context.layout = NULL;
    for (uint32_t i = 0; i < whole->stage_count; i++)
        whole->stages[i].needs = NULL;
    return program_translate(whole) == VK_ERROR_OUT_OF_HOST_MEMORY || !describe(before)
               ? VK_ERROR_OUT_OF_HOST_MEMORY
               : VK_SUCCESS;
}

static void keep_outcome(const attempt *work)
{
    program *whole = work->edited.whole;
    for (uint32_t i = 0; i < whole->stage_count; i++) {
        program_stage *stage = &whole->stages[i];
        program_stage *before = &work->before.whole->stages[i];
        if (work->choices[i].chosen) {
            overrides_mark_good(whole->device, stage->original, work->choices[i].chosen);
        } else if (!stage->result && stage->spirv) {
            stage->result = before->result;
            before->result = NULL;
        }
    }
}

VkResult edit_translate(program *whole, stage_choice *choices)
{
    uint32_t count = whole->stage_count;
    whole->trial = true;
    for (uint32_t i = 0; i < count; i++)
        choices[i].chosen = whole->originals_only ? NULL : choices[i].wanted;
    if (!newest_choice(choices, count))
        return program_translate(whole);

    program before = *whole;
    size_t size = count * sizeof *whole->stages;
    before.stages = pool_copy(whole->scratch, whole->stages, size);
    attempt work = {
        .edited = {whole, POOL_NEW(whole->scratch, const spirv_interface *, count)},
        .before = {&before, POOL_NEW(whole->scratch, const spirv_interface *, count)},
        .given = pool_copy(whole->scratch, whole->stages, size),
        .choices = choices,
    };
    if (!before.stages || !work.edited.interfaces || !work.before.interfaces || !work.given)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    reporter to = whole->to;
    VkResult result = translate_originals(&work.before);
    if (result == VK_SUCCESS)
        result = choose(&work);
    if (result == VK_SUCCESS)
        keep_outcome(&work);
    program_release(&before);
    whole->to = to;
    if (result != VK_ERROR_INVALID_SHADER_NV)
        return result;
    memcpy(whole->stages, work.given, size);
    return program_translate(whole);
}
