/* Writing names, decorations and debug information. */
#include "base/limits.h"
#include "spirv/writer.h"

size_t spirv_cut_text(const char *text, size_t length, size_t most)
{
    if (length <= most)
        return length;
    for (uint32_t steps = 0; steps < 3 && (text[most] & 0xc0) == 0x80; steps++)
        most--;
    return most;
}

void spirv_write_name(writer *w, spirv_id id, uint32_t member, const char *name)
{
    if (!name)
        return;
    uint32_t operands[] = {id, member};
    bool is_whole = member == WHOLE_OBJECT;
    spirv_put_with_text(w, &w->names, is_whole ? SpvOpName : SpvOpMemberName, operands,
                        is_whole ? 1 : 2, name,
                        spirv_cut_text(name, strlen(name), LIMIT_NAME_BYTES));
}

void spirv_write_decorations(writer *w, spirv_id id, uint32_t member,
                             const ir_decorations *decorations, ir_storage storage)
{
    static const struct {
        uint16_t number;
        uint16_t needs;
    } rows[] = {
#define DECORATION(name, spirv, feature) {SpvDecoration##spirv, FEATURE_##feature},
#include "ir/decorations.def"
#undef DECORATION
    };
    static const uint16_t builtins[] = {
#define BUILTIN(name, spirv, feature) SpvBuiltIn##spirv,
#include "ir/builtins.def"
#undef BUILTIN
    };
    uint32_t present = decorations->present;
    if (w->module->vulkan_memory_model)
        present &= ~(1U << IR_COHERENT | 1U << IR_VOLATILE);
    for (; present; present &= present - 1) {
        ir_decoration which = (ir_decoration)__builtin_ctz(present);
        bool is_member = member != WHOLE_OBJECT;
        bool has_value = which < IR_VALUED_DECORATION_COUNT;
        uint32_t *words = spirv_begin_instruction(w, &w->decorations,
                                                  is_member ? SpvOpMemberDecorate : SpvOpDecorate,
                                                  2U + is_member + has_value);
        *words++ = id;
        if (is_member)
            *words++ = member;
        *words++ = rows[which].number;
        if (has_value)
            *words = decorations->values[which];
        if (which == IR_BUILTIN) {
            *words = builtins[*words];
            spirv_need_for_builtin(w, decorations->values[which], storage);
        }
        need(w, rows[which].needs);
    }
}

void spirv_write_flags(writer *w, spirv_id id, uint32_t flags)
{
    if (flags & IR_PRECISE)
        PUT(w, &w->decorations, SpvOpDecorate, id, SpvDecorationNoContraction);
    if (flags & IR_RELAXED)
        PUT(w, &w->decorations, SpvOpDecorate, id, SpvDecorationRelaxedPrecision);
    if (flags & IR_NON_UNIFORM) {
        PUT(w, &w->decorations, SpvOpDecorate, id, SpvDecorationNonUniform);
        need(w, FEATURE_NON_UNIFORM);
    }
}

static void write_raw_annotation(writer *w, const ir_raw_annotation *raw, spirv_id target)
{
    static const uint16_t opcodes[][3] = {
        [IR_RAW_LITERALS] = {SpvOpExecutionMode, SpvOpDecorate, SpvOpMemberDecorate},
        [IR_RAW_VALUES] = {SpvOpExecutionModeId, SpvOpDecorateId},
        [IR_RAW_STRINGS] = {0, SpvOpDecorateString, SpvOpMemberDecorateString},
    };
    section words = {0};
    VECTOR_PUSH(w->memory, &words, target);
    if (raw->structure)
        VECTOR_PUSH(w->memory, &words, raw->member);
    for (uint32_t i = 0; i < raw->operand_count; i++) {
        if (ir_op_of(w->module, raw->operands[i]) != IR_STRING) {
            VECTOR_PUSH(w->memory, &words, value_id(w, raw->operands[i]));
            continue;
        }
        const char *text = w->module->strings.items[ir_operands(w->module, raw->operands[i])[0]];
        size_t length = spirv_cut_text(text, strlen(text), LIMIT_NAME_BYTES);
        for (size_t at = 0; at <= length; at += sizeof(uint32_t)) {
            uint32_t word = 0;
            memcpy(&word, text + at, length - at < sizeof word ? length - at : sizeof word);
            VECTOR_PUSH(w->memory, &words, word);
        }
    }
    size_t form = raw->structure ? 2 : raw->target != IR_NONE;
    spirv_put_words(w, form ? &w->decorations : &w->modes, opcodes[raw->kind][form], words.items,
                    words.count);
}

