/* The table of flags, and how each is read. */
#include "base/flags.h"

#include "base/stage.h"
#include "base/text.h"

enum {
    MOST_ARGUMENTS = 6
};

typedef struct flag_use {
    options *settings;
    arena *memory;
    option_origin origin;
    const char *arguments[MOST_ARGUMENTS];
    uint32_t datum; /* from the flag's row */
} flag_use;

static bool read_number(const char *text, uint32_t *number)
{
    uint64_t value = 0;
    for (const char *at = text; *at; at++) {
        if (*at < '0' || *at > '9')
            return false;
        value = value * 10 + (uint64_t)(*at - '0');
        if (value > UINT32_MAX)
            return false;
    }
    *number = (uint32_t)value;
    return *text != '\0';
}

static bool read_register(const char *text, register_class *kind, uint32_t *number)
{
    static const char letters[] = "tsbu";
    const char *letter = *text ? strchr(letters, *text | 0x20) : NULL;
    if (!letter)
        return false;
    *kind = (register_class)(letter - letters);
    return read_number(text + 1, number);
}

/* The position of `word` among words that each end in a NUL, or -1. */
static int find_word(const char *word, const char *choices)
{
    for (int index = 0; *choices; index++, choices += strlen(choices) + 1)
        if (strcmp(word, choices) == 0)
            return index;
    return -1;
}

static const char *keep(const flag_use *use, const char *text)
{
    return arena_string(use->memory, text, strlen(text));
}

static bool *bool_field(const flag_use *use)
{
    return (bool *)((char *)use->settings + use->datum);
}

static bool turn_on(const flag_use *use)
{
    *bool_field(use) = true;
    return true;
}

static bool ask_for_source_debugging(const flag_use *use)
{
    use->settings->debug_info = true;
    return turn_on(use);
}

static bool turn_off(const flag_use *use)
{
    *bool_field(use) = false;
    return true;
}

static bool set_mode(const flag_use *use)
{
    const char *pass = use->arguments[0];
    if (pass && find_word(pass, "front-end\0dead-code\0merge-arrays\0interface\0") < 0)
        return false;
    use->settings->mode = (output_mode)use->datum;
    use->settings->print_after = pass ? keep(use, pass) : NULL;
    return true;
}

static bool set_stage(const flag_use *use)
{
    scl_stage stage = stage_from_name(use->arguments[0], strlen(use->arguments[0]));
    if (stage != SCL_STAGE_UNKNOWN)
        use->settings->stage = stage;
    return stage != SCL_STAGE_UNKNOWN;
}

static bool set_target(const flag_use *use)
{
    static const uint32_t versions[] = {10, 10, 13, 14, 15, 16, 16};
    int index = find_word(use->arguments[0], "vulkan\0vulkan1.0\0vulkan1.1\0vulkan1.1spv1.4\0"
                                             "vulkan1.2\0vulkan1.3\0vulkan1.4\0");
    if (index >= 0)
        use->settings->spirv_version = versions[index];
    return index >= 0;
}

static bool set_spirv_version(const flag_use *use)
{
    int index =
        find_word(use->arguments[0], "spv1.0\0spv1.1\0spv1.2\0spv1.3\0spv1.4\0spv1.5\0spv1.6\0");
    if (index >= 0)
        use->settings->spirv_version = 10 + (uint32_t)index;
    return index >= 0;
}

static bool set_feature(const flag_use *use)
{
    return options_set_feature(use->settings, use->arguments[0], use->datum);
}

static bool set_limit(const flag_use *use)
{
    const char *text = use->arguments[0];
    size_t length = strcspn(text, "=");
    if (!text[length])
        return false;
    bool is_negative = text[length + 1] == '-';
    uint32_t size = 0;
    return read_number(text + length + 1 + is_negative, &size) &&
           device_limits_set(&use->settings->limits, arena_string(use->memory, text, length),
                             is_negative ? -(int64_t)size : size);
}

static bool set_dialect(const flag_use *use)
{
    int index = find_word(use->arguments[0], "both\0vulkan\0opengl\0");
    if (index >= 0)
        use->settings->dialect = (glsl_dialect)index;
    return index >= 0;
}

