/* DXVK: how it names and dumps a shader, and what its modules mean in Direct3D's terms. Version 2
 * and version 3 have different compilers, but both name each variable after its register. */
#include "base/files.h"
#include "container.h"
#include "known.h"
#include "sha1.h"
#include "trace.h"
#include "wine_path.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ALL_LOCATIONS = -1,
    MOST_REGISTER_DIGITS = 3,
    CLASS_BUFFER_REGISTER = 14, /* in our translation */
    MODE_FAST_MATH_DEFAULT = 6028,
};

/* ---- Names and sources ---------------------------------------------------------------------- */

static const struct stage_prefixes {
    char version_2[5];
    char version_3[5];
} prefixes[SCL_STAGE_COMPUTE + 1] = {
    {"VS_", "vs."}, {"TCS_", "tcs."}, {"TES_", "tes."},
    {"GS_", "gs."}, {"FS_", "fs."},   {"CS_", "cs."},
};

static bool is_prefix_and_hash(const char *name, const char *prefix, size_t bytes)
{
    size_t length = strlen(prefix);
    return strncmp(name, prefix, length) == 0 && count_hex_digits(name + length) == 2 * bytes &&
           !name[length + 2 * bytes];
}

/* Direct3D 9's shaders are named like the others. In version 2 they alone lack Vulkan's memory
 * model, and in version 3 they alone have fixed-function state among their push constants. */
static bool is_direct3d_9(const spirv_module *in, bool is_version_2)
{
    static const char members[][12] = {"alphaRef", "fogColor", "cFSize", "pointSize"};
    for (uint32_t at = 0; (at = spirv_next_global(in, at));) {
        SpvOp opcode = spirv_opcode(in, at);
        if (is_version_2 && opcode == SpvOpMemoryModel)
            return spirv_operand(in, at, 2) == SpvMemoryModelGLSL450;
        for (size_t i = 0; opcode == SpvOpMemberName && i < COUNT_OF(members); i++)
            if (strncmp(spirv_string(in, at, 3), members[i], strlen(members[i])) == 0)
                return true;
        if (opcode == SpvOpName && strcmp(spirv_string(in, at, 2), "clipPlanes") == 0)
            return true;
    }
    return false;
}

bool dxvk_identify(const spirv_module *in, const char *name, runtime_origin *origin)
{
    if (origin->stage > SCL_STAGE_COMPUTE)
        return false;
    const struct stage_prefixes *prefix = &prefixes[origin->stage];
    bool is_fixed_function = strncmp(name, "FF_", 3) == 0;
    bool is_version_2 =
        is_prefix_and_hash(name + (is_fixed_function ? 3 : 0), prefix->version_2, SHA1_BYTES);
    bool is_stream_output = origin->stage == SCL_STAGE_GEOMETRY &&
                            is_prefix_and_hash(name, "xfb.", CONTAINER_CHECKSUM_BYTES);
    if (!is_version_2 && !is_stream_output &&
        !is_prefix_and_hash(name, prefix->version_3, CONTAINER_CHECKSUM_BYTES))
        return false;
    origin->has_stream_output |= is_stream_output;
    origin->has_dxbc = !is_fixed_function && !is_direct3d_9(in, is_version_2);
    origin->runtime = !origin->has_dxbc ? RUNTIME_DXVK_DIRECT3D_9
                      : is_version_2    ? RUNTIME_DXVK_2
                                        : RUNTIME_DXVK_3;
    return true;
}

static void write_name(char name[RUNTIME_NAME_BYTES], const char *prefix, const uint8_t *hash,
                       size_t size)
{
    name = stpcpy(name, prefix);
    for (size_t i = 0; i < size; i++)
        snprintf(name + 2 * i, 3, "%02x", hash[i]);
}

