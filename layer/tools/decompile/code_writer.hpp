/* The instructions that SPIRV-Cross spells wrongly, or unreadably. Where GLSL has no spelling for
 * one, it becomes a function that GL_EXT_spirv_intrinsics declares. */
#ifndef DECOMPILE_CODE_WRITER_HPP
#define DECOMPILE_CODE_WRITER_HPP

#include "words.hpp"

#include <map>
#include <spirv_glsl.hpp>

using namespace spirv_cross;

struct image_op {
    uint32_t mask_index; /* of the operand that says which optional ones follow */
    bool compares;
};

inline const std::map<spv::Op, image_op> image_ops = {
    {spv::OpImageSampleImplicitLod, {4, false}},
    {spv::OpImageSampleExplicitLod, {4, false}},
    {spv::OpImageSampleDrefImplicitLod, {5, true}},
    {spv::OpImageSampleDrefExplicitLod, {5, true}},
    {spv::OpImageSampleProjImplicitLod, {4, false}},
    {spv::OpImageSampleProjExplicitLod, {4, false}},
    {spv::OpImageSampleProjDrefImplicitLod, {5, true}},
    {spv::OpImageSampleProjDrefExplicitLod, {5, true}},
    {spv::OpImageFetch, {4, false}},
    {spv::OpImageGather, {5, false}},
    {spv::OpImageDrefGather, {5, true}},
    {spv::OpImageSparseSampleImplicitLod, {4, false}},
    {spv::OpImageSparseSampleExplicitLod, {4, false}},
    {spv::OpImageSparseSampleDrefImplicitLod, {5, true}},
    {spv::OpImageSparseSampleDrefExplicitLod, {5, true}},
    {spv::OpImageSparseFetch, {4, false}},
    {spv::OpImageSparseGather, {5, false}},
    {spv::OpImageSparseDrefGather, {5, true}},
    {spv::OpImageSparseRead, {4, false}},
};

inline bool is_sparse(const Instruction &instruction)
{
    return instruction.op >= spv::OpImageSparseSampleImplicitLod &&
           instruction.op <= spv::OpImageSparseRead;
}

class code_writer : public CompilerGLSL
{
  protected:
    using CompilerGLSL::CompilerGLSL;

    std::vector<std::string> helpers; /* declarations that the code turned out to need */
    bool has_declared_helpers = false;

    void emit_function_prototype(SPIRFunction &function, const Bitset &flags) override
    {
        if (!has_declared_helpers && !helpers.empty()) {
            statement("// What GLSL lacks. Unlike min, max and clamp, nmin, nmax and nclamp pass "
                      "over a NaN.");
            for (const std::string &line : helpers)
                statement(line);
            statement("");
        }
        has_declared_helpers = true;
        CompilerGLSL::emit_function_prototype(function, flags);
    }

    void need_helper(const std::string &declaration)
    {
        if (std::find(helpers.begin(), helpers.end(), declaration) != helpers.end())
            return;
        helpers.push_back(declaration);
        force_recompile_guarantee_forward_progress();
    }

    void need_instruction(const char *name, uint32_t opcode, uint32_t result_type,
                          uint32_t operand_count)
    {
        const std::string type = type_to_glsl(get<SPIRType>(result_type));
        need_helper(join("spirv_instruction(set = \"GLSL.std.450\", id = ", opcode, ") ", type, " ",
                         name, "(", type, " x, ", type, " y",
                         operand_count > 2 ? join(", ", type, " z") : "", ");"));
    }

    bool is_splat(uint32_t id, float value)
    {
        const SPIRConstant *constant = maybe_get<SPIRConstant>(id);
        if (!constant || constant->specialization ||
            get<SPIRType>(constant->constant_type).basetype != SPIRType::Float)
            return false;
        for (uint32_t i = 0; i < constant->vector_size(); i++)
            if (constant->scalar_f32(0, i) != value)
                return false;
        return true;
    }