static bool set_default_version(const flag_use *use)
{
    const char *text = use->arguments[0];
    uint32_t version = 0;
    if (strlen(text) < 3 || !read_number(arena_string(use->memory, text, 3), &version) ||
        version < 100 || find_word(text + 3, "es\0core\0compatibility\0") + !text[3] < 0)
        return false;
    use->settings->default_version = version;
    use->settings->default_is_es = version == 100 || strcmp(text + 3, "es") == 0;
    return true;
}

static bool choose(const flag_use *use, const char *off_then_on)
{
    int index = find_word(use->arguments[0], off_then_on);
    if (index >= 0)
        *bool_field(use) = index == 1;
    return index >= 0;
}

static bool set_depth_range(const flag_use *use)
{
    return choose(use, "vulkan\0opengl\0");
}

static bool set_window_origin(const flag_use *use)
{
    return choose(use, "upper-left\0lower-left\0");
}

static bool add_macro(const flag_use *use)
{
    const char *text = use->arguments[0];
    size_t length = strcspn(text, "=");
    bool defines = use->datum;
    if (length == 0 || (text[length] && !defines))
        return false;
    macro_option macro = {.name = arena_string(use->memory, text, length)};
    if (defines)
        macro.value = text[length] ? keep(use, text + length + 1) : "1";
    VECTOR_PUSH(use->memory, &use->settings->macros, macro);
    return true;
}

static bool add_include_folder(const flag_use *use)
{
    VECTOR_PUSH(use->memory, &use->settings->include_folders, keep(use, use->arguments[0]));
    return true;
}

static bool bind_automatically(const flag_use *use)
{
    use->settings->binds_used_first = true;
    return turn_off(use);
}

static bool add_binding_base(const flag_use *use)
{
    int kind = find_word(use->arguments[0],
                         "sampler\0texture\0combined\0image\0ubo\0ssbo\0acceleration\0");
    const char *stage = use->arguments[1];
    binding_base base = {(resource_class)kind, stage_from_name(stage, strlen(stage)), ALL_SPACES,
                         0};
    if (kind < 0 || (base.stage == SCL_STAGE_UNKNOWN && strcmp(stage, "all") != 0) ||
        (strcmp(use->arguments[2], "all") != 0 && !read_number(use->arguments[2], &base.set)) ||
        !read_number(use->arguments[3], &base.base) || base.base > INT32_MAX)
        return false;
    VECTOR_PUSH(use->memory, &use->settings->binding_bases, base);
    return true;
}

static bool add_shift(const flag_use *use)
{
    binding_shift shift = {.register_class = (register_class)use->datum, .space = ALL_SPACES};
    if (!read_number(use->arguments[0], &shift.shift) ||
        (strcmp(use->arguments[1], "all") != 0 && !read_number(use->arguments[1], &shift.space)))
        return false;
    VECTOR_PUSH(use->memory, &use->settings->shifts, shift);
    return true;
}

enum {
    BIND_ANY,
    BIND_BUFFER,
    BIND_COUNTER,
};

static bool add_binding(const flag_use *use)
{
    register_binding binding = {.buffers_only = use->datum == BIND_BUFFER};
    if (!read_register(use->arguments[0], &binding.register_class, &binding.number) ||
        !read_number(use->arguments[1], &binding.space) ||
        !read_number(use->arguments[2], &binding.binding) ||
        !read_number(use->arguments[3], &binding.set))
        return false;
    if (use->datum == BIND_COUNTER) {
        if (binding.register_class != REGISTER_UAV)
            return false;
        binding.register_class = REGISTER_COUNTER;
    }
    VECTOR_PUSH(use->memory, &use->settings->bindings, binding);
    return true;
}

