/* Writing types. */
#include "ir/intern.h"
#include "spirv/writer.h"

SpvStorageClass spirv_storage_class(const writer *w, ir_storage storage)
{
    return storage == IR_STORAGE_BUFFER && w->is_buffer_block ? SpvStorageClassUniform
                                                              : (SpvStorageClass)storage;
}

static spirv_id declare(writer *w, ir_type type);

static spirv_id part_id(writer *w, ir_type type)
{
    return w->type_ids[type] ? w->type_ids[type] : declare(w, type);
}

static void declare_scalar(writer *w, spirv_id id, ir_type type)
{
    if (type == IR_BOOL)
        PUT(w, &w->globals, SpvOpTypeBool, id);
    else if (type == IR_BF16)
        PUT(w, &w->globals, SpvOpTypeFloat, id, ir_bits(type), SpvFPEncodingBFloat16KHR);
    else if (ir_is_float(type))
        PUT(w, &w->globals, SpvOpTypeFloat, id, ir_bits(type));
    else
        PUT(w, &w->globals, SpvOpTypeInt, id, ir_bits(type), ir_is_signed(type));
}

static void declare_array(writer *w, spirv_id id, const ir_type_info *info)
{
    spirv_id element = part_id(w, info->element);
    if (info->length) {
        spirv_id length = value_id(w, info->length);
        PUT(w, &w->globals, SpvOpTypeArray, id, element, length);
    } else {
        PUT(w, &w->globals, SpvOpTypeRuntimeArray, id, element);
    }
    if (info->stride)
        PUT(w, &w->decorations, SpvOpDecorate, id, SpvDecorationArrayStride, info->stride);
}

static void declare_struct(writer *w, spirv_id id, ir_type type)
{
    const ir_struct *structure = ir_struct_of(w->module, type);
    for (uint32_t i = 0; i < structure->member_count; i++)
        part_id(w, structure->members[i].type);
    uint32_t *words =
        spirv_begin_instruction(w, &w->globals, SpvOpTypeStruct, 1 + structure->member_count);
    *words++ = id;
    for (uint32_t i = 0; i < structure->member_count; i++)
        words[i] = w->type_ids[structure->members[i].type];

    if (structure->is_block) {
        bool is_buffer =
            w->is_buffer_block && w->is_buffer_block[ir_info(w->module, type)->structure];
        PUT(w, &w->decorations, SpvOpDecorate, id,
            is_buffer ? SpvDecorationBufferBlock : SpvDecorationBlock);
    }
    if (w->names_structs)
        spirv_write_name(w, id, WHOLE_OBJECT, structure->name);
    for (uint32_t i = 0; i < structure->member_count; i++) {
        if (w->names_structs)
            spirv_write_name(w, id, i, structure->members[i].name);
        spirv_write_decorations(w, id, i, &structure->members[i].decorations, IR_STORAGE_OUTPUT);
    }
}

static void declare_image(writer *w, spirv_id id, const ir_type_info *info)
{
    static const uint8_t formats[] = {
#define FORMAT(name, text, spirv, feature) SpvImageFormat##spirv,
#include "ir/formats.def"
#undef FORMAT
    };
    ir_image_info image = info->image;
    spirv_id sampled = part_id(w, info->element);
    PUT(w, &w->globals, SpvOpTypeImage, id, sampled, image.dimension, image.shadow, image.arrayed,
        image.multisampled, image.storage ? 2 : 1, formats[image.format]);
}

static void declare_raw(writer *w, spirv_id id, const ir_type_info *info)
{
    const uint32_t *operands = ir_operands(w->module, info->operands);
    uint32_t count = ir_at(w->module, info->operands)->operand_count;
    spirv_id *ids = ARENA_RAW_ARRAY(w->memory, spirv_id, count);
    ids[0] = id;
    for (uint32_t i = 1; i < count; i++)
        ids[i] = value_id(w, operands[i]);
    spirv_put_words(w, &w->globals, operands[0], ids, count);
}

static void define_pointer(writer *w, spirv_id id, const ir_type_info *info)
{
    spirv_id pointee = part_id(w, info->element);
    PUT(w, &w->globals, SpvOpTypePointer, id, spirv_storage_class(w, info->storage), pointee);
}

