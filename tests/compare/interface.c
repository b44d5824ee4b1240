/* Reads a module's interface with SPIRV-Cross, so that nothing rests on our own reflection. */
#include "interface.h"

#include <spirv_cross_c.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    UNBOUNDED_DESCRIPTORS = 16
};

struct reader {
    spvc_compiler compiler;
    spvc_resources resources;
    struct interface *shader;
};

struct declared {
    const spvc_reflected_resource *items;
    size_t count;
};

static struct declared list(const struct reader *r, spvc_resource_type type)
{
    struct declared found = {0};
    spvc_resources_get_resource_list_for_type(r->resources, type, &found.items, &found.count);
    return found;
}

static spvc_type type_of(const struct reader *r, spvc_type_id id)
{
    return spvc_compiler_get_type_handle(r->compiler, id);
}

static struct scalar scalar_in(spvc_type type)
{
    spvc_basetype base = spvc_type_get_basetype(type);
    uint32_t size = spvc_type_get_bit_width(type) / 8;
    if (base == SPVC_BASETYPE_FP16 || base == SPVC_BASETYPE_FP32 || base == SPVC_BASETYPE_FP64)
        return (struct scalar){SCALAR_FLOAT, size};
    bool is_signed = base == SPVC_BASETYPE_INT8 || base == SPVC_BASETYPE_INT16 ||
                     base == SPVC_BASETYPE_INT32 || base == SPVC_BASETYPE_INT64;
    return (struct scalar){is_signed ? SCALAR_INT : SCALAR_UINT, size};
}

/* The product of the lengths of the innermost `dimensions` arrays; 0 if one has no length. */
static uint32_t element_count(const struct reader *r, spvc_type type, unsigned dimensions)
{
    uint32_t count = 1;
    for (unsigned i = 0; i < dimensions; i++) {
        SpvId length = spvc_type_get_array_dimension(type, i);
        if (!spvc_type_array_dimension_is_literal(type, i)) {
            spvc_constant constant = spvc_compiler_get_constant_handle(r->compiler, length);
            if (!constant)
                skip("an array's length is computed from specialisation constants");
            length = spvc_constant_get_scalar_u32(constant, 0, 0);
        }
        count *= length;
    }
    return count;
}

static uint32_t all_elements(const struct reader *r, spvc_type type)
{
    return element_count(r, type, spvc_type_get_num_array_dimensions(type));
}

/* ---- Blocks --------------------------------------------------------------------------------- */

static void mark_struct(const struct reader *r, spvc_type type, size_t start, byte_types *types);

static void mark_element(const struct reader *r, spvc_type type, size_t start, size_t matrix_size,
                         byte_types *types)
{
    if (spvc_type_get_basetype(type) == SPVC_BASETYPE_STRUCT) {
        mark_struct(r, type, start, types);
        return;
    }
    struct scalar scalar = scalar_in(type);
    size_t end =
        start + (matrix_size ? matrix_size : scalar.size * spvc_type_get_vector_size(type));
    for (size_t at = start; scalar.size && at < end && end <= BUFFER_BYTES; at += scalar.size)
        (*types)[at] = scalar;
}

static void mark_struct(const struct reader *r, spvc_type type, size_t start, byte_types *types)
{
    for (unsigned i = 0; i < spvc_type_get_num_member_types(type); i++) {
        spvc_type member = type_of(r, spvc_type_get_member_type(type, i));
        unsigned dimensions = spvc_type_get_num_array_dimensions(member);
        unsigned offset = 0;
        unsigned stride = 0;
        size_t size = 0;
        spvc_compiler_type_struct_member_offset(r->compiler, type, i, &offset);
        if (dimensions) {
            spvc_compiler_type_struct_member_array_stride(r->compiler, type, i, &stride);
            size = stride / element_count(r, member, dimensions - 1);
        } else {
            spvc_compiler_get_declared_struct_member_size(r->compiler, type, i, &size);
        }
        uint32_t count = all_elements(r, member);
        size_t at = start + offset;
        for (uint32_t done = 0; size && at < BUFFER_BYTES && (!count || done < count); done++) {
            mark_element(r, member, at, spvc_type_get_columns(member) > 1 ? size : 0, types);
            at += size;
        }
    }
}