/* Version 2 hashes all the bytes that the game passed, and version 3 takes the checksum. */
static void name_source(char name[RUNTIME_NAME_BYTES], runtime_kind runtime, scl_stage stage,
                        const uint8_t *bytes, size_t size)
{
    uint8_t digest[SHA1_BYTES];
    if (runtime == RUNTIME_DXVK_2) {
        sha1(bytes, size, digest);
        write_name(name, prefixes[stage].version_2, digest, sizeof digest);
    } else {
        write_name(name, prefixes[stage].version_3, bytes + CONTAINER_CHECKSUM_OFFSET,
                   CONTAINER_CHECKSUM_BYTES);
    }
}

size_t runtime_source_names(const void *dxbc, size_t size,
                            char names[RUNTIME_SOURCE_NAMES][RUNTIME_NAME_BYTES])
{
    scl_stage stage = container_stage(container_open(dxbc, size));
    if (stage == SCL_STAGE_UNKNOWN)
        return 0;
    name_source(names[0], RUNTIME_DXVK_2, stage, dxbc, size);
    name_source(names[1], RUNTIME_DXVK_3, stage, dxbc, size);
    return RUNTIME_SOURCE_NAMES;
}

const void *runtime_read_source(pool *memory, const runtime_origin *origin, size_t *size)
{
    const char *folder = secure_getenv("DXVK_SHADER_DUMP_PATH");
    folder = origin->has_dxbc && folder && *folder ? path_from_wine(memory, folder) : NULL;
    const char *path = folder ? pool_printf(memory, "%s/%s.dxbc", folder, origin->name) : NULL;
    size_t file_size = 0;
    const char *bytes = path ? file_read(memory, path, &file_size) : NULL;
    if (!bytes)
        return NULL;
    /* For stream output with no geometry shader, DXVK makes one from the stage before. */
    byte_span container = container_open(bytes, file_size);
    if (container_stage(container) != origin->stage)
        return NULL;
    /* The name of a shader with stream output also hashes a declaration, which is not to be had. */
    char name[RUNTIME_NAME_BYTES];
    name_source(name, origin->runtime, origin->stage, container.bytes, file_size);
    if (!origin->has_stream_output && strcmp(name, origin->name) != 0)
        return NULL;
    *size = container.size;
    return bytes;
}

/* ---- Resources ------------------------------------------------------------------------------ */

static bool is_version_2(const draft *work)
{
    return work->request->origin->runtime == RUNTIME_DXVK_2;
}

static byte_span source_of(const draft *work)
{
    const fit_request *request = work->request;
    return request->source ? container_open(request->source, request->source_size) : (byte_span){0};
}

