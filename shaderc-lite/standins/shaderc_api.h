/* The binary interface of libshaderc's C API, in our own words. Its enumerations are ints. */
#ifndef STANDINS_SHADERC_API_H
#define STANDINS_SHADERC_API_H

#include <shaderc-lite/scl.h>

typedef struct shaderc_compiler shaderc_compiler;
typedef struct shaderc_options shaderc_options;
typedef struct shaderc_result shaderc_result;

enum {
    SHADERC_SUCCESS = 0,
    SHADERC_NO_STAGE = 1,
    SHADERC_COMPILE_ERROR = 2,
    SHADERC_INTERNAL_ERROR = 3,
    SHADERC_NO_RESULT = 4,
    SHADERC_BAD_ASSEMBLY = 5,
    SHADERC_BAD_CONFIGURATION = 8,
};

/* A failure has no name, and its reason for a text. */
typedef struct shaderc_include {
    const char *name;
    size_t name_length;
    const char *text;
    size_t text_length;
    void *user;
} shaderc_include;

typedef shaderc_include *(*shaderc_resolver)(void *user, const char *path, int is_angled,
                                             const char *includer, size_t depth);
typedef void (*shaderc_releaser)(void *user, shaderc_include *include);

SCL_API shaderc_compiler *shaderc_compiler_initialize(void);
SCL_API void shaderc_compiler_release(shaderc_compiler *compiler);

SCL_API shaderc_options *shaderc_compile_options_initialize(void);
SCL_API shaderc_options *shaderc_compile_options_clone(const shaderc_options *options);
SCL_API void shaderc_compile_options_release(shaderc_options *options);
SCL_API void shaderc_compile_options_add_macro_definition(shaderc_options *options,
                                                          const char *name, size_t name_length,
                                                          const char *value, size_t value_length);

/* Declares, or starts to define, a function that sets an option. */
#define SHADERC_SET(name, ...) \
    SCL_API void shaderc_compile_options_set_##name(shaderc_options *options, ##__VA_ARGS__)

SHADERC_SET(source_language, int language);
SHADERC_SET(generate_debug_info);
SHADERC_SET(optimization_level, int level);
SHADERC_SET(forced_version_profile, int version, int profile);
SHADERC_SET(include_callbacks, shaderc_resolver resolve, shaderc_releaser release, void *user);
SHADERC_SET(suppress_warnings);
SHADERC_SET(warnings_as_errors);
SHADERC_SET(target_env, int api, uint32_t version);
SHADERC_SET(target_spirv, int version);
SHADERC_SET(limit, int limit, int value);
SHADERC_SET(auto_bind_uniforms, bool on);
SHADERC_SET(auto_combined_image_sampler, bool on);
SHADERC_SET(auto_map_locations, bool on);
SHADERC_SET(binding_base, int resource, uint32_t base);
SHADERC_SET(binding_base_for_stage, int kind, int resource, uint32_t base);
SHADERC_SET(preserve_bindings, bool on);
SHADERC_SET(max_id_bound, uint32_t bound);
SHADERC_SET(vulkan_rules_relaxed, bool on);
SHADERC_SET(invert_y, bool on);
SHADERC_SET(nan_clamp, bool on);
SHADERC_SET(hlsl_offsets, bool on);
SHADERC_SET(hlsl_io_mapping, bool on);
SHADERC_SET(hlsl_functionality1, bool on);
SHADERC_SET(hlsl_16bit_types, bool on);
SHADERC_SET(hlsl_register_set_and_binding, const char *name, const char *set, const char *binding);
SHADERC_SET(hlsl_register_set_and_binding_for_stage, int kind, const char *name, const char *set,
            const char *binding);

/* The same, for a function that compiles. `kind` gives the stage. */
#define SHADERC_COMPILE(product)                                                               \
    SCL_API shaderc_result *shaderc_compile_into_##product(                                    \
        shaderc_compiler *compiler, const char *text, size_t size, int kind, const char *name, \
        const char *entry_point, const shaderc_options *options)

SHADERC_COMPILE(spv);
SHADERC_COMPILE(spv_assembly);
SHADERC_COMPILE(preprocessed_text);
SCL_API shaderc_result *shaderc_assemble_into_spv(shaderc_compiler *compiler, const char *text,
                                                  size_t size, const shaderc_options *options);

SCL_API void shaderc_result_release(shaderc_result *result);
SCL_API size_t shaderc_result_get_length(const shaderc_result *result);
SCL_API size_t shaderc_result_get_num_warnings(const shaderc_result *result);
SCL_API size_t shaderc_result_get_num_errors(const shaderc_result *result);
SCL_API int shaderc_result_get_compilation_status(const shaderc_result *result);
SCL_API const char *shaderc_result_get_bytes(const shaderc_result *result);
SCL_API const char *shaderc_result_get_error_message(const shaderc_result *result);

SCL_API void shaderc_get_spv_version(unsigned *version, unsigned *revision);
SCL_API bool shaderc_parse_version_profile(const char *text, int *version, int *profile);

#endif