/* ---- Descriptors ---------------------------------------------------------------------------- */

static const struct format *declared_format(spvc_type image)
{
    /* In the order of SpvImageFormat. */
    static const char *const names[] = {
        "",        "rgba32f", "rgba16f",      "r32f",       "rgba8",     "rgba8_snorm", "rg32f",
        "rg16f",   "",        "r16f",         "rgba16",     "",          "rg16",        "rg8",
        "r16",     "r8",      "rgba16_snorm", "rg16_snorm", "rg8_snorm", "r16_snorm",   "r8_snorm",
        "rgba32i", "rgba16i", "rgba8i",       "r32i",       "rg32i",     "rg16i",       "rg8i",
        "r16i",    "r8i",     "rgba32ui",     "rgba16ui",   "rgba8ui",   "r32ui",       "",
        "rg32ui",  "rg16ui",  "rg8ui",        "r16ui",      "r8ui",      "r64ui",       "r64i",
    };
    size_t format = spvc_type_get_image_storage_format(image);
    if (format != SpvImageFormatUnknown && (format >= COUNT_OF(names) || !*names[format]))
        skip("an image has a packed format");
    return find_format(names[format]);
}

static void describe_image(const struct reader *r, spvc_type image, struct resource *resource)
{
    static const VkImageViewType views[][2] = {
        [SpvDim1D] = {VK_IMAGE_VIEW_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D_ARRAY},
        [SpvDim2D] = {VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY},
        [SpvDim3D] = {VK_IMAGE_VIEW_TYPE_3D, VK_IMAGE_VIEW_TYPE_3D},
        [SpvDimCube] = {VK_IMAGE_VIEW_TYPE_CUBE, VK_IMAGE_VIEW_TYPE_CUBE_ARRAY},
    };
    SpvDim dimension = spvc_type_get_image_dimension(image);
    bool is_storage = resource->type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    resource->kind = scalar_in(type_of(r, spvc_type_get_image_sampled_type(image))).kind;
    resource->format = declared_format(image);
    resource->multisampled = spvc_type_get_image_multisampled(image);
    if (dimension == SpvDimBuffer)
        resource->type = is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                                    : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    else if (dimension > SpvDimCube || (is_storage && resource->multisampled))
        skip("an image is a rectangle, or multisampled storage");
    else
        resource->view = views[dimension][spvc_type_get_image_arrayed(image)];
}

static void add_resource(const struct reader *r, const spvc_reflected_resource *variable,
                         VkDescriptorType type)
{
    struct interface *shader = r->shader;
    uint32_t count = all_elements(r, type_of(r, variable->type_id));
    struct resource resource = {
        .set = spvc_compiler_get_decoration(r->compiler, variable->id, SpvDecorationDescriptorSet),
        .binding = spvc_compiler_get_decoration(r->compiler, variable->id, SpvDecorationBinding),
        .type = type,
        .count = count ? count : UNBOUNDED_DESCRIPTORS,
        .compares = spvc_compiler_variable_is_depth_or_compare(r->compiler, variable->id),
    };
    snprintf(resource.name, sizeof resource.name, "%s", variable->name);
    spvc_type base = type_of(r, variable->base_type_id);
    bool is_block = spvc_type_get_basetype(base) == SPVC_BASETYPE_STRUCT;
    if (!is_block && type != VK_DESCRIPTOR_TYPE_SAMPLER)
        describe_image(r, base, &resource);

    const struct resource *alias = find_resource(shader, &resource);
    if (alias && (alias->type != resource.type || alias->view != resource.view))
        skip("two kinds of resource share binding %u of set %u", resource.binding, resource.set);
    if (resource.set >= MOST_SETS || shader->resource_count == MOST_RESOURCES)
        skip("there are more than %d sets or %d resources", MOST_SETS, MOST_RESOURCES);
    if (alias)
        return;
    if (is_block) {
        resource.types = gpu_allocate(1, sizeof *resource.types);
        mark_struct(r, base, 0, resource.types);
    }
    shader->resources[shader->resource_count++] = resource;
}

