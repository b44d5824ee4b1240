/* Writing a whole module: its head, and its sections in SPIR-V's order. */
#include "base/limits.h"
#include "base/stage.h"
#include "spirv/spirv.h"
#include "spirv/writer.h"

enum {
    HEADER_WORDS = 5
};

static const struct {
    uint16_t number;
    uint8_t operand_count;
    uint8_t needs;
} mode_rows[] = {
#define MODE(name, spirv, operands, feature) {SpvExecutionMode##spirv, operands, FEATURE_##feature},
#include "ir/modes.def"
#undef MODE
};

static void write_body(writer *w, ir_module *module, uint32_t version)
{
    arena *memory = module->memory;
    *w = (writer){
        .module = module,
        .memory = memory,
        .version = version,
        .debug_info = module->ctx->options.debug_info,
        .special_cases = CASE_NEEDS | (module->vulkan_memory_model ? CASE_TRANSFER : 0),
        .next_id = 1,
        .array_starts = ARENA_ARRAY(memory, array_start, module->variables.count),
    };
    /* One array, since clearing four small ones takes longer. */
    size_t set_count = SET_COUNT + module->raw.instruction_sets.strings.count;
    w->value_ids = ARENA_ARRAY(memory, spirv_id,
                               module->instructions.count + module->types.count + set_count +
                                   module->block_count + 1);
    w->type_ids = w->value_ids + module->instructions.count;
    w->set_ids = w->type_ids + module->types.count;
    w->block_ids = w->set_ids + set_count;
    VECTOR_START(memory, &w->names, 128);
    VECTOR_START(memory, &w->decorations, 256);
    VECTOR_START(memory, &w->globals, 512);
    VECTOR_RESERVE(memory, &w->code,
                   module->instructions.count * 5 / 2 + module->operands.count + 512);
    spirv_write_sources(w);
    spirv_write_variables(w);
    if (module->ctx->options.source_debug_info) {
        spirv_begin_debug_info(w);
        spirv_describe_variables(w);
    }
    FOR_EACH(function, &module->functions) {
        if (ir_at(module, function->value)->flags & IR_LIVE)
            spirv_write_function(w, function);
    }
    spirv_write_raw_annotations(w);
    w->location = ir_at(module, module->entry_point)->location;
    FOR_EACH(setting, &module->modes) {
        need(w, mode_rows[setting->mode].needs);
    }
}

static void write_entry_point(writer *w, section *head)
{
    static const uint16_t models[STAGE_COUNT] = {
        [SCL_STAGE_VERTEX] = SpvExecutionModelVertex,
        [SCL_STAGE_TESS_CONTROL] = SpvExecutionModelTessellationControl,
        [SCL_STAGE_TESS_EVALUATION] = SpvExecutionModelTessellationEvaluation,
        [SCL_STAGE_GEOMETRY] = SpvExecutionModelGeometry,
        [SCL_STAGE_FRAGMENT] = SpvExecutionModelFragment,
        [SCL_STAGE_COMPUTE] = SpvExecutionModelGLCompute,
        [SCL_STAGE_TASK] = SpvExecutionModelTaskEXT,
        [SCL_STAGE_MESH] = SpvExecutionModelMeshEXT,
        [SCL_STAGE_RAY_GENERATION] = SpvExecutionModelRayGenerationKHR,
        [SCL_STAGE_ANY_HIT] = SpvExecutionModelAnyHitKHR,
        [SCL_STAGE_CLOSEST_HIT] = SpvExecutionModelClosestHitKHR,
        [SCL_STAGE_MISS] = SpvExecutionModelMissKHR,
        [SCL_STAGE_INTERSECTION] = SpvExecutionModelIntersectionKHR,
        [SCL_STAGE_CALLABLE] = SpvExecutionModelCallableKHR,
    };
    const ir_module *module = w->module;
    spirv_id entry = w->value_ids[module->entry_point];
    uint32_t start = head->count;
    spirv_put_with_text(w, head, SpvOpEntryPoint, WORDS(models[module->stage], entry), "main", 4);
    FOR_EACH(each, &module->variables) {
        ir_storage storage = (*each)->storage;
        bool is_varying = storage == IR_STORAGE_INPUT || storage == IR_STORAGE_OUTPUT;
        bool is_used = ((*each)->flags & (IR_VARIABLE_USED | IR_VARIABLE_HEAP)) == IR_VARIABLE_USED;
        if (is_varying ? ir_is_kept(*each) : w->version >= 14 && is_used)
            spirv_extend_instruction(w, head, start, w->value_ids[(*each)->value]);
    }
    for (size_t i = 0; i < COUNT_OF(w->heaps); i++)
        if (w->heaps[i])
            spirv_extend_instruction(w, head, start, w->heaps[i]);

    if (module->stage == SCL_STAGE_FRAGMENT)
        PUT(w, head, SpvOpExecutionMode, entry, SpvExecutionModeOriginUpperLeft);
    FOR_EACH(setting, &module->modes) {
        uint32_t words[] = {entry, mode_rows[setting->mode].number, setting->operands[0],
                            setting->operands[1], setting->operands[2]};
        spirv_put_words(w, head, SpvOpExecutionMode, words,
                        2U + mode_rows[setting->mode].operand_count);
    }
    VECTOR_RESERVE(w->memory, head, w->modes.count);
    for (uint32_t i = 0; i < w->modes.count; i++)
        head->items[head->count++] = w->modes.items[i];
}

