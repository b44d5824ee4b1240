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
    std::unordered_set<std::string> reserved_names;
    std::map<uint32_t, std::string> constant_buffers; /* DXBC's: the game's name, by variable */

    /* ---- Before writing ---- */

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
        if (!helpers.empty())
            statement("// Unlike min, max and clamp, these pass over a NaN.");
        for (const std::string &line : helpers)
            statement(line);
        if (!helpers.empty() || !float_modes.empty())
            statement("");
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
