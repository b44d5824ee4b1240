/* SPIR-V to GLSL: the entry point, names, modes and declarations. */
#include "writer.hpp"

#include "code_writer.hpp"
#include "semantics.hpp"
#include "words.hpp"

namespace
{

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

class writer : public code_writer
{
  public:
    explicit writer(const glsl_request &request)
        : code_writer(request.words), layouts(request.layouts)
    {
        options.version = 460;
        options.es = false;
        options.vulkan_semantics = true;
        choose_entry(request);
        keep_semantics(read_semantics(request.words, ir.default_entry_point));
        for (const char *name :
             {"nmin", "nmax", "nclamp", "saturate", "ordered_not_equal", "signed_multiply"})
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
        ir.for_each_typed_id<SPIRVariable>(
            [&](uint32_t, const SPIRVariable &variable) { size_distances(variable); });
        return outcome;
    }

  private:
    const constant_layouts *layouts;
    glsl_outcome outcome;
    std::set<std::string> float_modes;
    bool has_invariant_points = false;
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

    /* GLSL cannot say these in the first of the two stages, and has defaults for them in the
     * second. */
    std::string tessellator_flags() const
    {
        static const std::pair<spv::ExecutionMode, const char *> modes[] = {
            {spv::ExecutionModeSpacingEqual, "equal_spacing"},
            {spv::ExecutionModeSpacingFractionalEven, "fractional_even_spacing"},
            {spv::ExecutionModeSpacingFractionalOdd, "fractional_odd_spacing"},
            {spv::ExecutionModeVertexOrderCw, "cw"},
            {spv::ExecutionModeVertexOrderCcw, "ccw"},
            {spv::ExecutionModePointMode, "point_mode"},
        };
        std::string flags;
        for (const auto &[mode, word] : modes)
            if (get_execution_mode_bitset().get(mode))
                flags += join(" --tessellator=", word);
        if (get_execution_model() != spv::ExecutionModelTessellationEvaluation)
            return flags;
        const bool has_both =
            flags.find("spacing") != std::string::npos && flags.find("cw") != std::string::npos;
        return has_both ? "" : flags.empty() ? " --tessellator=none" : flags;
    }

    void emit_header() override
    {
        if (!helpers.empty() || !float_modes.empty())
            require_extension_internal("GL_EXT_spirv_intrinsics");
        header_lines = {
            join("#pragma shader_stage(", scl_stage_name(stage_of(get_execution_model())), ")")};
        if (layouts)
            header_lines.push_back("#pragma liveshader --direct3d-floats");
        if (const std::string flags = tessellator_flags(); !flags.empty())
            header_lines.push_back("#pragma liveshader" + flags);
        /* A control shader has no gl_Position of its own to redeclare. */
        has_invariant_points |=
            position_invariant && get_execution_model() == spv::ExecutionModelTessellationControl;
        if (has_invariant_points) {
            header_lines.push_back("#pragma STDGL invariant(all)");
            position_invariant = false;
        }
        CompilerGLSL::emit_header();
        for (const std::string &line : float_modes)
            statement(line);
        if (!float_modes.empty())
            statement("");
        has_declared_helpers = false;
    }

    std::string builtin_to_glsl(spv::BuiltIn builtin, spv::StorageClass storage) override
    {
        const spv::ExecutionModel model = get_execution_model();
        if ((builtin == spv::BuiltInLayer || builtin == spv::BuiltInViewportIndex) &&
            (model == spv::ExecutionModelVertex ||
             model == spv::ExecutionModelTessellationEvaluation))
            require_extension_internal("GL_ARB_shader_viewport_layer_array");
        return builtin == spv::BuiltInPatchVertices
                   ? "gl_PatchVerticesIn"
                   : CompilerGLSL::builtin_to_glsl(builtin, storage);
    }

    /* SPIRV-Cross would give a texel buffer a sampler that it does not have. */
    std::string type_to_glsl(const SPIRType &type, uint32_t id = 0) override
    {
        std::string name = CompilerGLSL::type_to_glsl(type, id);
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

    /* SPIRV-Cross declares as many distances for each vertex as there are vertices. */
    void size_distances(const SPIRVariable &variable)
    {
        if (!is_per_vertex_distances(variable))
            return;
        std::string &text = outcome.text;
        const std::string member = join(
            "    float ",
            builtin_to_glsl(spv::BuiltIn(get_decoration(variable.self, spv::DecorationBuiltIn)),
                            variable.storage),
            "[");
        const size_t block =
            text.find(variable.storage == spv::StorageClassInput ? "\nin gl_" : "\nout gl_");
        const size_t found = text.find(member, block), size = found + member.size();
        if (found < text.find('}', block))
            text.replace(size, text.find(']', size) - size,
                         join(to_array_size_literal(get<SPIRType>(variable.basetype), 0)));
    }
};

} // namespace

glsl_outcome write_glsl(const glsl_request &request)
{
    return writer(request).write();
}