static bool add_push_constants(const flag_use *use)
{
    enum {
        LARGEST_BUFFER = 65536
    };
    push_constant_buffer buffer = {0};
    register_class kind = REGISTER_TEXTURE;
    if (!read_register(use->arguments[0], &kind, &buffer.number) ||
        kind != REGISTER_CONSTANT_BUFFER || !read_number(use->arguments[1], &buffer.space) ||
        !read_number(use->arguments[2], &buffer.offset) ||
        !read_number(use->arguments[3], &buffer.size) || (buffer.offset | buffer.size) % 4 ||
        buffer.size == 0 || buffer.size > LARGEST_BUFFER || buffer.offset > LARGEST_BUFFER)
        return false;
    VECTOR_PUSH(use->memory, &use->settings->push_constants, buffer);
    return true;
}

static bool add_stream_output(const flag_use *use)
{
    stream_output entry = {0};
    if (!read_number(use->arguments[0], &entry.stream) || entry.stream >= STREAM_BUFFER_COUNT ||
        !read_number(use->arguments[2], &entry.semantic_index) ||
        !read_number(use->arguments[3], &entry.first_component) || entry.first_component > 3 ||
        !read_number(use->arguments[4], &entry.component_count) || entry.component_count > 255 ||
        !read_number(use->arguments[5], &entry.buffer) || entry.buffer >= STREAM_BUFFER_COUNT)
        return false;
    if (strcmp(use->arguments[1], "-") != 0)
        entry.semantic = keep(use, use->arguments[1]);
    /* A shader's own entries replace the caller's, which its options only borrow. */
    if (use->origin == FROM_SHADER && use->settings->stream_outputs.capacity == 0)
        use->settings->stream_outputs.count = 0;
    VECTOR_PUSH(use->memory, &use->settings->stream_outputs, entry);
    return true;
}

static bool set_stream_stride(const flag_use *use)
{
    uint32_t buffer = 0;
    uint32_t stride = 0;
    if (!read_number(use->arguments[0], &buffer) || buffer >= STREAM_BUFFER_COUNT ||
        !read_number(use->arguments[1], &stride) || stride % 4)
        return false;
    use->settings->stream_strides[buffer] = stride;
    return true;
}

static bool set_binding_stride(const flag_use *use)
{
    return read_number(use->arguments[0], &use->settings->stage_binding_stride);
}

static bool set_sample_count(const flag_use *use)
{
    uint32_t count = 0;
    use->settings->specializes_sample_count = strcmp(use->arguments[0], "specialized") == 0;
    if (use->settings->specializes_sample_count)
        return true;
    if (!read_number(use->arguments[0], &count) || count == 0 || count > 64 || count & (count - 1))
        return false;
    use->settings->sample_count = count;
    return true;
}

static bool set_output_swizzle(const flag_use *use)
{
    static const char letters[] = "xyzwrgba";
    const char *swizzle = use->arguments[1];
    uint32_t target = 0;
    if (!read_number(use->arguments[0], &target) || target >= OUTPUT_SWIZZLE_COUNT ||
        strlen(swizzle) != 4 || strspn(swizzle, letters) != 4)
        return false;
    for (size_t i = 0; i < 4; i++)
        use->settings->output_swizzles[target][i] =
            (uint8_t)((strchr(letters, swizzle[i]) - letters) % 4);
    return true;
}

/* Ends the text at the first `mark`, and returns what follows that, or "". */
static char *cut_at(char *text, char mark)
{
    char *found = strchr(text, mark);
    if (!found)
        return text + strlen(text);
    *found = '\0';
    return found + 1;
}

static bool read_byte(const char *text, uint8_t *number)
{
    uint32_t value = 0;
    bool fits = read_number(text, &value) && value <= UINT8_MAX;
    *number = (uint8_t)value;
    return fits;
}

/* Such as "v1.xy:float@1". */
static bool read_register_part(char *text, scl_register_part *part)
{
    static const char components[] = "xyzw";
    char *mask = cut_at(text, '.');
    char *kind = cut_at(mask, ':');
    const char *place = cut_at(kind, '@');
    const char *first = strstr(components, mask);
    if (*text != 'v' || !first)
        return false;
    part->patch = strncmp(text, "vpc", 3) == 0;
    part->kind = (uint8_t)find_word(kind, "float\0int\0uint\0position\0clip\0cull\0");
    part->mask = (uint8_t)(((1U << strlen(mask)) - 1) << (first - components));
    return read_byte(text + (part->patch ? 3 : 1), &part->number) && read_byte(place, &part->place);
}

