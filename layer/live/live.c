/* Where dumping, overriding and watching meet the rest of the layer. */
#include "live.h"

#include "base/chain.h"
#include "base/clock.h"
#include "dump.h"
#include "module.h"
#include "recipe.h"
#include "spirv_interface.h"
#include "watch.h"

VkResult live_start(layer_device *device)
{
    if ((device_setting(device, SETTING_DUMP_DIR) && !(device->dump = dump_create())) ||
        (device_setting(device, SETTING_OVERRIDE_DIR) &&
         !(device->overrides = overrides_create())) ||
        (device_setting(device, SETTING_WATCH) && !(device->watcher = watcher_create())))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    if (device_keeps_all_code(device))
        device->key_salt = now_in_nanoseconds();
    reporter to = device_reporter(device);
    if (device->overrides)
        overrides_scan(device, &to);
    if (device->watcher)
        watcher_start(device);
    return VK_SUCCESS;
}

void live_stop(layer_device *device)
{
    if (device->watcher)
        watcher_stop(device->watcher);
}

void live_free(layer_device *device)
{
    if (device->watcher)
        watcher_destroy(device->watcher);
    if (device->overrides)
        overrides_destroy(device->overrides);
    if (device->dump)
        dump_destroy(device->dump);
}

bool live_has_override(layer_device *device, const shader *original)
{
    return overrides_find(device, original, NULL) != NULL;
}

/* ---- Dumping -------------------------------------------------------------------------------- */

void live_see_module(layer_device *device, const shader *code, scl_stage stage, bool last_chance)
{
    if (!device->dump)
        return;
    if (code->language == SCL_LANGUAGE_SPIRV)
        stage = spirv_first_stage(code->code, code->size);
    if (stage != SCL_STAGE_UNKNOWN || last_chance)
        dump_shader(device, code, stage, NULL, NULL);
}

static void dump_stages(layer_device *device, const recipe *kept, const char *name)
{
    for (uint32_t i = 0; device->dump && i < kept->stage_count; i++)
        if (kept->stages[i].original)
            dump_shader(device, kept->stages[i].original, kept->stages[i].stage, NULL,
                        &(dump_user){kept->id, name});
}

static void dump_chained_names(const program *whole, const pipeline_info *info)
{
    uint32_t count;
    const VkPipelineShaderStageCreateInfo *given = pipeline_stages(info, &count);
    for (uint32_t i = 0; i < count; i++) {
        const VkDebugUtilsObjectNameInfoEXT *name =
            chain_find(given[i].pNext, VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT);
        const program_stage *stage = &whole->stages[i];
        if (name && stage->original)
            dump_shader(whole->device, stage->original, stage->stage, name->pObjectName, NULL);
    }
}

VkResult hook_SetDebugUtilsObjectNameEXT(VkDevice handle, const VkDebugUtilsObjectNameInfoEXT *info)
{
    layer_device *device = device_of(handle);
    const char *name = info->pObjectName ? info->pObjectName : "";
    if (info->objectType == VK_OBJECT_TYPE_SHADER_MODULE) {
        const module_record *module = object_find(device, OBJECT_MODULE, info->objectHandle);
        if (module)
            dump_shader(device, module->code, SCL_STAGE_UNKNOWN, name, NULL);
    } else if (info->objectType == VK_OBJECT_TYPE_SHADER_EXT) {
        const recipe *kept = object_find(device, OBJECT_SHADER, info->objectHandle);
        if (kept)
            dump_shader(device, kept->stages[kept->own_stage].original, SCL_STAGE_UNKNOWN, name,
                        NULL);
    } else if (info->objectType == VK_OBJECT_TYPE_PIPELINE) {
        const recipe *kept = object_find(device, OBJECT_PIPELINE, info->objectHandle);
        if (kept)
            dump_stages(device, kept, name);
    }
    PFN_vkSetDebugUtilsObjectNameEXT next = device->next.SetDebugUtilsObjectNameEXT;
    return next ? next(handle, info) : VK_SUCCESS;
}

/* ---- Pipelines and shader objects ----------------------------------------------------------- */

static void destroy_variants(layer_device *device, object *record)
{
    for (const variant *each = ((recipe *)record)->variants; each; each = each->next)
        if (each->handle)
            destroy_below(device, record->kind, each->handle, allocator_below(device, NULL));
}