    /* SPIRV-Cross makes a texture a shadow one in all its uses, if one of them compares. */
    void spell_comparison(uint32_t sampled_image, bool compares)
    {
        if (compares)
            comparison_ids.insert(sampled_image);
        else
            comparison_ids.erase(sampled_image);
        SPIRExpression *pair = maybe_get<SPIRExpression>(sampled_image);
        const size_t open = pair ? pair->expression.find('(') : std::string::npos;
        if (open == std::string::npos ||
            expression_type(sampled_image).basetype != SPIRType::SampledImage ||
            pair->expression.rfind("sampler", 1) == std::string::npos ||
            pair->expression.find('[') < open)
            return;
        const bool is_shadow = ends_with(pair->expression.substr(0, open), "Shadow");
        if (is_shadow != compares)
            pair->expression.replace(is_shadow ? open - 6 : open, is_shadow ? 6 : 0,
                                     compares ? "Shadow" : "");
    }

    /* Spells an instruction as SPIR-V does. The operand at `literal`, if any, is no id. */
    void emit_raw(const Instruction &instruction, const std::string &name, uint32_t literal = 0)
    {
        const uint32_t *operands = stream(instruction);
        std::string parameters, arguments;
        for (uint32_t i = 2; i < instruction.length; i++) {
            const char *comma = i > 2 ? ", " : "";
            parameters +=
                join(comma, i == literal ? "spirv_literal int" : parameter_type(operands[i]),
                     " operand", i - 2);
            arguments += join(comma, i == literal ? join(operands[i])
                                                  : to_non_uniform_aware_expression(operands[i]));
        }
        need_helper(join("spirv_instruction(",
                         is_sparse(instruction) ? "capabilities = [41], " : "",
                         "id = ", instruction.op, ") ", type_to_glsl(get<SPIRType>(operands[0])),
                         " ", name, "(", parameters, ");"));
        emit_op(operands[0], operands[1], join(name, "(", arguments, ")"), false);
    }

    std::string parameter_type(uint32_t id)
    {
        const SPIRType &type = expression_type(id);
        const bool is_storage_image = type.basetype == SPIRType::Image && type.image.sampled == 2;
        return (is_storage_image ? "readonly "
                : type.pointer   ? "spirv_by_reference "
                                 : "") +
               type_to_glsl(type, id);
    }

    void emit_image_instruction(const Instruction &instruction, image_op kind)
    {
        const uint32_t *operands = stream(instruction), image = operands[2];
        const uint32_t mask = kind.mask_index < instruction.length ? operands[kind.mask_index] : 0;
        const SPIRType::ImageType shape = expression_type(image).image;
        const bool needs_shadow_lod =
            kind.compares && mask & (spv::ImageOperandsLodMask | spv::ImageOperandsBiasMask) &&
            (shape.dim == spv::DimCube || (shape.dim == spv::Dim2D && shape.arrayed));
        spell_comparison(image, kind.compares);
        if ((is_sparse(instruction) &&
             (shape.dim == spv::Dim1D || shape.dim == spv::DimBuffer || needs_shadow_lod)) ||
            (kind.compares && shape.dim == spv::Dim1D && !shape.arrayed) ||
            (shape.ms &&
             mask & (spv::ImageOperandsConstOffsetMask | spv::ImageOperandsOffsetMask))) {
            emit_raw(instruction, join("image_op_", instruction.op), kind.mask_index);
            return;
        }
        if (needs_shadow_lod)
            require_extension_internal("GL_EXT_texture_shadow_lod");
        /* While it knows of the comparison, it would write a gradient of zero for level zero. */
        comparison_ids.erase(image);
        CompilerGLSL::emit_instruction(instruction);
    }

    /* In GLSL the memory's type decides the sign; in SPIR-V the instruction does. */
    bool emit_atomic_of_other_sign(const Instruction &instruction)
    {
        static const char *const names[] = {"atomic_imin", "atomic_umin", "atomic_imax",
                                            "atomic_umax"};
        const uint32_t *operands = stream(instruction), which = instruction.op - spv::OpAtomicSMin;
        const SPIRType::BaseType type = get<SPIRType>(operands[0]).basetype;
        if ((type == SPIRType::Int || type == SPIRType::Int64) == (which % 2 == 0))
            return false;
        if (expression_type(operands[2]).storage == spv::StorageClassImage)
            throw std::runtime_error(
                "GLSL has no atomic minimum or maximum of another sign than its image's");
        emit_raw(instruction, names[which]);
        flush_all_atomic_capable_variables();
        return true;
    }