static bool set_previous_outputs(const flag_use *use)
{
    char *item = (char *)keep(use, use->arguments[0]);
    size_t most = 1;
    for (const char *at = item; *at; at++)
        most += *at == ',';
    scl_register_part *parts = ARENA_ARRAY(use->memory, scl_register_part, most);
    uint32_t count = 0;
    for (char *next = NULL; *item; item = next) {
        next = cut_at(item, ',');
        if (!read_register_part(item, &parts[count++]))
            return false;
    }
    return options_set_previous_outputs(use->settings, (scl_register_parts){parts, count});
}

static bool set_exchanged_outputs(const flag_use *use)
{
    uint8_t others[SCL_EXCHANGED_LOCATIONS];
    for (size_t i = 0; i < SCL_EXCHANGED_LOCATIONS; i++)
        others[i] = (uint8_t)i;
    for (char *item = (char *)keep(use, use->arguments[0]), *next = NULL; *item; item = next) {
        uint8_t first = 0;
        uint8_t second = 0;
        next = cut_at(item, ',');
        if (!read_byte(cut_at(item, ':'), &second) || !read_byte(item, &first) ||
            first >= SCL_EXCHANGED_LOCATIONS || second >= SCL_EXCHANGED_LOCATIONS)
            return false;
        others[first] = second;
        others[second] = first;
    }
    return options_exchange_outputs(use->settings, others);
}

static bool set_input_primitive(const flag_use *use)
{
    static const uint32_t vertices[] = {1, 2, 3, 4, 6};
    int index = find_word(use->arguments[0], "point\0line\0triangle\0lineadj\0triangleadj\0");
    if (index >= 0)
        use->settings->input_vertices = vertices[index];
    return index >= 0;
}

static bool set_tessellator(const flag_use *use)
{
    enum {
        SPACINGS = SCL_FIT_EQUAL_SPACING | SCL_FIT_EVEN_SPACING | SCL_FIT_ODD_SPACING,
        WINDINGS = SCL_FIT_CLOCKWISE | SCL_FIT_COUNTERCLOCKWISE,
    };
    static const uint8_t replaced[] = {UINT8_MAX, SPACINGS, SPACINGS, SPACINGS,
                                       WINDINGS,  WINDINGS, 0};
    int index = find_word(use->arguments[0], "none\0equal_spacing\0fractional_even_spacing\0"
                                             "fractional_odd_spacing\0cw\0ccw\0point_mode\0");
    if (index < 0)
        return false;
    options *settings = use->settings;
    settings->sets_tessellator = true;
    settings->tessellator = (settings->tessellator & ~(uint32_t)replaced[index]) | 1U << index >> 1;
    return true;
}

typedef struct flag {
    /* `arguments` holds one word for each. A spelling that ends in '=' is joined to its argument;
     * a spelling of one letter may be. */
    scl_flag about;
    bool (*apply)(const flag_use *use);
    uint32_t datum;
    bool caller_only;
} flag;

#define FIELD(name) offsetof(options, name)