/* Reads `prefix` and a number. Returns what follows, or NULL. */
static const char *read_numbered(const char *name, const char *prefix, uint32_t *number)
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
        const char *rest = read_numbered(name, classes[i].prefix, &range->first);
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
    const char *rest = is_class ? NULL : read_numbered(name, "s", &number);
    heap.path = SCL_FIT_HEAP;
    for (uint32_t i = 0; i < (is_class ? SAMPLER_SLOTS : 2) && (is_class || rest); i++) {
        heap.registers = (scl_register_range){'s', false, 0, number, number};
        heap.push_offset = offset + 2 * i;
        draft_add_resource(work, &heap);
        name = rest ? rest : "";
        rest = is_class ? NULL : read_numbered(name, "_s", &number);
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
        else if (is_counter_suffix(read_numbered(name, "u", &number)))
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

static void read_resources(draft *work)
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

static void read_constants_and_modes(draft *work)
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

/* ---- What the signatures say ---------------------------------------------------------------- */

typedef struct signed_side {
    signature list;
    uint32_t first_location; /* of register 0, in our translation */
    uint32_t builtin_stream; /* no other has built-ins there */
} signed_side;

static signed_side open_side(const draft *work, const scl_fit_varying *varying)
{
    byte_span source = source_of(work);
    signature_kind points = varying->flags & SCL_FIT_OUTPUT ? SIGNATURE_OUTPUT : SIGNATURE_INPUT;
    signed_side side = {.list = container_signature(source, points)};
    if (varying->flags & SCL_FIT_PATCH)
        side = (signed_side){.list = container_signature(source, SIGNATURE_PATCH),
                             .first_location = signature_registers(&side.list)};
    for (uint32_t i = side.list.count; i-- > 0;) {
        signature_element element = signature_at(&side.list, i);
        if (signature_builtin(&side.list, &element, 0).role == SCL_FIT_POSITION)
            side.builtin_stream = element.stream;
    }
    return side;
}

/* Where our translation has one component of a register: see docs/dxbc.md. */
static scl_fit_slot slot_of_register(const draft *work, const signed_side *side,
                                     const scl_fit_varying *varying, uint32_t number,
                                     uint32_t component)
{
    scl_stage stage = work->fit->stage;
    bool is_output = varying->flags & SCL_FIT_OUTPUT;
    for (uint32_t i = 0; i < side->list.count; i++) {
        signature_element element = signature_at(&side->list, i);
        if (element.number != number || !(element.mask >> component & 1) ||
            element.stream != varying->stream || element.stream != side->builtin_stream)
            continue;
        scl_fit_slot slot = signature_builtin(&side->list, &element, component);
        bool only_meets_rasterizer =
            slot.role >= SCL_FIT_LAYER && slot.role <= SCL_FIT_PRIMITIVE_ID;
        if (slot.role != SCL_FIT_NOTHING &&
            (!only_meets_rasterizer ||
             stage == (is_output ? SCL_STAGE_GEOMETRY : SCL_STAGE_FRAGMENT)))
            return slot;
    }
    return (scl_fit_slot){SCL_FIT_LOCATION, side->first_location + number, component};
}

static bool is_tessellation_side(const draft *work, const scl_fit_varying *varying)
{
    return varying->role == SCL_FIT_LOCATION &&
           work->fit->stage == (varying->flags & SCL_FIT_OUTPUT ? SCL_STAGE_TESS_CONTROL
                                                                : SCL_STAGE_TESS_EVALUATION);
}

/* Our translation then has other locations than slot_of_register gives. */
static bool has_packed_patch(const draft *work)
{
    for (uint32_t i = 0; i < work->fit->varying_count; i++) {
        const scl_fit_varying *varying = &work->varyings[i];
        if (!(varying->flags & SCL_FIT_PATCH) || varying->role != SCL_FIT_LOCATION)
            continue;
        signed_side side = open_side(work, varying);
        return side.first_location + signature_registers(&side.list) > SIGNATURE_REGISTERS;
    }
    return false;
}

static bool require_source(draft *work, const char *what)
{
    if (source_of(work).size)
        return true;
    work->outcome.needs_source = !work->outcome.refusal;
    return draft_refuse(work,
                        "%s can be matched only with the game's own shader, which DXVK writes "
                        "if DXVK_SHADER_DUMP_PATH is set",
                        what);
}

/* ---- Version 2's inputs and outputs --------------------------------------------------------- */

/* What a store does to an input or output. */
typedef struct varying_store {
    uint32_t index; /* of the varying, or UINT32_MAX */
    uint32_t first; /* of its numbers */
    uint32_t count;
    uint32_t value;
} varying_store;

static varying_store read_store(const draft *work, uint32_t at)
{
    const spirv_module *in = &work->module;
    variable_part to = {0};
    if (spirv_opcode(in, at) == SpvOpStore)
        to = trace_pointer(in, spirv_operand(in, at, 1));
    uint32_t index = draft_find_varying(work, to.variable);
    if (index == UINT32_MAX || to.index >= varying_numbers(&work->varyings[index]))
        return (varying_store){.index = UINT32_MAX};
    return (varying_store){index, to.index, to.is_whole ? work->varyings[index].component_count : 1,
                           spirv_operand(in, at, 2)};
}

static bool read_register_name(const spirv_module *in, uint32_t id, const char *prefix,
                               uint32_t *number)
{
    const char *rest = read_numbered(spirv_name(in, id), prefix, number);
    return rest && !*rest && *number < SIGNATURE_REGISTERS;
}

/* Each output register is a variable "oN", from which built-ins and stream output are copied. */
static void follow_output_copies(draft *work)
{
    const spirv_module *in = &work->module;
    scl_fit_slot builtins[SIGNATURE_REGISTERS][4] = {0};
    for (uint32_t at = 0; (at = spirv_next(in, at));) {
        varying_store store = read_store(work, at);
        for (uint32_t i = 0; i < store.count; i++) {
            const scl_fit_varying *varying = &work->varyings[store.index];
            scl_fit_slot *slot = &work->origins[store.index].carries[store.first + i];
            variable_part from = trace_value(in, store.value, i);
            uint32_t number = 0;
            bool is_copy = read_register_name(in, from.variable, "o", &number) && from.index < 4;
            if (varying->flags & SCL_FIT_CAPTURED && is_copy)
                *slot = (scl_fit_slot){SCL_FIT_LOCATION, number, from.index};
            else if (varying->flags & SCL_FIT_CAPTURED)
                draft_refuse(work,
                             "its stream output has no geometry shader of the game's behind it");
            else if (varying->role != SCL_FIT_LOCATION && is_copy)
                builtins[number][from.index] = *slot;
        }
    }
    for (uint32_t i = 0; !source_of(work).size && i < work->fit->varying_count; i++) {
        const scl_fit_varying *varying = &work->varyings[i];
        for (uint32_t j = 0; varying->flags & SCL_FIT_OUTPUT && j < varying_numbers(varying); j++) {
            scl_fit_slot *slot = &work->origins[i].carries[j];
            if (slot->role == SCL_FIT_LOCATION && slot->location < SIGNATURE_REGISTERS &&
                builtins[slot->location][slot->component].role != SCL_FIT_NOTHING)
                *slot = builtins[slot->location][slot->component];
        }
    }
}

/* Every register has a location, even one that is also a built-in. Between the two tessellation
 * stages, the patch's registers are one array, and those of a control point another. */
static void read_version_2_varyings(draft *work)
{
    scl_stage stage = work->fit->stage;
    if (stage != SCL_STAGE_FRAGMENT && stage != SCL_STAGE_TESS_CONTROL)
        follow_output_copies(work);
    for (uint32_t i = 0; i < work->fit->varying_count; i++) {
        const scl_fit_varying *varying = &work->varyings[i];
        if (varying->role != SCL_FIT_LOCATION || !draft_meets_stage(work, varying))
            continue;
        signed_side side = open_side(work, varying);
        for (uint32_t j = 0; side.list.count && j < varying_numbers(varying); j++) {
            scl_fit_slot *slot = &work->origins[i].carries[j];
            uint32_t number =
                slot->location - (is_tessellation_side(work, varying) ? varying->location : 0);
            *slot = slot_of_register(work, &side, varying, number, slot->component);
        }
    }
    /* An input that the stage before does not write has been made a private variable. */
    const spirv_module *in = &work->module;
    for (uint32_t at = 0, number = 0; (at = spirv_next_global_variable(in, at));)
        if (spirv_operand(in, at, 3) == SpvStorageClassPrivate &&
            read_register_name(in, spirv_operand(in, at, 2), "v", &number))
            work->fit->open_inputs &= ~(1U << number);
    work->fit->floats_between_stages = true;
}

/* ---- Version 3's inputs and outputs --------------------------------------------------------- */

/* Its name is the semantic, with no index if that is 0; or the register, as in "vpc2_xy". */
static bool find_register(const signed_side *side, const scl_fit_varying *varying, uint32_t *number)
{
    static const char files[][4] = {"v", "o", "vpc", "opc"};
    const char *name = varying->name ? varying->name : "";
    for (uint32_t i = 0; i < side->list.count; i++) {
        signature_element element = signature_at(&side->list, i);
        size_t length = strlen(element.semantic);
        uint32_t index = 0;
        if (strncmp(name, element.semantic, length) != 0 ||
            !(element.mask >> varying->component & 1))
            continue;
        const char *rest = name[length] ? read_numbered(name + length, "", &index) : "";
        *number = element.number;
        if (rest && !*rest && index == element.semantic_index)
            return true;
    }
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *rest = read_numbered(name, files[i], number);
        if (rest && *rest == '_' && *number < SIGNATURE_REGISTERS)
            return true;
    }
    return false;
}