static void read_resources(const struct reader *r)
{
    static const struct {
        spvc_resource_type declared;
        VkDescriptorType type;
    } kinds[] = {
        {SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
        {SPVC_RESOURCE_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
        {SPVC_RESOURCE_TYPE_STORAGE_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE},
        {SPVC_RESOURCE_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
        {SPVC_RESOURCE_TYPE_SEPARATE_IMAGE, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
        {SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS, VK_DESCRIPTOR_TYPE_SAMPLER},
    };
    if (list(r, SPVC_RESOURCE_TYPE_SUBPASS_INPUT).count ||
        list(r, SPVC_RESOURCE_TYPE_ACCELERATION_STRUCTURE).count)
        skip("it reads an input attachment or an acceleration structure");
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        struct declared variables = list(r, kinds[kind].declared);
        for (size_t i = 0; i < variables.count; i++)
            add_resource(r, &variables.items[i], kinds[kind].type);
    }
    struct declared pushed = list(r, SPVC_RESOURCE_TYPE_PUSH_CONSTANT);
    for (size_t i = 0; i < pushed.count; i++)
        mark_struct(r, type_of(r, pushed.items[i].base_type_id), 0, &r->shader->push_types);
}

/* ---- Inputs and outputs --------------------------------------------------------------------- */

/* Returns the location after it. */
static uint32_t add_varying(const struct reader *r, struct varyings *varyings, spvc_type type,
                            uint32_t location, uint32_t component)
{
    spvc_type_id self = spvc_type_get_base_type_id(type);
    bool is_struct = spvc_type_get_basetype(type) == SPVC_BASETYPE_STRUCT;
    for (uint32_t left = all_elements(r, type) * spvc_type_get_columns(type); left; left--) {
        for (unsigned i = 0; is_struct && i < spvc_type_get_num_member_types(type); i++) {
            if (spvc_compiler_has_member_decoration(r->compiler, self, i, SpvDecorationLocation))
                location = spvc_compiler_get_member_decoration(r->compiler, self, i,
                                                               SpvDecorationLocation);
            location = add_varying(
                r, varyings, type_of(r, spvc_type_get_member_type(type, i)), location,
                spvc_compiler_get_member_decoration(r->compiler, self, i, SpvDecorationComponent));
        }
        if (is_struct)
            continue;
        struct varying varying = {location++, component, spvc_type_get_vector_size(type),
                                  scalar_in(type).kind};
        if (scalar_in(type).size != 4 || varying.location >= MOST_LOCATIONS ||
            components_at(varyings, varying.location) >> component & ((1U << varying.count) - 1))
            skip("an input or output is not 32 bits wide, or has no location of its own below %d",
                 MOST_LOCATIONS);
        varyings->items[varyings->count++] = varying;
    }
    return location;
}

static void read_varyings(const struct reader *r, spvc_resource_type kind,
                          struct varyings *varyings)
{
    struct declared variables = list(r, kind);
    for (size_t i = 0; i < variables.count; i++) {
        SpvId id = variables.items[i].id;
        add_varying(r, varyings, type_of(r, variables.items[i].type_id),
                    spvc_compiler_get_decoration(r->compiler, id, SpvDecorationLocation),
                    spvc_compiler_get_decoration(r->compiler, id, SpvDecorationComponent));
    }
}

/* ---- The whole ------------------------------------------------------------------------------ */

static void read_stage(const struct reader *r)
{
    const spvc_entry_point *entry_points = NULL;
    const SpvCapability *capabilities = NULL;
    size_t count = 0;
    spvc_compiler_get_entry_points(r->compiler, &entry_points, &count);
    snprintf(r->shader->entry_point, sizeof r->shader->entry_point, "%s", entry_points->name);
    SpvExecutionModel model = entry_points->execution_model;
    if (model != SpvExecutionModelVertex && model != SpvExecutionModelFragment &&
        model != SpvExecutionModelGLCompute)
        skip("only vertex, fragment and compute shaders are run");
    /* Vulkan's bits follow the order of SPIR-V's models. */
    r->shader->stage = (VkShaderStageFlagBits)(1 << model);
    spvc_compiler_get_declared_capabilities(r->compiler, &capabilities, &count);
    for (size_t i = 0; i < count; i++)
        if (capabilities[i] == SpvCapabilityPhysicalStorageBufferAddresses)
            skip("it follows buffer addresses");
    spvc_compiler_update_active_builtins(r->compiler);
    r->shader->writes_position =
        spvc_compiler_has_active_builtin(r->compiler, SpvBuiltInPosition, SpvStorageClassOutput);
    r->shader->writes_depth =
        spvc_compiler_has_active_builtin(r->compiler, SpvBuiltInFragDepth, SpvStorageClassOutput);
}

/* SPIRV-Cross learns which samplers compare only as it begins to write code, even if that fails. */
static void find_comparisons(spvc_compiler compiler)
{
    spvc_compiler_options options = NULL;
    const char *unused = NULL;
    spvc_compiler_create_compiler_options(compiler, &options);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_VULKAN_SEMANTICS, true);
    spvc_compiler_install_compiler_options(compiler, options);
    spvc_compiler_compile(compiler, &unused);
}

struct interface *read_interface(const void *code, size_t size)
{
    struct reader r = {.shader = gpu_allocate(1, sizeof *r.shader)};
    spvc_context context = NULL;
    spvc_parsed_ir parsed = NULL;
    spvc_set active = NULL;
    if (spvc_context_create(&context) ||
        spvc_context_parse_spirv(context, code, size / sizeof(SpvId), &parsed) ||
        spvc_context_create_compiler(context, SPVC_BACKEND_GLSL, parsed,
                                     SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &r.compiler) ||
        spvc_compiler_get_active_interface_variables(r.compiler, &active) ||
        spvc_compiler_create_shader_resources_for_active_variables(r.compiler, &r.resources,
                                                                   active))
        skip("SPIRV-Cross cannot read it: %s", spvc_context_get_last_error_string(context));
    r.shader->code = code;
    r.shader->size = size;
    read_stage(&r);
    read_varyings(&r, SPVC_RESOURCE_TYPE_STAGE_OUTPUT, &r.shader->outputs);
    find_comparisons(r.compiler);
    read_resources(&r);
    /* Even an input that is never read must be fed. */
    spvc_compiler_create_shader_resources(r.compiler, &r.resources);
    read_varyings(&r, SPVC_RESOURCE_TYPE_STAGE_INPUT, &r.shader->inputs);
    spvc_context_destroy(context);
    return r.shader;
}

void free_interface(struct interface *shader)
{
    for (uint32_t i = 0; i < shader->resource_count; i++)
        free(shader->resources[i].types);
    free(shader);
}

const struct resource *find_resource(const struct interface *shader, const struct resource *other)
{
    for (uint32_t i = 0; i < shader->resource_count; i++)
        if (shader->resources[i].set == other->set &&
            shader->resources[i].binding == other->binding)
            return &shader->resources[i];
    return NULL;
}

uint32_t components_at(const struct varyings *varyings, uint32_t location)
{
    uint32_t mask = 0;
    for (const struct varying *v = varyings->items; v < varyings->items + varyings->count; v++)
        if (v->location == location)
            mask |= ((1U << v->count) - 1) << v->component;
    return mask;
}
