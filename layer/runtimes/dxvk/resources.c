/* DXVK: which register each of a module's resources is, and its constants and modes. */
#include "parts.h"

#include <stdlib.h>

enum {
    MOST_REGISTER_DIGITS = 3,
    CLASS_BUFFER_REGISTER = 14, /* in our translation */
    MODE_FAST_MATH_DEFAULT = 6028,
};

/* Reads `prefix` and a number. Returns what follows, or NULL. */
const char *dxvk_read_numbered(const char *name, const char *prefix, uint32_t *number)
{
    size_t length = strlen(prefix);
    size_t digits = strncmp(name, prefix, length) == 0 ? strspn(name + length, "0123456789") : 0;
    if (digits == 0 || digits > MOST_REGISTER_DIGITS)
        return NULL;
    *number = (uint32_t)strtoul(name + length, NULL, 10);
    return name + length + digits;
}

static bool is_counter_suffix(const char *rest)
{
    return rest && (strcmp(rest, "_ctr") == 0 || strcmp(rest, "_meta") == 0);
}

/* An array is named after its first register. That of a whole class, which class instances index,
 * has no number. */
static bool read_registers(const char *name, uint32_t count, scl_register_range *range)
{
    static const struct {
        char prefix[3];
        char letter;
    } classes[] = {{"cb", 'b'}, {"t", 't'}, {"s", 's'}, {"u", 'u'}};
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        *range = (scl_register_range){.letter = classes[i].letter};
        const char *rest = dxvk_read_numbered(name, classes[i].prefix, &range->first);
        range->last = range->first + count - 1;
        range->is_counter = range->letter == 'u' && is_counter_suffix(rest);
        if (range->is_counter || (rest && !*rest) || strcmp(name, classes[i].prefix) == 0)
            return count > 0;
    }
    return false;
}

static bool is_sample_count(const char *name)
{
    return strcmp(name, "vRasterizer") == 0 || strcmp(name, "RasterizerSampleCount") == 0;
}

/* "s3", "s3_idx" or two in one word, "s3_s5"; "s" is the first of all sixteen. */
static bool add_pushed_samplers(draft *work, const char *name, uint32_t offset,
                                scl_fit_resource heap)
{
    enum {
        SAMPLER_SLOTS = 16
    };
    bool is_class = name[0] == 's' && (!name[1] || name[1] == '_');
    uint32_t number = 0;
    const char *rest = is_class ? NULL : dxvk_read_numbered(name, "s", &number);
    heap.path = SCL_FIT_HEAP;
    for (uint32_t i = 0; i < (is_class ? SAMPLER_SLOTS : 2) && (is_class || rest); i++) {
        heap.registers = (scl_register_range){'s', false, 0, number, number};
        heap.push_offset = offset + 2 * i;
        draft_add_resource(work, &heap);
        name = rest ? rest : "";
        rest = is_class ? NULL : dxvk_read_numbered(name, "_s", &number);
        number += is_class;
    }
    return !*name || strcmp(name, "_idx") == 0 || strcmp(name, "_sPad") == 0 ||
           strcmp(name, "sPad") == 0 || strcmp(name, "reserved") == 0;
}

static void read_push_constants(draft *work, uint32_t type, const scl_fit_resource *heap)
{
    const spirv_module *in = &work->module;
    for (uint32_t at = 0; (at = draft_next_member_name(work, type, at));) {
        const char *name = spirv_string(in, at, 3);
        uint32_t offset = draft_member_offset(work, type, spirv_operand(in, at, 2));
        uint32_t number = 0;
        if (is_sample_count(name))
            draft_add_value(work, (scl_fit_value){.name = SCL_SAMPLE_COUNT_NAME,
                                                  .source = SCL_FIT_PUSHED,
                                                  .number = offset});
        else if (strcmp(name, "maxTessFactor") == 0)
            work->fit->tessellation_limit =
                (scl_fit_value){.name = NULL, .source = SCL_FIT_PUSHED, .number = offset};
        else if (is_counter_suffix(dxvk_read_numbered(name, "u", &number)))
            draft_add_resource(work,
                               &(scl_fit_resource){.registers = {'u', true, 0, number, number},
                                                   .path = SCL_FIT_ADDRESS,
                                                   .kind = SCL_RESOURCE_STORAGE_BUFFER,
                                                   .push_offset = offset});
        else if (!heap || !add_pushed_samplers(work, name, offset, *heap))
            draft_refuse(work, "its push constants hold '%.60s', which is not understood", name);
    }
}