/* A block may hold its own address, or head a long chain of blocks, so it is written later. */
static void declare_pointer(writer *w, spirv_id id, ir_type type)
{
    const ir_type_info *info = ir_info(w->module, type);
    if (info->storage == IR_STORAGE_PHYSICAL &&
        ir_kind(w->module, info->element) == IR_KIND_STRUCT && !w->type_ids[info->element]) {
        PUT(w, &w->globals, SpvOpTypeForwardPointer, id, SpvStorageClassPhysicalStorageBuffer);
        VECTOR_PUSH(w->memory, &w->pending_pointers, type);
    } else {
        define_pointer(w, id, info);
    }
}

static spirv_id declare(writer *w, ir_type type)
{
    static const uint16_t opcodes[] = {
        [IR_KIND_VOID] = SpvOpTypeVoid,
        [IR_KIND_VECTOR] = SpvOpTypeVector,
        [IR_KIND_MATRIX] = SpvOpTypeMatrix,
        [IR_KIND_SAMPLED_IMAGE] = SpvOpTypeSampledImage,
        [IR_KIND_SAMPLER] = SpvOpTypeSampler,
        [IR_KIND_ACCELERATION_STRUCTURE] = SpvOpTypeAccelerationStructureKHR,
        [IR_KIND_RAY_QUERY] = SpvOpTypeRayQueryKHR,
        [IR_KIND_HIT_OBJECT] = SpvOpTypeHitObjectEXT,
    };
    const ir_type_info *info = ir_info(w->module, type);
    spirv_id id = new_id(w);
    spirv_need_for_type(w, type);
    switch (info->kind) {
    case IR_KIND_SCALAR:
        declare_scalar(w, id, type);
        break;
    case IR_KIND_ARRAY:
        declare_array(w, id, info);
        break;
    case IR_KIND_STRUCT:
        declare_struct(w, id, type);
        break;
    case IR_KIND_POINTER:
        declare_pointer(w, id, type);
        break;
    case IR_KIND_RAW:
        declare_raw(w, id, info);
        break;
    case IR_KIND_IMAGE:
        declare_image(w, id, info);
        break;
    default: {
        uint32_t operands[] = {id, info->element ? part_id(w, info->element) : 0, info->count};
        uint32_t count = info->count ? 3 : info->element ? 2 : 1;
        spirv_put_words(w, &w->globals, opcodes[info->kind], operands, count);
    }
    }
    return w->type_ids[type] = id;
}

spirv_id spirv_write_type(writer *w, ir_type type)
{
    /* An array's length leads back here; the outermost call alone may define the pointers. */
    uint32_t outer = w->pending_pointers.count;
    spirv_id id = declare(w, type);
    bool names_structs = w->names_structs;
    w->names_structs = true;
    while (w->pending_pointers.count > outer) {
        ir_type pointer = w->pending_pointers.items[--w->pending_pointers.count];
        define_pointer(w, w->type_ids[pointer], ir_info(w->module, pointer));
    }
    w->names_structs = names_structs;
    return id;
}

spirv_id spirv_function_type_id(writer *w, const ir_function *function)
{
    /* Most shaders are only `main`, and making the map would take a small one 0.6% longer. */
    if (w->module->functions.count == 1) {
        spirv_id result = type_id(w, IR_VOID);
        spirv_id id = new_id(w);
        PUT(w, &w->globals, SpvOpTypeFunction, id, result);
        return id;
    }
    uint32_t count = function->parameter_count + 1;
    spirv_id *ids = ARENA_RAW_ARRAY(w->memory, spirv_id, count);
    uint64_t key = 0;
    for (uint32_t i = 0; i < count; i++) {
        /* The function's own value has its return type, and its parameters follow it. */
        ids[i] = type_id(w, ir_type_of(w->module, function->value + i));
        key = ir_hash_word(key, ids[i]);
    }
    for (;; key++) {
        uint32_t *start = map_slot(w->memory, &w->function_types, key);
        if (*start == 0) {
            *start = w->globals.count + 1;
            uint32_t *words = spirv_begin_instruction(w, &w->globals, SpvOpTypeFunction, count + 1);
            words[0] = new_id(w);
            memcpy(words + 1, ids, count * sizeof *ids);
        }
        const uint32_t *found = w->globals.items + *start - 1;
        if (found[0] >> SpvWordCountShift == count + 2 &&
            memcmp(found + 2, ids, count * sizeof *ids) == 0)
            return found[1];
    }
}