/* Each captured number is a nameless output of its own. Where its stream is rasterised, it is
 * stored just before the output that it copies. */
static void follow_rasterized_captures(draft *work)
{
    const spirv_module *in = &work->module;
    varying_store capture = {.index = UINT32_MAX};
    for (uint32_t at = 0; (at = spirv_next(in, at));) {
        varying_store store = read_store(work, at);
        if (store.index == UINT32_MAX)
            continue;
        bool is_capture = work->varyings[store.index].flags & SCL_FIT_CAPTURED;
        if (!is_capture && capture.count && store.count == 1 && store.value == capture.value &&
            work->varyings[store.index].stream == work->varyings[capture.index].stream) {
            scl_fit_slot *slot = work->origins[capture.index].carries;
            *slot = work->origins[store.index].carries[store.first];
        }
        capture = is_capture ? store : (varying_store){.index = UINT32_MAX};
    }
}

static uint32_t next_capture(const draft *work, uint32_t stream, uint32_t index)
{
    while (index < work->fit->varying_count && !(work->varyings[index].flags & SCL_FIT_CAPTURED &&
                                                 work->varyings[index].stream == stream))
        index++;
    return index;
}

/* Elsewhere the outputs that they copy are gone. They are declared in the order of those, each
 * number once at most, so they can be told apart if the whole stream is captured. */
