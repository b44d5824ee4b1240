/* NonSemantic.Shader.DebugInfo.100: the sources, types, functions and variables, for debuggers. */
#include "base/limits.h"
#include "spirv/writer.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#define DEBUG_NAME(name) NonSemanticShaderDebugInfo100##name
#define DESCRIBE(w, to, instruction, ...) \
    describe(w, &(w)->to, DEBUG_NAME(Debug##instruction), WORDS(__VA_ARGS__))

struct debug_writer {
    map numbers;     /* its operands are all constants */
    map sources;     /* by the id of a file's name */
    map line_counts; /* by the same */
    spirv_id *types;
    spirv_id unit;
    spirv_id no_expression;
    spirv_id function;
    source_place line;
};

/* The three operands that say where something is. A column of 0 stands for the whole line. */
typedef struct debug_place {
    spirv_id source, line, column;
} debug_place;

/* C leaves the order of initialisers open, so at most one operand may be made in the call. */
static spirv_id describe(writer *w, section *to, uint32_t instruction, const spirv_id *operands,
                         uint32_t count)
{
    spirv_id id = new_id(w);
    uint32_t start = to->count;
    PUT(w, to, SpvOpExtInst, w->type_ids[IR_VOID], id, w->set_ids[SET_DEBUG], instruction);
    for (uint32_t i = 0; i < count; i++)
        spirv_extend_instruction(w, to, start, operands[i]);
    return id;
}

static spirv_id number(writer *w, uint32_t value)
{
    spirv_id *id = map_slot(w->memory, &w->source_debug->numbers, value);
    if (!*id) {
        *id = new_id(w);
        PUT(w, &w->globals, SpvOpConstant, w->type_ids[IR_U32], *id, value);
    }
    return *id;
}

static spirv_id piece_of_text(writer *w, const char *text, size_t length)
{
    spirv_id id = new_id(w);
    spirv_put_with_text(w, &w->strings, SpvOpString, &id, 1, text, strnlen(text, length));
    return id;
}

static spirv_id string(writer *w, const char *text)
{
    return piece_of_text(w, text ? text : "", LIMIT_NAME_BYTES);
}

static void describe_source(writer *w, const source_text *source)
{
    spirv_id file = spirv_file_id(w, source->name);
    uint32_t *lines = map_slot(w->memory, &w->source_debug->line_counts, file);
    *lines = 1;
    for (const char *end = source->text;
         (end = memchr(end, '\n', (size_t)(source->text + source->size - end))); end++)
        ++*lines;
    size_t at = 0;
    do {
        size_t length = spirv_cut_text(source->text + at, source->size - at, SOURCE_PIECE_BYTES);
        spirv_id text = piece_of_text(w, source->text + at, length);
        if (at == 0)
            *map_slot(w->memory, &w->source_debug->sources, file) =
                DESCRIBE(w, globals, Source, file, text);
        else
            DESCRIBE(w, globals, SourceContinued, text);
        at += length;
    } while (at < source->size);
}

/* After a #line, a number may lie past the file's text. It then names a source with no text. */
static spirv_id source_of(writer *w, const char *name, uint32_t line)
{
    spirv_id file = spirv_file_id(w, name);
    uint64_t is_past_text = line > map_get(&w->source_debug->line_counts, file);
    spirv_id *id = map_slot(w->memory, &w->source_debug->sources, is_past_text << 32 | file);
    return *id ? *id : (*id = DESCRIBE(w, globals, Source, file));
}

static debug_place place_of(writer *w, source_location location)
{
    source_place place = context_locate(w->module->ctx, location);
    debug_place made = {.source = source_of(w, place.name, place.line)};
    made.line = number(w, place.line);
    made.column = number(w, 0);
    return made;
}

void spirv_begin_debug_info(writer *w)
{
    const ir_module *module = w->module;
    debug_writer *debug = w->source_debug = ARENA_NEW(w->memory, debug_writer);
    debug->types = ARENA_ARRAY(w->memory, spirv_id, module->types.count);
    need(w, FEATURE_NON_SEMANTIC_INFO);
    w->set_ids[SET_DEBUG] = new_id(w);
    type_id(w, IR_VOID);
    type_id(w, IR_U32);
    FOR_EACH(source, &module->ctx->sources) {
        describe_source(w, source);
    }
    spirv_id source = source_of(w, module->ctx->name, 0);
    spirv_id version = number(w, 1);
    spirv_id dwarf_version = number(w, 4);
    spirv_id language =
        number(w, module->glsl_version ? SpvSourceLanguageGLSL : SpvSourceLanguageUnknown);
    debug->unit = DESCRIBE(w, globals, CompilationUnit, version, dwarf_version, source, language);
    debug->no_expression = describe(w, &w->globals, DEBUG_NAME(DebugExpression), NULL, 0);
}

static spirv_id debug_type(writer *w, ir_type type);

static spirv_id describe_scalar(writer *w, ir_type type)
{
    spirv_id name = string(w, ir_numeric_name(w->memory, type, 1));
    spirv_id size = number(w, type == IR_BOOL ? 32 : ir_bits(type));
    spirv_id encoding = number(w, type == IR_BOOL      ? DEBUG_NAME(Boolean)
                                  : ir_is_float(type)  ? DEBUG_NAME(Float)
                                  : ir_is_signed(type) ? DEBUG_NAME(Signed)
                                                       : DEBUG_NAME(Unsigned));
    return DESCRIBE(w, globals, TypeBasic, name, size, encoding, number(w, 0));
}

/* With no `structure`, it stands for a type that a debugger cannot look into. */
static spirv_id describe_composite(writer *w, const ir_struct *structure)
{
    uint32_t count = structure ? structure->member_count : 0;
    spirv_id name = string(w, structure ? structure->name : "@opaque");
    spirv_id zero = number(w, 0);
    spirv_id flags = number(w, DEBUG_NAME(FlagIsPublic));
    spirv_id tag = number(w, DEBUG_NAME(Structure));
    debug_place at = place_of(w, count ? structure->members[0].location : 0);
    const spirv_id head[] = {name, tag,  at.source, at.line, at.column, w->source_debug->unit,
                             name, zero, flags};
    spirv_id *operands = ARENA_RAW_ARRAY(w->memory, spirv_id, COUNT_OF(head) + count);
    memcpy(operands, head, sizeof head);
    for (uint32_t i = 0; i < count; i++) {
        const ir_member *member = &structure->members[i];
        spirv_id type = debug_type(w, member->type);
        at = place_of(w, member->location);
        operands[COUNT_OF(head) + i] =
            DESCRIBE(w, globals, TypeMember, string(w, member->name), type, at.source, at.line,
                     at.column, zero, zero, flags);
    }
    return describe(w, &w->globals, DEBUG_NAME(DebugTypeComposite), operands,
                    (uint32_t)COUNT_OF(head) + count);
}

static spirv_id describe_matrix(writer *w, const ir_type_info *info)
{
    spirv_id column = debug_type(w, info->element);
    spirv_id count = number(w, info->count);
    spirv_id boolean = type_id(w, IR_BOOL);
    spirv_id is_column_major = new_id(w);
    PUT(w, &w->globals, SpvOpConstantTrue, boolean, is_column_major);
    return DESCRIBE(w, globals, TypeMatrix, column, count, is_column_major);
}

static spirv_id describe_type(writer *w, ir_type type)
{
    const ir_type_info *info = ir_info(w->module, type);
    switch (info->kind) {
    case IR_KIND_VOID:
        return w->type_ids[IR_VOID];
    case IR_KIND_SCALAR:
        return describe_scalar(w, type);
    case IR_KIND_VECTOR:
    case IR_KIND_ARRAY: {
        spirv_id element = debug_type(w, info->element);
        return describe(w, &w->globals,
                        info->kind == IR_KIND_VECTOR ? DEBUG_NAME(DebugTypeVector)
                                                     : DEBUG_NAME(DebugTypeArray),
                        WORDS(element, number(w, info->count)));
    }
    case IR_KIND_MATRIX:
        return describe_matrix(w, info);
    case IR_KIND_POINTER:
        return debug_type(w, info->storage == IR_STORAGE_PHYSICAL ? IR_U64 : info->element);
    default:
        return describe_composite(w, info->kind == IR_KIND_STRUCT ? ir_struct_of(w->module, type)
                                                                  : NULL);
    }
}

static spirv_id debug_type(writer *w, ir_type type)
{
    spirv_id *types = w->source_debug->types;
    return types[type] ? types[type] : (types[type] = describe_type(w, type));
}

void spirv_describe_variables(writer *w)
{
    FOR_EACH(each, &w->module->variables) {
        const ir_variable *variable = *each;
        if (!ir_is_kept(variable) || variable->flags & IR_VARIABLE_HEAP)
            continue;
        spirv_id name = string(w, variable->name);
        spirv_id type = debug_type(w, variable->type);
        debug_place at = place_of(w, variable->location);
        DESCRIBE(w, globals, GlobalVariable, name, type, at.source, at.line, at.column,
                 w->source_debug->unit, name, w->value_ids[variable->value],
                 number(w, DEBUG_NAME(FlagIsDefinition)));
    }
}

static void describe_local(writer *w, const ir_local *local)
{
    const debug_writer *debug = w->source_debug;
    spirv_id name = string(w, local->name);
    spirv_id type = debug_type(w, ir_pointee(w->module, local->value));
    debug_place at = place_of(w, ir_at(w->module, local->value)->location);
    spirv_id described = DESCRIBE(w, globals, LocalVariable, name, type, at.source, at.line,
                                  at.column, debug->function, number(w, DEBUG_NAME(FlagIsLocal)));
    DESCRIBE(w, code, Declare, described, w->value_ids[local->value], debug->no_expression);
}

void spirv_describe_function(writer *w, const ir_function *function)
{
    const ir_module *module = w->module;
    debug_writer *debug = w->source_debug;
    spirv_id flags = number(w, DEBUG_NAME(FlagIsPublic));
    spirv_id *signature = ARENA_RAW_ARRAY(w->memory, spirv_id, function->parameter_count + 2);
    signature[0] = flags;
    /* The function's own value has its return type, and its parameters follow it. */
    for (uint32_t i = 0; i <= function->parameter_count; i++)
        signature[i + 1] = debug_type(w, ir_type_of(module, function->value + i));
    spirv_id type = describe(w, &w->globals, DEBUG_NAME(DebugTypeFunction), signature,
                             function->parameter_count + 2);
    spirv_id name = string(w, function->name);
    debug_place at = place_of(w, ir_at(module, function->value)->location);
    debug->function = DESCRIBE(w, globals, Function, name, type, at.source, at.line, at.column,
                               debug->unit, name, flags, at.line);
    if (function->value == module->entry_point) {
        spirv_id compiler = string(w, "shaderc-lite");
        DESCRIBE(w, globals, EntryPoint, debug->function, debug->unit, compiler, string(w, ""));
    }
    DESCRIBE(w, code, Scope, debug->function);
    DESCRIBE(w, code, FunctionDefinition, debug->function, w->value_ids[function->value]);
    for (ir_value local = function->first_local; local; local = ir_local_of(module, local)->next)
        if (ir_at(module, local)->flags & IR_LIVE && ir_local_of(module, local)->name)
            describe_local(w, ir_local_of(module, local));
}

void spirv_describe_place(writer *w, source_location location, bool starts_block)
{
    debug_writer *debug = w->source_debug;
    if (starts_block) {
        DESCRIBE(w, code, Scope, debug->function);
        debug->line.line = 0;
    }
    source_place place = context_locate(w->module->ctx, location);
    if (!place.line || (place.line == debug->line.line && place.name == debug->line.name))
        return;
    debug->line = place;
    spirv_id source = source_of(w, place.name, place.line);
    spirv_id line = number(w, place.line);
    spirv_id whole = number(w, 0);
    DESCRIBE(w, code, Line, source, line, line, whole, whole);
}