/* clang-format off */
static const flag flag_table[] = {
    {{"-E", "", "Preprocess GLSL, and write the text."}, set_mode, MODE_PREPROCESS, true},
    {{"-fsyntax-only", "", "Check the shader and write nothing."}, set_mode, MODE_SYNTAX_ONLY, true},
    {{"--disassemble", "", "Write DXBC as a listing."}, set_mode, MODE_DISASSEMBLE, true},
    {{"--assemble", "", "Write a listing as DXBC."}, set_mode, MODE_ASSEMBLE, true},
    {{"--reflect", "", "Write resources, block layouts and stage interfaces as JSON."}, set_mode, MODE_REFLECT, true},
    {{"--print-ir", "", "Write the IR as the SPIR-V writer gets it."}, set_mode, MODE_PRINT_IR, true},
    {{"--print-ir=", "PASS", "Write the IR after front-end, dead-code, merge-arrays or interface."}, set_mode, MODE_PRINT_IR, true},
    {{"--validate-ir", "", "Check the IR after every pass, as debug builds always do."}, turn_on, FIELD(validate_ir), false},
    {{"-g", "", "Add local names, the source text and line numbers."}, turn_on, FIELD(debug_info), false},
    {{"--source-debug-info", "", "As -g, with NonSemantic.Shader.DebugInfo.100 for debuggers such as RenderDoc."}, ask_for_source_debugging, FIELD(source_debug_info), false},
    {{"-O0", "", "Turn off the optional passes."}, turn_off, FIELD(optimize), false},
    {{"-O", "", "Run the optional passes, which is the default. The command adds SPIRV-Tools' optimiser."}, turn_on, FIELD(optimize), false},
    {{"-Os", "", "The same, with that optimiser set for size."}, turn_on, FIELD(optimize), false},
    {{"-w", "", "Give no warnings."}, turn_on, FIELD(no_warnings), false},
    {{"-Werror", "", "Make warnings errors."}, turn_on, FIELD(warnings_are_errors), false},
    {{"--target-env=", "ENV", "Target vulkan1.0 to vulkan1.4, or vulkan1.1spv1.4. The default is the lowest that the shader needs."}, set_target, 0, false},
    {{"--target-spv=", "VERSION", "Target spv1.0 to spv1.6."}, set_spirv_version, 0, false},
    {{"--feature=", "NAME", "Say that the device has a feature, such as shaderDemoteToHelperInvocation."}, set_feature, true, false},
    {{"--no-feature=", "NAME", "Say that it lacks one: the code does without it, or the shader is refused."}, set_feature, false, false},
    {{"--limit=", "NAME=VALUE", "Give one of its limits, such as maxClipDistances=8. A shader that passes it is refused."}, set_limit, 0, false},
    {{"-fvk-invert-y", "", "Negate the y of the position that a vertex, domain or geometry shader writes."}, turn_on, FIELD(invert_y), false},
    {{"--exchange-outputs=", "LIST", "Exchange pairs of output locations, such as 16:0,17:3."}, set_exchanged_outputs, 0, false},

    {{"-fshader-stage=", "STAGE", "Give the stage of GLSL that has no pragma for it: vert, frag, comp and so on."}, set_stage, 0, false},
    {{"-D", "NAME[=VALUE]", "Define a macro."}, add_macro, true, false},
    {{"-U", "NAME", "Undefine a macro."}, add_macro, false, false},
    {{"-I", "FOLDER", "Look for included files there."}, add_include_folder, 0, true},
    {{"-std=", "VERSION", "Give the version of GLSL that has no #version, such as 450 or 310es."}, set_default_version, 0, false},
    {{"--dialect=", "vulkan|opengl|both", "Refuse what that API's GLSL forbids. The default is both."}, set_dialect, 0, false},
    {{"--depth-range=", "vulkan|opengl", "With opengl, clip-space depth runs from -w to w."}, set_depth_range, FIELD(opengl_depth_range), false},
    {{"--window-origin=", "upper-left|lower-left", "With lower-left, window y runs upwards, as in OpenGL."}, set_window_origin, FIELD(lower_left_origin), false},
    {{"-fnan-clamp", "", "Make min, max and clamp pass over a NaN."}, turn_on, FIELD(clamps_nan), false},
    {{"-fauto-combined-image-sampler", "", "Make each texture a combined image sampler, and drop the samplers."}, turn_on, FIELD(combines_samplers), false},
    {{"-fauto-bind-uniforms", "", "Choose missing bindings as glslc does: for the resources that are used first."}, bind_automatically, FIELD(requires_bindings), false},
    {{"-fno-auto-bind-uniforms", "", "Refuse a resource with no binding, and loose uniforms."}, turn_on, FIELD(requires_bindings), false},
    {{"-fauto-map-locations", "", "Choose missing locations, which is the default."}, turn_off, FIELD(requires_locations), false},
    {{"-fno-auto-map-locations", "", "Refuse an input or output with no location."}, turn_on, FIELD(requires_locations), false},
    {{"--binding-base", "KIND STAGE|all SET|all BASE", "Add BASE to GLSL's bindings of one kind: sampler, texture, combined, image, ubo, ssbo or acceleration."}, add_binding_base, 0, false},
    {{"--direct3d-floats", "", "Treat denormals, infinities and NaN as DXBC does, where the device can."}, turn_on, FIELD(direct3d_floats), false},
    {{"--tessellator=", "MODE", "Give either tessellation stage a spacing, cw, ccw or point_mode, or none, in place of its layout's."}, set_tessellator, 0, false},

    {{"-fvk-t-shift", "SHIFT SPACE|all", "Start the bindings of t registers there, instead of at 0."}, add_shift, REGISTER_TEXTURE, false},
    {{"-fvk-s-shift", "SHIFT SPACE|all", "The same for s registers (128)."}, add_shift, REGISTER_SAMPLER, false},
    {{"-fvk-b-shift", "SHIFT SPACE|all", "The same for b registers (256)."}, add_shift, REGISTER_CONSTANT_BUFFER, false},
    {{"-fvk-u-shift", "SHIFT SPACE|all", "The same for u registers (384)."}, add_shift, REGISTER_UAV, false},
    {{"--counter-shift", "SHIFT SPACE|all", "The same for the counters of UAVs (512)."}, add_shift, REGISTER_COUNTER, false},
    {{"--stage-binding-stride=", "N", "Add N times the stage's index to each DXBC binding."}, set_binding_stride, 0, false},
    {{"-fvk-bind-register", "REGISTER SPACE BINDING SET", "Give one register, such as t3, its binding."}, add_binding, BIND_ANY, false},
    {{"--bind-buffer", "REGISTER SPACE BINDING SET", "The same, but only if the register holds a buffer; then it wins."}, add_binding, BIND_BUFFER, false},
    {{"--bind-counter", "REGISTER SPACE BINDING SET", "Give the counter of a u register its binding."}, add_binding, BIND_COUNTER, false},
    {{"--push-constants", "REGISTER SPACE OFFSET SIZE", "Read a b register from those bytes of the push constants."}, add_push_constants, 0, false},
    {{"--texel-buffers", "", "Make raw and structured buffers R32_UINT texel buffers."}, turn_on, FIELD(texel_buffers), false},
    {{"--texel-counters", "", "Make the counters of UAVs R32_UINT texel buffers."}, turn_on, FIELD(texel_counters), false},
    {{"--stream-output", "STREAM SEMANTIC INDEX FIRST COUNT BUFFER", "Capture components of an output next in that buffer. The semantic - leaves a gap."}, add_stream_output, 0, false},
    {{"--stream-stride", "BUFFER BYTES", "Give the stride of a stream-output buffer."}, set_stream_stride, 0, false},
    {{"--sample-count=", "N", "Give the rasteriser's sample count, or 'specialized'."}, set_sample_count, 0, false},
    {{"--output-swizzle", "TARGET SWIZZLE", "Write a render target through a swizzle, such as bgra."}, set_output_swizzle, 0, false},
    {{"--dual-source-blend", "", "Make o0 and o1 the two sources of target 0."}, turn_on, FIELD(dual_source_blend), false},
    {{"--previous-outputs=", "LIST", "Read only what the stage before writes, such as v0.xyzw:position@0,v1.xy:uint@1."}, set_previous_outputs, 0, false},
    {{"--input-primitive=", "PRIMITIVE", "Give a geometry shader a point, line, triangle, lineadj or triangleadj, whatever it declares."}, set_input_primitive, 0, false},
    {{"--shared-memory-barriers", "", "Add a barrier between a write to shared memory and a read, in either order."}, turn_on, FIELD(shared_memory_barriers), false},
    {{"--zero-shared-memory", "", "Fill shared memory with zeros before the shader starts."}, turn_on, FIELD(zero_shared_memory), false},
    {{"--native-conversions", "", "Say that the driver's conversions saturate, and round halves toward zero, as RADV's do."}, turn_on, FIELD(native_conversions), false},
    {{"--no-native-conversions", "", "Do not count on that, which is the default."}, turn_off, FIELD(native_conversions), false},
    {{"--fused-mad", "", "Write each mad as one Fma. For a driver that fuses mul then add too, as RADV does."}, turn_on, FIELD(fused_mad), false},
    {{"--no-fused-mad", "", "Leave that to the driver where it is free to, which is the default."}, turn_off, FIELD(fused_mad), false},
    {{"--verify-checksum", "", "Warn if a container's checksum is wrong."}, turn_on, FIELD(verify_checksum), false},
};
/* clang-format on */