static bool count_off_captures(draft *work, uint32_t stream)
{
    uint32_t index = next_capture(work, stream, 0);
    const signed_side side = open_side(work, &work->varyings[index]);
    for (uint32_t number = 0; number < 4 * SIGNATURE_REGISTERS; number++) {
        for (uint32_t i = 0; i < side.list.count; i++) {
            signature_element element = signature_at(&side.list, i);
            if (element.stream != stream || element.number != number / 4 ||
                !(element.mask >> number % 4 & 1))
                continue;
            if (index == work->fit->varying_count)
                return false;
            *work->origins[index].carries =
                slot_of_register(work, &side, &work->varyings[index], number / 4, number % 4);
            index = next_capture(work, stream, index + 1);
        }
    }
    return index == work->fit->varying_count;
}

static void read_version_3_captures(draft *work)
{
    for (uint32_t i = 0; i < work->fit->varying_count; i++)
        if (work->varyings[i].flags & SCL_FIT_CAPTURED)
            work->origins[i].carries->role = SCL_FIT_NOTHING;
    follow_rasterized_captures(work);
    for (uint32_t i = 0; i < work->fit->varying_count; i++) {
        if (work->origins[i].carries->role != SCL_FIT_NOTHING)
            continue;
        if (!require_source(work, "stream output"))
            return;
        if (!count_off_captures(work, work->varyings[i].stream)) {
            draft_refuse(work,
                         "its stream output takes only part of a stream that is not drawn, and "
                         "its module does not say which");
            return;
        }
    }
}

static bool overlap(const scl_fit_varying *first, const scl_fit_varying *second)
{
    return first->flags & second->flags & SCL_FIT_OUTPUT && first->role == second->role &&
           first->stream == second->stream && first->location == second->location &&
           first->component < second->component + second->component_count &&
           second->component < first->component + first->component_count;
}