    bool is_per_vertex_distances(const SPIRVariable &variable)
    {
        return has_decoration(variable.self, spv::DecorationBuiltIn) &&
               get<SPIRType>(variable.basetype).array.size() == 2;
    }

    /* SPIRV-Cross knows that a vertex's position lies in gl_in or gl_out, but not its distances. */
    void emit_access_chain(const Instruction &instruction)
    {
        CompilerGLSL::emit_instruction(instruction);
        const SPIRVariable *base = maybe_get<SPIRVariable>(stream(instruction)[2]);
        if (!base || !is_per_vertex_distances(*base))
            return;
        std::string &text = get<SPIRExpression>(stream(instruction)[1]).expression;
        const size_t open = text.find('['), end = matching_bracket(text, open) + 1;
        const char *block = base->storage == spv::StorageClassInput ? "gl_in"
                            : get_execution_model() == spv::ExecutionModelMeshEXT
                                ? "gl_MeshVerticesEXT"
                                : "gl_out";
        if (open != std::string::npos && ends_with(text.substr(0, open), "Distance"))
            text = join(block, text.substr(open, end - open), ".", text.substr(0, open),
                        text.substr(end));
    }

    void emit_instruction(const Instruction &instruction) override
    {
        const auto op = spv::Op(instruction.op);
        if (const auto kind = image_ops.find(op); kind != image_ops.end())
            emit_image_instruction(instruction, kind->second);
        else if (op == spv::OpAccessChain)
            emit_access_chain(instruction);
        else if (op == spv::OpSMulExtended &&
                 expression_type(stream(instruction)[2]).basetype == SPIRType::UInt)
            emit_raw(instruction, "signed_multiply");
        else if (op == spv::OpFOrdNotEqual)
            emit_raw(instruction, "ordered_not_equal");
        else if (op < spv::OpAtomicSMin || op > spv::OpAtomicUMax ||
                 !emit_atomic_of_other_sign(instruction))
            CompilerGLSL::emit_instruction(instruction);
    }

    /* SPIRV-Cross would mark only the pair as non-uniform, and not the indices that make it so. */
    void emit_sampled_image_op(uint32_t result_type, uint32_t id, uint32_t image,
                               uint32_t sampler) override
    {
        CompilerGLSL::emit_sampled_image_op(result_type, id, image, sampler);
        get<SPIRExpression>(id).expression = join(type_to_glsl(get<SPIRType>(result_type), id), "(",
                                                  to_non_uniform_aware_expression(image), ", ",
                                                  to_non_uniform_aware_expression(sampler), ")");
    }

    /* SPIRV-Cross spells each of these with several tests for NaN. */
    void emit_glsl_op(uint32_t result_type, uint32_t id, uint32_t op, const uint32_t *arguments,
                      uint32_t count) override
    {
        if (op == GLSLstd450NMin || op == GLSLstd450NMax) {
            const char *name = op == GLSLstd450NMin ? "nmin" : "nmax";
            need_instruction(name, op, result_type, 2);
            emit_binary_func_op(result_type, id, arguments[0], arguments[1], name);
        } else if (op == GLSLstd450NClamp) {
            need_instruction("nclamp", op, result_type, 3);
            if (is_splat(arguments[1], 0) && is_splat(arguments[2], 1)) {
                const std::string type = type_to_glsl(get<SPIRType>(result_type));
                need_helper(join(type, " saturate(", type, " x) { return nclamp(x, ", type,
                                 "(0.0), ", type, "(1.0)); }"));
                emit_unary_func_op(result_type, id, arguments[0], "saturate");
            } else {
                emit_trinary_func_op(result_type, id, arguments[0], arguments[1], arguments[2],
                                     "nclamp");
            }
        } else {
            CompilerGLSL::emit_glsl_op(result_type, id, op, arguments, count);
        }
    }
};

#endif
