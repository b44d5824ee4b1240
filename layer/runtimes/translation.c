/* A runtime that passes DXBC itself, such as vkd3d through the adapter. Its trailer moves the
 * bindings, and our own translation says where to. */
#include "known.h"

#include <stdlib.h>

static void read_flags(draft *work, const char *flags)
{
    static const char unmatched[][20] = {"--push-constants", "--stream-output", "--output-swizzle"};
    for (size_t i = 0; i < COUNT_OF(unmatched); i++)
        if (strstr(flags, unmatched[i]))
            draft_refuse(work, "the program asks for %s, which only DXBC and listings can have",
                         unmatched[i]);
    const char *samples = strstr(flags, "--sample-count=");
    uint32_t count = samples ? (uint32_t)strtoul(strchr(samples, '=') + 1, NULL, 10) : 0;
    if (count)
        draft_add_value(work, (scl_fit_value){.name = SCL_SAMPLE_COUNT_NAME,
                                              .source = SCL_FIT_CONSTANT,
                                              .number = count});
}

fit_outcome runtime_fit_to_translation(pool *memory, const scl_result *original)
{
    const scl_reflection *reflection = scl_result_reflection(original);
    fit_request request = {.stage = scl_result_stage(original)};
    request.words = scl_result_spirv(original, &request.word_count);
    draft work;
    if (!draft_begin(&work, memory, &request))
        return draft_finish(&work);
    read_flags(&work, scl_result_carried_flags(original));
    for (uint32_t i = 0; reflection && i < reflection->resource_count; i++) {
        const scl_resource *each = reflection->resources[i];
        if (each->registers)
            draft_add_resource(&work,
                               &(scl_fit_resource){
                                   .registers = *each->registers,
                                   .kind = each->kind,
                                   .set = each->set,
                                   .binding = each->binding,
                                   .dimension = each->dimension,
                                   .arrayed = each->arrayed,
                                   .multisampled = each->multisampled,
                                   .component_type = each->type ? each->type->kind : SCL_TYPE_BOOL,
                               });
    }
    work.fit->open_inputs = work.fit->open_outputs = UINT32_MAX;
    return draft_finish(&work);
}