/* Version 3.1 emits to several streams without saying which output is in which. Only the first
 * stream is drawn, and its outputs come first, so those that overlap them can go. */
static void mend_streams(draft *work)
{
    const spirv_module *in = &work->module;
    bool names_streams = false;
    bool has_streams = false;
    for (uint32_t at = 0; (at = spirv_next(in, at));) {
        SpvOp opcode = spirv_opcode(in, at);
        names_streams |= opcode == SpvOpDecorate && spirv_operand(in, at, 2) == SpvDecorationStream;
        has_streams |=
            opcode == SpvOpEmitStreamVertex && spirv_operand(in, spirv_follow(in, at, 1), 3);
    }
    if (!has_streams || names_streams)
        return;
    if (work->request->origin->has_stream_output)
        draft_refuse(work, "its module does not say which stream each captured output is in");
    uint32_t kept = 0;
    for (uint32_t i = 0; i < work->fit->varying_count; i++) {
        uint32_t earlier = 0;
        while (earlier < kept && !overlap(&work->varyings[earlier], &work->varyings[i]))
            earlier++;
        if (earlier < kept)
            continue;
        work->varyings[kept] = work->varyings[i];
        work->origins[kept++] = work->origins[i];
    }
    work->fit->varying_count = kept;
}

/* Locations are registers, but between the two tessellation stages, where they are packed. */
static void read_version_3_varyings(draft *work)
{
    for (uint32_t i = 0; i < work->fit->varying_count; i++) {
        const scl_fit_varying *varying = &work->varyings[i];
        if (!is_tessellation_side(work, varying))
            continue;
        signed_side side = open_side(work, varying);
        uint32_t number = 0;
        if (varying->length || !find_register(&side, varying, &number)) {
            draft_refuse(work, "its tessellation variable '%.60s' stands for no register",
                         varying->name ? varying->name : "");
            return;
        }
        for (uint32_t j = 0; j < varying->component_count; j++)
            work->origins[i].carries[j] =
                slot_of_register(work, &side, varying, number, varying->component + j);
    }
    if (work->fit->stage == SCL_STAGE_GEOMETRY)
        mend_streams(work);
    if (work->request->origin->has_stream_output)
        read_version_3_captures(work);
}

/* ---- What is patched in for a pipeline or a game -------------------------------------------- */

static bool has_function(const spirv_module *in, const char *name)
{
    for (uint32_t at = 0; (at = spirv_next_global(in, at));)
        if (spirv_opcode(in, at) == SpvOpName && strcmp(spirv_string(in, at, 2), name) == 0)
            return true;
    return false;
}

/* For a render target such as A8, the entry point calls the shader, and then moves the components
 * of its outputs. Version 2's entry point always calls the shader. Walks its stores, starting from
 * 0. */
static uint32_t next_late_store(const draft *work, uint32_t at)
{
    const spirv_module *in = &work->module;
    if (!at && (has_function(in, "ps_main") || has_function(in, "main_pre_swizzle")))
        at = spirv_follow(in, work->entry, 2);
    while (at && (at = spirv_next(in, at)) && spirv_opcode(in, at) != SpvOpFunctionEnd)
        if (spirv_opcode(in, at) == SpvOpStore)
            return at;
    return 0;
}

/* For Direct3D 11, whatever it stores that is not from the output itself is a zero. */
static void read_swizzles(draft *work)
{
    for (uint32_t at = 0; (at = next_late_store(work, at));) {
        varying_store store = read_store(work, at);
        for (uint32_t i = 0; i < store.count; i++) {
            const scl_fit_varying *varying = &work->varyings[store.index];
            variable_part from = trace_value(&work->module, store.value, i);
            uint32_t location = varying->location + !!(varying->flags & SCL_FIT_SECOND_SOURCE);
            bool is_moved = from.variable == work->origins[store.index].id;
            work->origins[store.index].carries[store.first + i] =
                (scl_fit_slot){is_moved ? SCL_FIT_LOCATION : SCL_FIT_NOTHING, location,
                               varying->component + from.index};
        }
    }
}