static void write_head(writer *w, section *head)
{
    static const char set_names[SET_COUNT][36] = {
        [SET_GLSL] = "GLSL.std.450",
        [SET_PRINTF] = "NonSemantic.DebugPrintf",
        [SET_DEBUG] = "NonSemantic.Shader.DebugInfo.100",
    };
    VECTOR_START(w->memory, head, 64);
    spirv_write_capabilities(w, head);
    const string_table *raw_sets = &w->module->raw.instruction_sets;
    for (size_t set = 0; set < SET_COUNT + raw_sets->strings.count; set++) {
        const char *name =
            set < SET_COUNT ? set_names[set] : raw_sets->strings.items[set - SET_COUNT];
        if (w->set_ids[set])
            spirv_put_with_text(w, head, SpvOpExtInstImport, &w->set_ids[set], 1, name,
                                strnlen(name, LIMIT_NAME_BYTES));
    }
    PUT(w, head, SpvOpMemoryModel,
        feature_set_has(&w->needed, FEATURE_BUFFER_ADDRESS)
            ? SpvAddressingModelPhysicalStorageBuffer64
            : SpvAddressingModelLogical,
        feature_set_has(&w->needed, FEATURE_MEMORY_MODEL) ? SpvMemoryModelVulkan
                                                          : SpvMemoryModelGLSL450);
    write_entry_point(w, head);
}

/* The others go in front of the code, which is by far the largest, in its own memory. */
static const uint32_t *join_sections(writer *w, const section *head, size_t *word_count)
{
    const section *sections[] = {head, &w->strings, &w->names, &w->decorations, &w->globals};
    uint32_t before = HEADER_WORDS;
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        before += sections[i]->count;
    VECTOR_RESERVE(w->memory, &w->code, before);
    uint32_t *words = w->code.items;
    memmove(words + before, words, w->code.count * sizeof *words);
    *word_count = before + w->code.count;

    uint32_t header[HEADER_WORDS] = {SpvMagicNumber, 0x10000 | (w->version - 10) << 8, 0,
                                     w->next_id};
    uint32_t *out = (uint32_t *)memcpy(words, header, sizeof header) + HEADER_WORDS;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (sections[i]->count)
            memcpy(out, sections[i]->items, sections[i]->count * sizeof *out);
        out += sections[i]->count;
    }
    return words;
}

const uint32_t *spirv_write(ir_module *module, size_t *word_count)
{
    uint32_t target = module->ctx->options.spirv_version;
    writer w;
    write_body(&w, module, target ? target : module->stage >= SCL_STAGE_TASK ? 14 : 10);
    uint32_t least = spirv_finish_needs(&w);
    /* The version decides how some things are spelled, and is known only now. */
    if (!target && least > w.version) {
        VECTOR_RELEASE(w.memory, &w.code);
        write_body(&w, module, least);
        spirv_finish_needs(&w);
    }
    spirv_report_unmet_needs(&w);
    section head = {0};
    write_head(&w, &head);
    return join_sections(&w, &head, word_count);
}
