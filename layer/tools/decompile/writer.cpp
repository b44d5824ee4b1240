/* SPIR-V to GLSL: SPIRV-Cross, taught to keep what it would lose. */
#include "writer.hpp"

#include "semantics.hpp"
#include "words.hpp"

#include <spirv_cross/spirv_glsl.hpp>

namespace
{

using namespace spirv_cross;

constexpr uint32_t first_constant_binding = 256;

/* In the order of scl_stage. */
const spv::ExecutionModel models[] = {
    spv::ExecutionModelVertex,
    spv::ExecutionModelTessellationControl,
    spv::ExecutionModelTessellationEvaluation,
    spv::ExecutionModelGeometry,
    spv::ExecutionModelFragment,
    spv::ExecutionModelGLCompute,
    spv::ExecutionModelTaskEXT,
    spv::ExecutionModelMeshEXT,
    spv::ExecutionModelRayGenerationKHR,
    spv::ExecutionModelAnyHitKHR,
    spv::ExecutionModelClosestHitKHR,
    spv::ExecutionModelMissKHR,
    spv::ExecutionModelIntersectionKHR,
    spv::ExecutionModelCallableKHR,
};

struct image_op {
    uint32_t mask_index; /* of the operand that says which optional ones follow */
    bool compares;
};

const std::map<spv::Op, image_op> image_ops = {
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

bool is_sparse(const Instruction &instruction)
{
    return instruction.op >= spv::OpImageSparseSampleImplicitLod &&
           instruction.op <= spv::OpImageSparseRead;
}

scl_stage stage_of(spv::ExecutionModel model)
{
    const auto *found = std::find(std::begin(models), std::end(models), model);
    return found == std::end(models) ? SCL_STAGE_UNKNOWN : scl_stage(found - models);
}

class writer : public CompilerGLSL
{
  public:
    explicit writer(const glsl_request &request)
        : CompilerGLSL(request.words), layouts(request.layouts)
    {
        options.version = 460;
        options.es = false;
        options.vulkan_semantics = true;
        choose_entry(request);
        keep_semantics(read_semantics(request.words, ir.default_entry_point));
        for (const char *name : {"nmin", "nmax", "nclamp", "saturate"})
            reserved_names.insert(name);
        ir.for_each_typed_id<SPIRVariable>(
            [&](uint32_t, const SPIRVariable &variable) { name_variable(variable); });
        name_tables();
        keep_loop_exits();
        /* Vulkan ignores the flag; spell_comparison goes by the instruction. */
        ir.for_each_typed_id<SPIRType>([](uint32_t, SPIRType &type) { type.image.depth = false; });
    }

    glsl_outcome write()
    {
        outcome.text = compile();
        return outcome;
    }

  private:
    const constant_layouts *layouts;
    glsl_outcome outcome;
    std::set<std::string> float_modes;
    std::vector<std::string> helpers; /* declarations that the code turned out to need */
    bool has_declared_helpers = false;
    std::unordered_set<std::string> reserved_names;
    std::map<uint32_t, std::string> constant_buffers; /* DXBC's: the game's name, by variable */

    /* ---- Before writing ---- */

    /* When it moves a loop's test into a for statement, it drops the values that leave by it. */
    void keep_loop_exits()
    {
        ir.for_each_typed_id<SPIRBlock>([&](uint32_t, SPIRBlock &block) {
            if (block.merge == SPIRBlock::MergeLoop &&
                !get<SPIRBlock>(block.merge_block).phi_variables.empty())
                block.disable_block_optimization = true;
        });
    }

    void name_tables()
    {
        uint32_t count = 0;
        ir.for_each_typed_id<SPIRConstant>([&](uint32_t id, const SPIRConstant &constant) {
            if (!get<SPIRType>(constant.constant_type).array.empty() && get_name(id).empty())
                set_name(id, join("table", count++));
        });
    }

    void choose_entry(const glsl_request &request)
    {
        const SPIREntryPoint *chosen = nullptr;
        for (const auto &[id, entry] : ir.entry_points)
            if ((request.stage == SCL_STAGE_UNKNOWN || request.stage == stage_of(entry.model)) &&
                (request.entry.empty() || request.entry == entry.orig_name) &&
                (!chosen || id < chosen->self))
                chosen = &entry;
        if (!chosen || stage_of(chosen->model) == SCL_STAGE_UNKNOWN)
            throw std::runtime_error("the module has no such entry point");
        ir.default_entry_point = chosen->self;
        /* The others' resources may share bindings and names with this one's. */
        if (ir.entry_points.size() > 1)
            set_enabled_interface_variables(get_active_interface_variables());
    }

    void keep_semantics(const module_semantics &found)
    {
        /* Our compiler drops precision, and SPIRV-Cross would spend many copies on it. */
        for (auto &[id, meta] : ir.meta) {
            meta.decoration.decoration_flags.clear(spv::DecorationRelaxedPrecision);
            if (ir.ids[id].empty())
                meta.decoration.decoration_flags.clear(spv::DecorationNoContraction);
        }
        for (uint32_t id : found.precise) {
            set_decoration(id, spv::DecorationNoContraction);
            forced_temporaries.insert(id);
        }
        for (uint32_t id : found.coherent)
            set_decoration(id, spv::DecorationCoherent);
        for (uint32_t id : found.volatiles)
            set_decoration(id, spv::DecorationVolatile);
        float_modes = found.float_modes;
    }

    /* An override is fitted by its variables' names, so in a clash it is the block that yields. */
    void name_variable(const SPIRVariable &variable)
    {
        const SPIRType &type = get<SPIRType>(variable.basetype);
        const std::string name = get_name(variable.self);
        if (layouts && !is_builtin_variable(variable)) {
            set_name(variable.self, as_identifier(name));
            if (variable.storage == spv::StorageClassOutput && name.rfind("SV_", 0) != 0)
                set_name(variable.self, as_identifier("out_" + name));
            if (variable.storage == spv::StorageClassUniform && type.array.empty() &&
                has_decoration(type.self, spv::DecorationBlock))
                name_constant_buffer(variable, name);
        }
        if (type.basetype == SPIRType::Struct && !name.empty() && get_name(type.self) == name)
            set_name(type.self, as_identifier(name + "_block"));
    }

    void name_constant_buffer(const SPIRVariable &variable, const std::string &name)
    {
        const uint32_t space = get_decoration(variable.self, spv::DecorationDescriptorSet);
        const uint32_t binding = get_decoration(variable.self, spv::DecorationBinding);
        constant_buffers[variable.self] = name;
        set_name(variable.self,
                 join("cb", binding - first_constant_binding, space ? join("_space", space) : ""));
    }

    void replace_illegal_names() override
    {
        CompilerGLSL::replace_illegal_names(reserved_names);
        CompilerGLSL::replace_illegal_names();
    }

    /* ---- Declarations ---- */

    void emit_header() override
    {
        if (!helpers.empty() || !float_modes.empty())
            require_extension_internal("GL_EXT_spirv_intrinsics");
        header_lines = {
            join("#pragma shader_stage(", scl_stage_name(stage_of(get_execution_model())), ")")};
        if (layouts)
            header_lines.push_back("#pragma liveshader --direct3d-floats");
        CompilerGLSL::emit_header();
        for (const std::string &line : float_modes)
            statement(line);
        if (!float_modes.empty())
            statement("");
        has_declared_helpers = false;
    }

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

    std::string builtin_to_glsl(spv::BuiltIn builtin, spv::StorageClass storage) override
    {
        return builtin == spv::BuiltInPatchVertices
                   ? "gl_PatchVerticesIn"
                   : CompilerGLSL::builtin_to_glsl(builtin, storage);
    }

    /* SPIRV-Cross would give a texel buffer a sampler that it does not have. */
    std::string image_type_glsl(const SPIRType &type, uint32_t id) override
    {
        std::string name = CompilerGLSL::image_type_glsl(type, id);
        if (type.basetype != SPIRType::Image || !ends_with(name, "samplerBuffer"))
            return name;
        require_extension_internal("GL_EXT_samplerless_texture_functions");
        return name.replace(name.find("sampler"), std::string::npos, "textureBuffer");
    }

    /* A DXBC constant buffer is an array with its register's name, as large as the game declared
     * it. */
    void emit_buffer_block(const SPIRVariable &variable) override
    {
        const auto known = constant_buffers.find(variable.self);
        if (known == constant_buffers.end()) {
            CompilerGLSL::emit_buffer_block(variable);
            return;
        }
        add_resource_name(variable.self);
        const SPIRType &registers = get<SPIRType>(get<SPIRType>(variable.basetype).member_types[0]);
        const std::string array = to_name(variable.self);
        uint32_t count = to_array_size_literal(registers);
        if (const auto layout = layouts->find(known->second); layout != layouts->end()) {
            count = std::max(count, layout->second.register_count);
            outcome.constant_buffers[array] = layout->second;
        }
        const std::string block =
            as_identifier(array + "_" + (known->second == array ? "block" : known->second));
        statement(layout_for_variable(variable), "uniform ", block, " { ", type_to_glsl(registers),
                  " ", array, "[", count, "]; };");
        statement("");
    }

    std::string to_member_reference(uint32_t base, const SPIRType &type, uint32_t index,
                                    bool is_resolved) override
    {
        return constant_buffers.count(base)
                   ? ""
                   : CompilerGLSL::to_member_reference(base, type, index, is_resolved);
    }

    /* ---- Code ---- */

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

    void emit_instruction(const Instruction &instruction) override
    {
        const auto op = spv::Op(instruction.op);
        if (const auto kind = image_ops.find(op); kind != image_ops.end())
            emit_image_instruction(instruction, kind->second);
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

} // namespace

glsl_outcome write_glsl(const glsl_request &request)
{
    return writer(request).write();
}
