/* DXVK: which of Direct3D's registers each input and output of a module carries. */
#include "parts.h"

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
bool dxvk_has_packed_patch(const draft *work)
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

bool dxvk_require_source(draft *work, const char *what)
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

varying_store dxvk_read_store(const draft *work, uint32_t at)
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
    const char *rest = dxvk_read_numbered(spirv_name(in, id), prefix, number);
    return rest && !*rest && *number < SIGNATURE_REGISTERS;
}

/* Each output register is a variable "oN", from which built-ins and stream output are copied. */
static void follow_output_copies(draft *work)
{
    const spirv_module *in = &work->module;
    scl_fit_slot builtins[SIGNATURE_REGISTERS][4] = {0};
    for (uint32_t at = 0; (at = spirv_next(in, at));) {
        varying_store store = dxvk_read_store(work, at);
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
void dxvk_read_version_2_varyings(draft *work)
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
        const char *rest = name[length] ? dxvk_read_numbered(name + length, "", &index) : "";
        *number = element.number;
        if (rest && !*rest && index == element.semantic_index)
            return true;
    }
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *rest = dxvk_read_numbered(name, files[i], number);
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
        varying_store store = dxvk_read_store(work, at);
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
        if (!dxvk_require_source(work, "stream output"))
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
void dxvk_read_version_3_varyings(draft *work)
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