static bool has_swizzle(const draft *work)
{
    for (uint32_t at = 0; (at = next_late_store(work, at));) {
        varying_store store = read_store(work, at);
        for (uint32_t i = 0; i < store.count; i++) {
            variable_part from = trace_value(&work->module, store.value, i);
            if (from.variable == work->origins[store.index].id && from.index != store.first + i)
                return true;
        }
    }
    return false;
}

static bool is_clamp(const spirv_module *in, uint32_t at)
{
    return spirv_opcode(in, at) == SpvOpExtInst && spirv_operand(in, at, 4) == GLSLstd450NClamp;
}

/* Version 2 clamps each level, from the patch's registers, to a constant that a setting may have
 * lowered. It has the two levels of isolines the other way round. */
static void read_version_2_levels(draft *work)
{
    const spirv_module *in = &work->module;
    const signature patch = container_signature(source_of(work), SIGNATURE_PATCH);
    for (uint32_t at = 0; (at = spirv_next(in, at));) {
        varying_store store = read_store(work, at);
        uint32_t clamp = spirv_facts(in, store.value)->definition;
        uint32_t limit = spirv_follow(in, clamp, 7);
        if (!store.count || work->varyings[store.index].role != SCL_FIT_OUTER_LEVEL ||
            !is_clamp(in, clamp) || spirv_opcode(in, limit) != SpvOpConstant)
            continue;
        work->fit->tessellation_limit =
            (scl_fit_value){.source = SCL_FIT_CONSTANT, .number = spirv_operand(in, limit, 3)};
        variable_part from = trace_value(in, spirv_operand(in, clamp, 5), 0);
        for (uint32_t i = 0; from.variable && i < patch.count; i++) {
            signature_element element = signature_at(&patch, i);
            scl_fit_slot level = signature_builtin(&patch, &element, 0);
            if (element.number == from.index && level.role == SCL_FIT_OUTER_LEVEL)
                work->origins[store.index].carries[store.first] = level;
        }
    }
}

static bool clamps_stored_depth(const spirv_module *in, uint32_t store)
{
    uint32_t builtin = 0;
    uint32_t clamp = spirv_follow(in, store, 2);
    uint32_t depth = spirv_operand(in, store, 1);
    return is_clamp(in, clamp) &&
           spirv_decoration(in, depth, SPIRV_WHOLE, SpvDecorationBuiltIn, &builtin) &&
           builtin == SpvBuiltInFragDepth &&
           trace_value(in, spirv_operand(in, clamp, 5), 0).variable == depth;
}

/* DXVK mends some games' shaders, and works round some devices. Ours would undo that. */
static void refuse_workarounds(draft *work)
{
    const spirv_module *in = &work->module;
    uint32_t barriers = 0;
    for (uint32_t at = 0; (at = spirv_next(in, at));) {
        SpvOp opcode = spirv_opcode(in, at);
        barriers += opcode == SpvOpControlBarrier;
        if (opcode == SpvOpStore && clamps_stored_depth(in, at))
            draft_refuse(work,
                         "DXVK clamps its depth, since the device cannot turn depth clipping off");
        if (opcode == SpvOpLoad && is_version_2(work) &&
            spirv_operand(in, at, 4) & SpvMemoryAccessVolatileMask)
            draft_refuse(work, "DXVK is set to make its shared memory volatile");
    }
    byte_span source = source_of(work);
    if (work->fit->stage == SCL_STAGE_COMPUTE && source.size &&
        barriers > container_count_barriers(source))
        draft_refuse(work, "DXVK is set to add barriers to it, or to clear its shared memory");
}

/* ---- The whole ------------------------------------------------------------------------------ */

/* A mod may pass more between two stages than the game does. It cannot have more vertex attributes
 * or render targets, which DXVK trims to the game's shader, nor disturb what is packed. */