void spirv_write_raw_annotations(writer *w)
{
    FOR_EACH(raw, &w->module->raw.annotations) {
        spirv_id target = raw->structure
                              ? w->type_ids[raw->structure]
                              : w->value_ids[raw->target ? raw->target : w->module->entry_point];
        if (target)
            write_raw_annotation(w, raw, target);
    }
}

static bool is_address(const ir_module *module, ir_type type)
{
    const ir_type_info *info = ir_info(module, ir_without_arrays(module, type));
    return info->kind == IR_KIND_POINTER && info->storage == IR_STORAGE_PHYSICAL;
}

void spirv_write_aliasing(writer *w, spirv_id id, ir_type type)
{
    const ir_type_info *info = ir_info(w->module, type);
    if (!feature_set_has(&w->needed, FEATURE_BUFFER_ADDRESS))
        return;
    if (is_address(w->module, type))
        PUT(w, &w->decorations, SpvOpDecorate, id, SpvDecorationAliased);
    else if (info->kind == IR_KIND_POINTER && is_address(w->module, info->element))
        PUT(w, &w->decorations, SpvOpDecorate, id, SpvDecorationAliasedPointer);
}

spirv_id spirv_file_id(writer *w, const char *name)
{
    uint32_t number = string_table_intern(w->memory, &w->files, name);
    if (number == w->file_ids.count) {
        spirv_id id = new_id(w);
        VECTOR_PUSH(w->memory, &w->file_ids, id);
        spirv_put_with_text(w, &w->strings, SpvOpString, &id, 1, name,
                            spirv_cut_text(name, strlen(name), UINT16_MAX));
    }
    return w->file_ids.items[number];
}

static SpvSourceLanguage source_language(const ir_module *module)
{
    return !module->glsl_version ? SpvSourceLanguageUnknown
           : module->is_es       ? SpvSourceLanguageESSL
                                 : SpvSourceLanguageGLSL;
}

static void write_source(writer *w, const source_text *source)
{
    const ir_module *module = w->module;
    uint32_t operands[] = {source_language(module), module->glsl_version,
                           spirv_file_id(w, source->name)};
    /* A NUL, which a comment may hold, would end the string. */
    char *text = arena_string(w->memory, source->text, source->size);
    for (size_t at = strlen(text); at < source->size; at += strlen(text + at))
        text[at] = ' ';
    size_t at = 0;
    do {
        size_t length = spirv_cut_text(text + at, source->size - at, SOURCE_PIECE_BYTES);
        spirv_put_with_text(w, &w->strings, at ? SpvOpSourceContinued : SpvOpSource, operands,
                            at ? 0 : 3, text + at, length);
        at += length;
    } while (at < source->size);
}

void spirv_write_sources(writer *w)
{
    const ir_module *module = w->module;
    if (w->debug_info) {
        FOR_EACH(source, &module->ctx->sources)
            write_source(w, source);
    } else if (module->glsl_version >= (module->is_es ? 310U : 140U)) {
        /* SPIRV-Cross writes the version that it finds here, and older ones cannot spell Vulkan. */
        PUT(w, &w->strings, SpvOpSource, source_language(module), module->glsl_version);
    }
}

void spirv_write_line(writer *w, source_location location)
{
    if (!location || !w->module->ctx->locate)
        return;
    source_place place = context_locate(w->module->ctx, location);
    if (place.line == w->line.line && place.name == w->line.name)
        return;
    w->line = place;
    spirv_id file = spirv_file_id(w, place.name);
    PUT(w, &w->code, SpvOpLine, file, place.line, place.column);
}
