/* Reads what a module says of floats and memory that SPIRV-Cross would lose. */
#include "semantics.hpp"

#include <GLSL.std.450.h>
#include <map>
#include <spirv.hpp>

namespace
{

/* Of SPV_KHR_float_controls2, which older headers lack. */
constexpr uint32_t mode_fast_math_default = 6028;
constexpr uint32_t allow_contract = 0x10000;
constexpr uint32_t ignores_special_values = 7; /* NotNaN, NotInf and NSZ */

struct instruction {
    const uint32_t *words;

    spv::Op opcode() const
    {
        return spv::Op(words[0] & spv::OpCodeMask);
    }
    uint32_t length() const
    {
        return words[0] >> spv::WordCountShift;
    }
    uint32_t operator[](uint32_t index) const
    {
        return index < length() ? words[index] : 0;
    }
};

using instructions = std::vector<instruction>;

/* Where the values among the operands start and end, for what a driver may contract. */
std::pair<uint32_t, uint32_t> arithmetic_operands(instruction in)
{
    switch (in.opcode()) {
    case spv::OpFNegate:
    case spv::OpFAdd:
    case spv::OpFSub:
    case spv::OpFMul:
    case spv::OpFDiv:
    case spv::OpFRem:
    case spv::OpFMod:
    case spv::OpVectorTimesScalar:
    case spv::OpMatrixTimesScalar:
    case spv::OpVectorTimesMatrix:
    case spv::OpMatrixTimesVector:
    case spv::OpMatrixTimesMatrix:
    case spv::OpDot:
        return {3, in.length()};
    case spv::OpExtInst:
        return {5, in[4] == GLSLstd450Fma ? in.length() : 0};
    default:
        return {0, 0};
    }
}

/* The same, with what only moves components. */
std::pair<uint32_t, uint32_t> value_operands(instruction in)
{
    switch (in.opcode()) {
    case spv::OpCompositeExtract:
        return {3, 4};
    case spv::OpVectorShuffle:
        return {3, 5};
    case spv::OpCompositeConstruct:
        return {3, in.length()};
    default:
        return arithmetic_operands(in);
    }
}

/* The default fast-math flags, by the id of a scalar type. */
std::map<uint32_t, uint32_t> read_fast_math(const instructions &all, uint32_t entry_function)
{
    std::map<uint32_t, uint32_t> constants, defaults;
    for (instruction in : all)
        if (in.opcode() == spv::OpConstant)
            constants[in[2]] = in[3];
    for (instruction in : all)
        if (in.opcode() == spv::OpExecutionModeId && in[1] == entry_function &&
            in[2] == mode_fast_math_default)
            defaults[in[3]] = constants[in[4]];
    return defaults;
}

std::set<uint32_t> find_precise(const instructions &all, std::map<uint32_t, uint32_t> fast_math)
{
    const bool has_controls2 = !fast_math.empty();
    std::map<uint32_t, bool> said; /* by a decoration */
    for (instruction in : all) {
        if (in.opcode() == spv::OpDecorate && in[2] == spv::DecorationNoContraction)
            said[in[1]] = true;
        if (in.opcode() == spv::OpDecorate && in[2] == spv::DecorationFPFastMathMode)
            said[in[1]] = (has_controls2 || in[3] != spv::FPFastMathModeFastMask) &&
                          !(in[3] & allow_contract);
        if ((in.opcode() == spv::OpTypeVector || in.opcode() == spv::OpTypeMatrix) &&
            fast_math.count(in[2]))
            fast_math[in[1]] = fast_math[in[2]];
    }
    std::set<uint32_t> precise, reached;
    for (auto next = all.rbegin(); next != all.rend(); ++next) {
        const instruction in = *next;
        const auto [first, end] = value_operands(in);
        if (first >= end)
            continue;
        const bool by_default = fast_math.count(in[1]) && !(fast_math[in[1]] & allow_contract);
        const bool is_exact =
            arithmetic_operands(in).second && (said.count(in[2]) ? said[in[2]] : by_default);
        if (is_exact && !reached.count(in[2]))
            precise.insert(in[2]);
        for (uint32_t i = first; i < end && (is_exact || reached.count(in[2])); i++)
            reached.insert(in[i]);
    }
    return precise;
}

std::string spell_float_mode(uint32_t mode, uint32_t bits)
{
    static const std::map<uint32_t, std::pair<spv::Capability, const char *>> modes = {
        {spv::ExecutionModeDenormPreserve, {spv::CapabilityDenormPreserve, "Keep denormals"}},
        {spv::ExecutionModeDenormFlushToZero,
         {spv::CapabilityDenormFlushToZero, "Flush denormals"}},
        {spv::ExecutionModeSignedZeroInfNanPreserve,
         {spv::CapabilitySignedZeroInfNanPreserve, "Keep -0, infinity and NaN"}},
        {spv::ExecutionModeRoundingModeRTE, {spv::CapabilityRoundingModeRTE, "Round to even"}},
        {spv::ExecutionModeRoundingModeRTZ, {spv::CapabilityRoundingModeRTZ, "Round towards zero"}},
    };
    const auto found = modes.find(mode);
    if (found == modes.end())
        return "";
    return "spirv_execution_mode(extensions = [\"SPV_KHR_float_controls\"], capabilities = [" +
           std::to_string(found->second.first) + "], " + std::to_string(mode) + ", " +
           std::to_string(bits) + "); // " + found->second.second + ".";
}

std::set<std::string> find_float_modes(const instructions &all, uint32_t entry_function,
                                       const std::map<uint32_t, uint32_t> &fast_math)
{
    std::set<std::string> lines;
    for (instruction in : all) {
        if (in.opcode() == spv::OpExecutionMode && in[1] == entry_function)
            lines.insert(spell_float_mode(in[2], in[3]));
        if (in.opcode() == spv::OpTypeFloat && fast_math.count(in[1]) &&
            ~fast_math.at(in[1]) & ignores_special_values)
            lines.insert(spell_float_mode(spv::ExecutionModeSignedZeroInfNanPreserve, in[2]));
    }
    lines.erase("");
    return lines;
}

void find_coherent(const instructions &all, module_semantics &found)
{
    std::map<uint32_t, uint32_t> variables; /* by pointer or image */
    const auto note = [&](uint32_t pointer, bool is_coherent, bool is_volatile) {
        if (is_coherent && variables.count(pointer))
            found.coherent.insert(variables[pointer]);
        if (is_volatile && variables.count(pointer))
            found.volatiles.insert(variables[pointer]);
    };
    const auto note_memory = [&](uint32_t pointer, uint32_t mask) {
        note(pointer, mask & spv::MemoryAccessNonPrivatePointerMask,
             mask & spv::MemoryAccessVolatileMask);
    };
    const auto note_texel = [&](uint32_t image, uint32_t mask) {
        note(image, mask & spv::ImageOperandsNonPrivateTexelMask,
             mask & spv::ImageOperandsVolatileTexelMask);
    };
    for (instruction in : all) {
        const spv::Op op = in.opcode();
        if (op == spv::OpVariable &&
            (in[3] == spv::StorageClassStorageBuffer || in[3] == spv::StorageClassUniform ||
             in[3] == spv::StorageClassUniformConstant))
            variables[in[2]] = in[2];
        if ((op == spv::OpAccessChain || op == spv::OpInBoundsAccessChain ||
             op == spv::OpCopyObject || op == spv::OpLoad) &&
            variables.count(in[3]))
            variables[in[2]] = variables[in[3]];
        if (op == spv::OpLoad)
            note_memory(in[3], in[4]);
        else if (op == spv::OpStore)
            note_memory(in[1], in[3]);
        else if (op == spv::OpImageRead || op == spv::OpImageSparseRead)
            note_texel(in[3], in[5]);
        else if (op == spv::OpImageWrite)
            note_texel(in[1], in[4]);
    }
}

} // namespace

module_semantics read_semantics(const std::vector<uint32_t> &words, uint32_t entry_function)
{
    instructions all;
    for (size_t at = 5; at < words.size(); at += all.back().length())
        all.push_back({&words[at]});
    const std::map<uint32_t, uint32_t> fast_math = read_fast_math(all, entry_function);
    module_semantics found;
    found.precise = find_precise(all, fast_math);
    found.float_modes = find_float_modes(all, entry_function, fast_math);
    find_coherent(all, found);
    return found;
}
