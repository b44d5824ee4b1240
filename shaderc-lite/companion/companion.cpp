/* The companion library: the only C++ of the product, since SPIRV-Tools is C++. */
#include "companion.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <exception>
/* A SPIRV-Tools from a later compiler expects our C++ runtime to have set up std::cerr. */
#include <iostream>
#include <map>
#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>
#include <string>
#include <vector>

namespace
{

using words = std::vector<uint32_t>;

/* Both are indexed by SPIR-V's minor version. */
constexpr unsigned last_minor = 6;
constexpr spv_target_env vulkan_targets[last_minor + 1] = {
    SPV_ENV_VULKAN_1_0,           SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_1,
    SPV_ENV_VULKAN_1_1_SPIRV_1_4, SPV_ENV_VULKAN_1_2, SPV_ENV_VULKAN_1_3};
constexpr spv_target_env plain_targets[last_minor + 1] = {
    SPV_ENV_UNIVERSAL_1_0, SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2, SPV_ENV_UNIVERSAL_1_3,
    SPV_ENV_UNIVERSAL_1_4, SPV_ENV_UNIVERSAL_1_5, SPV_ENV_UNIVERSAL_1_6};

spv_target_env target_of(const words &module)
{
    return vulkan_targets[module.size() > 1 ? std::min(module[1] >> 8 & 0xff, last_minor) : 0];
}

spvtools::MessageConsumer collect(std::string &faults, bool with_place)
{
    return [&faults, with_place](spv_message_level_t level, const char *,
                                 const spv_position_t &place, const char *message) {
        if (level > SPV_MSG_ERROR || !faults.empty())
            return;
        if (with_place)
            faults = std::to_string(place.line + 1) + ":" + std::to_string(place.column + 1) + ": ";
        faults += message;
        faults.erase(faults.find_last_not_of(" \n") + 1);
    };
}

std::string bytes_of(const words &module)
{
    return {reinterpret_cast<const char *>(module.data()), module.size() * sizeof(uint32_t)};
}

bool validate(const words &module, bool scalar, std::string &output)
{
    spvtools::SpirvTools tools(target_of(module));
    tools.SetMessageConsumer(collect(output, false));
    spvtools::ValidatorOptions options;
    options.SetScalarBlockLayout(scalar);
    options.SetWorkgroupScalarBlockLayout(scalar);
    options.SetUniformBufferStandardLayout(scalar);
    options.SetAllowLocalSizeId(true);
    return tools.Validate(module.data(), module.size(), options);
}

/* SPIRV-Tools makes friendly names unique in a time that is quadratic in the repeats of one. */
bool repeats_names(const words &module)
{
    constexpr uint32_t op_name = 5;
    constexpr size_t most_clashes = 200000;
    std::map<words, size_t> seen;
    size_t clashes = 0;
    for (size_t at = 5, length; at < module.size(); at += length) {
        length = module[at] >> 16;
        if (length == 0 || length > module.size() - at)
            break;
        if ((module[at] & 0xffff) == op_name && length > 2)
            clashes += seen[words(&module[at + 2], &module[at] + length)]++;
    }
    return clashes > most_clashes;
}

bool disassemble(const words &module, std::string &output)
{
    spvtools::SpirvTools tools(plain_targets[last_minor]);
    tools.SetMessageConsumer(collect(output, false));
    const uint32_t names = repeats_names(module) ? SPV_BINARY_TO_TEXT_OPTION_NONE
                                                 : SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
    return tools.Disassemble(module, &output, names | SPV_BINARY_TO_TEXT_OPTION_INDENT);
}

/* Whatever is new in a module is announced by its version, a capability or an instruction set. */
bool is_too_new(const std::string &fault)
{
    static const char *const starts[] = {"Invalid capability",
                                         "Invalid extended instruction import",
                                         "Invalid SPIR-V binary version", "Invalid SPIR-V header"};
    return std::any_of(std::begin(starts), std::end(starts),
                       [&fault](const char *start) { return fault.rfind(start, 0) == 0; });
}

bool assemble(const std::string &text, std::string &output)
{
    const std::string label = "; Version: 1.";
    const size_t found = text.find(label);
    const unsigned minor =
        found == std::string::npos ? 0 : static_cast<unsigned>(text[found + label.size()] - '0');
    spvtools::SpirvTools tools(plain_targets[std::min(minor, last_minor)]);
    tools.SetMessageConsumer(collect(output, true));
    words module;
    if (!tools.Assemble(text, &module))
        return false;
    output = bytes_of(module);
    return true;
}

bool optimize(const words &module, bool for_size, std::string &output)
{
    spvtools::Optimizer optimizer(target_of(module));
    optimizer.SetMessageConsumer(collect(output, false));
    if (for_size)
        optimizer.RegisterSizePasses();
    else
        optimizer.RegisterPerformancePasses();
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    options.set_preserve_bindings(true);
    options.set_preserve_spec_constants(true);
    words result;
    if (!optimizer.Run(module.data(), module.size(), &result, options))
        return false;
    output = bytes_of(result);
    return true;
}

bool run(companion_job job, const char *input, size_t size, std::string &output)
{
    if (job == COMPANION_ASSEMBLE)
        return assemble(std::string(input, size), output);
    if (size == 0 || size % sizeof(uint32_t) != 0) {
        output = "the size of SPIR-V must be a positive multiple of four bytes";
        return false;
    }
    words module(size / sizeof(uint32_t));
    std::memcpy(module.data(), input, size);
    if (job == COMPANION_DISASSEMBLE)
        return disassemble(module, output);
    if (job == COMPANION_VALIDATE || job == COMPANION_VALIDATE_SCALAR)
        return validate(module, job == COMPANION_VALIDATE_SCALAR, output);
    return optimize(module, job == COMPANION_OPTIMIZE_SIZE, output);
}

} // namespace

extern "C" __attribute__((visibility("default"))) bool
liveshader_companion_run(companion_job job, const void *input, size_t size,
                         companion_output *output)
{
    *output = {};
    try {
        std::string product;
        const bool succeeded = run(job, static_cast<const char *>(input), size, product);
        output->bytes = static_cast<char *>(std::malloc(product.size() + 1));
        if (!output->bytes)
            return false;
        std::memcpy(output->bytes, product.c_str(), product.size() + 1);
        output->size = product.size();
        output->too_new = !succeeded && job != COMPANION_ASSEMBLE && is_too_new(product);
        return succeeded;
    } catch (const std::exception &) {
        return false;
    }
}