/* Stores the record even if it is incomplete, for the caller to pass on. */
static bool start_recipe(const program *whole, object_kind kind,
                         const VkAllocationCallbacks *allocator, object **record)
{
    layer_device *device = whole->device;
    recipe *kept = object_new(device, kind, sizeof *kept, allocator);
    if (!kept)
        return false;
    *record = &kept->base;
    pool *memory = &kept->base.memory;
    kept->base.finish = destroy_variants;
    kept->context = whole->context;
    kept->stages = POOL_NEW(memory, kept_stage, whole->stage_count);
    kept->choices = POOL_NEW(memory, stage_choice, whole->stage_count);
    if (!kept->stages || !kept->choices)
        return false;
    kept->stage_count = whole->stage_count;
    for (uint32_t i = 0; i < whole->stage_count; i++) {
        const program_stage *stage = &whole->stages[i];
        kept->stages[i] = (kept_stage){.stage = stage->stage, .original = stage->original};
        if (stage->original) {
            kept->stages[i].entry = pool_copy(memory, stage->entry, strlen(stage->entry));
            kept->id = hash_bytes(&stage->original->entry.key, sizeof(uint64_t), kept->id);
        } else {
            kept->obstacle = "one of its stages was given without code";
        }
    }
    if (device->watcher) {
        kept->serial = atomic_fetch_add(&device->watcher->last_serial, 1);
        kept->round = atomic_load(&device->watcher->round);
    }
    return !memory->ran_out;
}

/* `records` holds one recipe, or one for each of several linked shader objects; or NULLs. */
static VkResult translate_with_overrides(program *whole, object **records, uint32_t record_count)
{
    stage_choice *choices = POOL_NEW(whole->scratch, stage_choice, whole->stage_count);
    if (!choices)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    if (records[0])
        dump_stages(whole->device, (recipe *)records[0], NULL);
    for (uint32_t i = 0; i < whole->stage_count; i++)
        choices[i].wanted =
            overrides_find(whole->device, whole->stages[i].original, &choices[i].fallback);
    VkResult result = edit_translate(whole, choices);
    if (result != VK_SUCCESS)
        return result;
    program_announce(whole);
    for (uint32_t i = 0; i < record_count && records[i]; i++) {
        recipe *kept = (recipe *)records[i];
        for (uint32_t j = 0; j < kept->stage_count; j++) {
            kept->choices[j] = choices[j];
            kept->stages[j].at_first = choices[j].chosen;
        }
    }
    return VK_SUCCESS;
}

VkResult live_prepare_pipeline(program *whole, const pipeline_info *info,
                               const VkAllocationCallbacks *allocator, object **record)
{
    layer_device *device = whole->device;
    if (!device_keeps_all_code(device))
        return program_translate(whole);
    if ((device->dump || device->watcher) &&
        !start_recipe(whole, OBJECT_PIPELINE, allocator, record))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    if (device->watcher && !recipe_copy_pipeline(device, (recipe *)*record, info))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    if (device->dump)
        dump_chained_names(whole, info);
    return translate_with_overrides(whole, record, 1);
}

VkResult live_prepare_shaders(program *whole, const VkShaderCreateInfoEXT *infos,
                              const VkAllocationCallbacks *allocator, object **records)
{
    layer_device *device = whole->device;
    if (!device_keeps_all_code(device))
        return program_translate(whole);
    for (uint32_t i = 0; (device->dump || device->watcher) && i < whole->stage_count; i++) {
        if (!start_recipe(whole, OBJECT_SHADER, allocator, &records[i]))
            return VK_ERROR_OUT_OF_HOST_MEMORY;
        recipe *kept = (recipe *)records[i];
        kept->own_stage = i;
        if (device->watcher && !recipe_copy_shader(device, kept, &infos[i]))
            return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    return translate_with_overrides(whole, records, whole->stage_count);
}

void live_publish(layer_device *device, object *record, VkResult created, uint64_t handle)
{
    if (object_publish(device, record, created, handle) != VK_SUCCESS || !device->watcher)
        return;
    /* The watcher may have made a round, and not seen this record, since the overrides were
     * looked up; and a library's own handle may be out of date. */
    const recipe *kept = (recipe *)record;
    bool is_stale = kept->round % 2 || kept->round != atomic_load(&device->watcher->round);
    for (uint32_t i = 0; i < kept->library_count; i++)
        is_stale |= atomic_load(&kept->libraries[i].source->current) != NULL;
    if (is_stale)
        watcher_ring(device->watcher);
}

bool live_blame_overrides(const program *whole, VkResult created)
{
    if (created >= 0 || created == VK_ERROR_OUT_OF_HOST_MEMORY)
        return false;
    bool blamed = false;
    for (uint32_t i = 0; i < whole->stage_count; i++) {
        const program_stage *stage = &whole->stages[i];
        if (stage->source == stage->original)
            continue;
        reporter once = whole->to;
        once.once = stage->source->entry.key;
        report_fault(&once, SCL_SEVERITY_ERROR, DIAG_OVERRIDE_REFUSED, stage->source->name,
                     "the driver failed to build it (VkResult %d), so the original is used",
                     created);
        blamed = true;
    }
    return blamed;
}
