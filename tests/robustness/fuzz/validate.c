/* spirv-val, in this process. */
#include "validate.h"

#include "count.h"

#include <dlfcn.h>
#include <spirv-tools/libspirv.h>
#include <stdio.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    REMEMBERED_MODULES = 1 << 16
};

#define CALL(function) ((__typeof__(&function))dlsym(library(), #function))

static void *library(void)
{
    static void *handle;
    static bool was_sought;
    if (!was_sought)
        handle = dlopen(VALIDATOR, RTLD_NOW);
    was_sought = true;
    return handle;
}

bool validator_is_present(void)
{
    return library() != NULL;
}

static spv_context context_for(uint32_t version_word)
{
    static const char *const environments[] = {"vulkan1.0", "vulkan1.1",       "vulkan1.1",
                                               "vulkan1.1", "vulkan1.1spv1.4", "vulkan1.2",
                                               "vulkan1.3"};
    static spv_context contexts[COUNT_OF(environments)];
    size_t minor = (version_word >> 8 & 0xFF) % COUNT_OF(environments);
    spv_target_env environment = SPV_ENV_VULKAN_1_0;
    if (!contexts[minor] && CALL(spvParseTargetEnv)(environments[minor], &environment))
        contexts[minor] = CALL(spvContextCreate)(environment);
    return contexts[minor];
}

const char *validate_spirv(const uint32_t *words, size_t count, bool allows_scalar_layout)
{
    /* Validating takes far longer than compiling, and most mutations leave the module as it was. */
    static uint64_t known_valid[REMEMBERED_MODULES];
    static char complaint[512];
    uint64_t hash = XXH3_64bits_withSeed(words, count * sizeof *words, allows_scalar_layout);
    if (!library() || known_valid[hash % REMEMBERED_MODULES] == hash)
        return NULL;

    spv_validator_options options = CALL(spvValidatorOptionsCreate)();
    CALL(spvValidatorOptionsSetScalarBlockLayout)(options, allows_scalar_layout);
    spv_const_binary_t binary = {words, count};
    spv_diagnostic diagnostic = NULL;
    bool is_valid = CALL(spvValidateWithOptions)(context_for(words[1]), options, &binary,
                                                 &diagnostic) == SPV_SUCCESS;
    snprintf(complaint, sizeof complaint, "%s", diagnostic ? diagnostic->error : "no reason given");
    CALL(spvDiagnosticDestroy)(diagnostic);
    CALL(spvValidatorOptionsDestroy)(options);
    if (is_valid)
        known_valid[hash % REMEMBERED_MODULES] = hash;
    return is_valid ? NULL : complaint;
}