/* Each slot has two words: the instance's registers, packed, and its function table. */
static void add_class_instances(draft *work, scl_fit_resource buffer)
{
    static const scl_fit_field fields[SCL_FIT_CLASS_WORDS] = {
        {0, 4}, {16, 16}, {8, 8}, {4, 4}, {32, 32}};
    buffer.registers =
        (scl_register_range){'b', false, 0, CLASS_BUFFER_REGISTER, CLASS_BUFFER_REGISTER};
    draft_add_resource(work, &buffer);
    work->fit->class_stride = 8;
    memcpy(work->fit->class_fields, fields, sizeof fields);
}

static bool reports_residency(const spirv_module *in, uint32_t id)
{
    for (uint32_t at = 0; (at = spirv_next(in, at));) {
        SpvOp opcode = spirv_opcode(in, at);
        if ((opcode == SpvOpImageSparseFetch || opcode == SpvOpImageSparseRead) &&
            trace_variable(in, spirv_operand(in, at, 3)) == id)
            return true;
    }
    return false;
}

void dxvk_read_resources(draft *work)
{
    const spirv_module *in = &work->module;
    scl_fit_resource heap = {0};
    bool has_heap = false;
    uint32_t push_constants = 0;
    for (uint32_t at = 0; !work->outcome.refusal && (at = draft_next_resource(work, at));) {
        uint32_t count = 0;
        scl_fit_resource resource = draft_describe(work, at, &count);
        const char *name = spirv_name(in, spirv_operand(in, at, 2));
        resource.reports_residency = resource.dimension == SCL_DIMENSION_BUFFER &&
                                     reports_residency(in, spirv_operand(in, at, 2));
        if (resource.kind == SCL_RESOURCE_PUSH_CONSTANTS) {
            push_constants = draft_contents(work, at);
        } else if (strcmp(name, "sampler_heap") == 0) {
            heap = resource;
            has_heap = true;
        } else if (is_sample_count(name)) {
            /* A pipeline library cannot be specialised, so it reads its constants from a buffer. */
            draft_add_value(work, (scl_fit_value){SCL_SAMPLE_COUNT_NAME, SCL_FIT_UNIFORM, 0,
                                                  resource.set, resource.binding});
        } else if (strcmp(name, "class_instances") == 0) {
            add_class_instances(work, resource);
        } else if (read_registers(name, count, &resource.registers)) {
            draft_add_resource(work, &resource);
        } else if (strcmp(name, "icb") != 0) { /* our code holds the immediate constants itself */
            draft_refuse(work, "it has a resource '%.60s' that stands for no register", name);
        }
    }
    read_push_constants(work, push_constants, has_heap ? &heap : NULL);
}

static bool is_known_mode(uint32_t mode)
{
    return mode <= SpvExecutionModeOutputTriangleStrip || mode == SpvExecutionModeLocalSizeId ||
           (mode >= SpvExecutionModeDenormPreserve && mode <= SpvExecutionModeRoundingModeRTZ) ||
           (mode >= SpvExecutionModePixelInterlockOrderedEXT &&
            mode <= SpvExecutionModeSampleInterlockUnorderedEXT) ||
           mode == SpvExecutionModeStencilRefReplacingEXT || mode == MODE_FAST_MATH_DEFAULT;
}

void dxvk_read_constants_and_modes(draft *work)
{
    const spirv_module *in = &work->module;
    for (uint32_t at = 0; (at = spirv_next_global(in, at));) {
        SpvOp opcode = spirv_opcode(in, at);
        uint32_t second = spirv_operand(in, at, 2);
        if ((opcode == SpvOpExecutionMode || opcode == SpvOpExecutionModeId) &&
            !is_known_mode(second))
            draft_refuse(work, "it has execution mode %u, which is not understood", second);
        if (opcode != SpvOpDecorate || second != SpvDecorationSpecId)
            continue;
        const char *name = spirv_name(in, spirv_operand(in, at, 1));
        if (is_sample_count(name))
            draft_add_value(work, (scl_fit_value){.name = SCL_SAMPLE_COUNT_NAME,
                                                  .source = SCL_FIT_SPECIALIZATION,
                                                  .number = spirv_operand(in, at, 3)});
        else
            draft_refuse(work, "it has a specialisation constant '%.60s' that is not understood",
                         name);
    }
}