bool scl_describe_flag(size_t index, scl_flag *description)
{
    if (index < COUNT_OF(flag_table))
        *description = flag_table[index].about;
    return index < COUNT_OF(flag_table);
}

static size_t argument_count(const flag *row)
{
    size_t count = row->about.arguments[0] != '\0';
    for (const char *at = row->about.arguments; *at; at++)
        count += *at == ' ';
    return count;
}

/* Stores what follows the spelling in the same word, where that is the flag's argument. */
static const flag *find_flag(const char *word, const char **joined)
{
    for (const flag *row = flag_table; row < flag_table + COUNT_OF(flag_table); row++) {
        size_t length = strlen(row->about.spelling);
        if (strncmp(word, row->about.spelling, length) != 0)
            continue;
        bool ends_in_equals = row->about.spelling[length - 1] == '=';
        if (ends_in_equals || (word[length] && length == 2 && argument_count(row) == 1)) {
            *joined = word + length;
            return row;
        }
        if (!word[length])
            return row;
    }
    return NULL;
}

const char *options_parse_words(options *settings, arena *memory, option_origin origin,
                                const char *const *words, size_t count, size_t *taken)
{
    flag_use use = {.settings = settings, .memory = memory, .origin = origin};
    *taken = count > 0;
    const flag *row = count ? find_flag(words[0], &use.arguments[0]) : NULL;
    if (!row)
        return arena_printf(memory, "unknown flag '%.200s'", count ? words[0] : "");
    if (row->caller_only && origin == FROM_SHADER)
        return arena_printf(memory, "a shader cannot carry the flag '%s'", row->about.spelling);

    size_t wanted = use.arguments[0] ? 0 : argument_count(row);
    *taken = wanted < count ? wanted + 1 : count;
    for (size_t i = 1; i < *taken; i++)
        use.arguments[i - 1] = words[i];
    use.datum = row->datum;
    if (wanted < count && row->apply(&use))
        return NULL;

    text_buffer fault = {.memory = memory};
    for (size_t i = 0; i < *taken; i++)
        text_printf(&fault, "%s%.200s", i ? " " : "cannot read '", words[i]);
    text_printf(&fault, "'; the form is '%s%s%s'. %s", row->about.spelling,
                strchr(row->about.spelling, '=') ? "" : " ", row->about.arguments, row->about.help);
    fault.bytes.count--; /* the help's full stop */
    return text_string(&fault);
}

static bool parts_words(char character)
{
    return character == ' ' || character == '\0' || (character >= '\t' && character <= '\r');
}

const char *options_parse(options *settings, arena *memory, option_origin origin, const char *flags,
                          size_t length)
{
    VECTOR(const char *) words = {0};
    char *out = arena_allocate(memory, length + 1);
    for (size_t at = 0; at < length; at++) {
        if (parts_words(flags[at]))
            continue;
        VECTOR_PUSH(memory, &words, out);
        bool quoted = false;
        for (; at < length && (quoted || !parts_words(flags[at])); at++) {
            if (flags[at] == '"')
                quoted = !quoted;
            else
                *out++ = flags[at];
        }
        *out++ = '\0';
        if (quoted)
            return "the flags have a double quote that is never closed";
    }
    for (size_t at = 0, taken = 0; at < words.count; at += taken) {
        const char *fault = options_parse_words(settings, memory, origin, words.items + at,
                                                words.count - at, &taken);
        if (fault)
            return fault;
    }
    return NULL;
}