static void open_locations(draft *work)
{
    scl_fit *fit = work->fit;
    uint32_t taken[2] = {0};
    for (uint32_t i = 0; i < fit->varying_count; i++) {
        const scl_fit_slot *first = work->origins[i].carries;
        if (first->role == SCL_FIT_LOCATION && first->location < SIGNATURE_REGISTERS)
            taken[work->varyings[i].flags & SCL_FIT_OUTPUT] |= 1U << first->location;
    }
    fit->open_inputs = fit->stage == SCL_STAGE_VERTEX            ? taken[0]
                       : fit->stage == SCL_STAGE_TESS_EVALUATION ? 0
                                                                 : (uint32_t)ALL_LOCATIONS;
    fit->open_outputs =
        fit->stage == SCL_STAGE_FRAGMENT ? taken[1]
        : fit->stage == SCL_STAGE_TESS_CONTROL || work->request->origin->has_stream_output
            ? 0
            : (uint32_t)ALL_LOCATIONS;
}

/* DXVK leaves out an input that nothing writes, just as it does one that nothing reads. */
static void close_unsupplied_inputs(draft *work, const uint8_t *supplied)
{
    for (uint32_t location = 0; location < RUNTIME_LOCATIONS; location++) {
        uint32_t left = supplied[location];
        for (uint32_t i = 0; i < work->fit->varying_count; i++) {
            const scl_fit_varying *each = &work->varyings[i];
            if (!(each->flags & SCL_FIT_OUTPUT) && each->role == SCL_FIT_LOCATION &&
                each->location == location)
                left &= ~(((1U << each->component_count) - 1) << each->component);
        }
        if (!left)
            work->fit->open_inputs &= ~(1U << location);
    }
}

/* When it links stages, DXVK makes an input that nothing writes a private variable, set to zero. */
static void add_dropped_inputs(draft *work)
{
    const spirv_module *in = &work->module;
    for (uint32_t at = 0; (at = spirv_next_global_variable(in, at));)
        if (spirv_length(in, at) == 5 && spirv_operand(in, at, 3) == SpvStorageClassPrivate)
            draft_add_value(work, (scl_fit_value){.name = spirv_name(in, spirv_operand(in, at, 2)),
                                                  .source = SCL_FIT_ABSENT});
}

static void fit_direct3d_9(draft *work)
{
    draft_by_name(work);
    add_dropped_inputs(work);
    /* An override may or may not have been made from a module that already has the swizzle. */
    if (work->fit->stage == SCL_STAGE_FRAGMENT && has_swizzle(work))
        draft_refuse(work,
                     "its render target's format makes DXVK move the components of its output");
}

void dxvk_fit(draft *work)
{
    scl_stage stage = work->fit->stage;
    if (!work->request->origin->has_dxbc) {
        fit_direct3d_9(work);
        return;
    }
    work->fit->same_source = work->request->compiles_source;
    read_resources(work);
    if (work->fit->resource_count && container_has_ranges(source_of(work)))
        draft_refuse(work, "it is of shader model 5.1, whose ranges DXVK takes for registers");
    read_constants_and_modes(work);
    refuse_workarounds(work);
    if ((stage == SCL_STAGE_TESS_CONTROL || stage == SCL_STAGE_TESS_EVALUATION) &&
        !require_source(work, "a tessellation shader's inputs and outputs"))
        return;
    if (has_packed_patch(work))
        draft_refuse(work,
                     "its control points and patch constants have more than 32 registers together");
    open_locations(work);
    if (work->request->supplied)
        close_unsupplied_inputs(work, work->request->supplied);
    if (is_version_2(work))
        read_version_2_varyings(work);
    else
        read_version_3_varyings(work);
    if (stage == SCL_STAGE_FRAGMENT)
        read_swizzles(work);
    if (stage == SCL_STAGE_TESS_CONTROL && is_version_2(work))
        read_version_2_levels(work);
}
