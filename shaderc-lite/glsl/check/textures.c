/* Texture and image functions, whose parameters follow by rule from the type of the first one. */
#include "glsl/check/nodes.h"

typedef struct texture_signature {
    const glsl_type *result;
    uint32_t count;
    uint32_t required; /* the rest may be left out together */
    uint8_t roles[MOST_BUILTIN_PARAMETERS];
    const glsl_type *types[MOST_BUILTIN_PARAMETERS];
} texture_signature;

static void add(texture_signature *signature, argument_role role, const glsl_type *type)
{
    signature->roles[signature->count] = (uint8_t)role;
    signature->types[signature->count++] = type;
}

static bool has_levels(const glsl_type *image)
{
    return image->dimension <= DIMENSION_CUBE && !image->multisampled && image->use != USE_IMAGE;
}

static bool suits_texture_function(const glsl_type *image, uint32_t flags)
{
    bool is_cube = image->dimension == DIMENSION_CUBE;
    bool is_filtered = image->dimension != DIMENSION_BUFFER && !image->multisampled;
    if ((flags & (TEX_OFFSET | TEX_OFFSETS)) && (is_cube || !is_filtered))
        return false;
    if ((flags & TEX_SPARSE) && dimension_count(image) == 1)
        return false;
    if (flags & TEX_FETCH)
        return !is_cube && !image->shadow;
    if (!is_filtered || image->use != USE_SAMPLER)
        return false;
    if (flags & TEX_GATHER)
        return is_cube || dimension_count(image) == 2;
    return !((flags & TEX_PROJ) && (is_cube || image->arrayed)) &&
           !((flags & (TEX_LOD | TEX_CLAMP)) && !has_levels(image)) &&
           !((flags & TEX_GRAD) && is_cube && image->arrayed && image->shadow);
}

static bool is_named_type(checker *c, const builtin_function *row, const glsl_type *image)
{
    const char *name = type_name(c->unit, image);
    if (image->scalar != IR_F32 && allows(c->unit, GATE_GPU_SHADER4))
        name++;
    size_t length = strlen(row->signature);
    return strncmp(row->signature, name, length) == 0 &&
           (name[length] == '\0' ||
            (row->form == FORM_TEXTURE_QUERY && strcmp(name + length, "Shadow") == 0));
}

static bool suits(checker *c, const builtin_function *row, const glsl_type *image)
{
    bool is_texture_function = row->form <= FORM_TEXTURE_QUERY;
    if (image->kind != TYPE_IMAGE || is_texture_function == (image->use == USE_IMAGE) ||
        (row->form == FORM_SUBPASS) != (image->dimension == DIMENSION_SUBPASS))
        return false;
    if (row->signature[0] != '\0')
        return is_named_type(c, row, image);
    if (row->form == FORM_TEXTURE)
        return suits_texture_function(image, row->detail);
    switch (row->detail) {
    case IR_QUERY_LOD:
        return has_levels(image) && image->use == USE_SAMPLER;
    case IR_QUERY_LEVELS:
        return has_levels(image);
    case IR_QUERY_SAMPLES:
        return image->multisampled;
    case IR_SPARSE_IMAGE_READ:
        return dimension_count(image) != 1;
    default:
        return true;
    }
}

static void add_coordinate(texture_signature *signature, const glsl_type *image, uint32_t flags,
                           const call *site)
{
    uint32_t count = dimension_count(image) + image->arrayed;
    bool has_reference = image->shadow;
    if (flags & TEX_PROJ) {
        bool is_long = image->shadow || (site->count > 1 && site->arguments[1]->type->rows == 4);
        count = is_long ? 4 : count + 1;
        has_reference = false;
    } else if (image->shadow && !(flags & TEX_GATHER) && count < 4) {
        count = count == 1 ? 3 : count + 1;
        has_reference = false;
    }
    add(signature, ROLE_COORDINATE, vector_type(flags & TEX_FETCH ? IR_I32 : IR_F32, count));
    if (has_reference)
        add(signature, ROLE_REFERENCE, basic_type(IR_F32));
}

static void texture_parameters(checker *c, const builtin_function *row, const call *site,
                               texture_signature *signature)
{
    const glsl_type *image = site->arguments[0]->type;
    uint32_t flags = row->detail;
    uint32_t dimensions = dimension_count(image);
    bool gives_scalar = image->shadow && !(flags & TEX_GATHER) && row->signature[0] == '\0';
    const glsl_type *texel = vector_type(image->scalar, gives_scalar ? 1 : 4);

    add_coordinate(signature, image, flags, site);
    if (flags & TEX_LOD || ((flags & TEX_FETCH) && has_levels(image)))
        add(signature, ROLE_LOD, basic_type(flags & TEX_FETCH ? IR_I32 : IR_F32));
    if (image->multisampled)
        add(signature, ROLE_SAMPLE, basic_type(IR_I32));
    if (flags & TEX_GRAD) {
        add(signature, ROLE_GRADIENT_X, vector_type(IR_F32, dimensions));
        add(signature, ROLE_GRADIENT_Y, vector_type(IR_F32, dimensions));
    }
    if (flags & TEX_OFFSET)
        add(signature, ROLE_OFFSET, vector_type(IR_I32, dimensions));
    if (flags & TEX_OFFSETS)
        add(signature, ROLE_OFFSETS, array_type(c->unit, vector_type(IR_I32, 2), 4, IR_NONE));
    if (flags & TEX_CLAMP)
        add(signature, ROLE_MIN_LOD, basic_type(IR_F32));
    if (flags & TEX_SPARSE)
        add(signature, ROLE_SPARSE_TEXEL, texel);
    signature->required = signature->count;
    if (!(flags & (TEX_LOD | TEX_GRAD | TEX_FETCH | TEX_GATHER)) && has_levels(image))
        add(signature, ROLE_BIAS, basic_type(IR_F32));
    if ((flags & TEX_GATHER) && !image->shadow)
        add(signature, ROLE_COMPONENT, basic_type(IR_I32));
    signature->result = flags & TEX_SPARSE ? basic_type(IR_I32) : texel;
}

static void query_parameters(ir_op op, const glsl_type *image, texture_signature *signature)
{
    signature->result = basic_type(IR_I32);
    if (op == IR_QUERY_LOD) {
        add(signature, ROLE_COORDINATE, vector_type(IR_F32, dimension_count(image)));
        signature->result = vector_type(IR_F32, 2);
    } else if (op == IR_QUERY_SIZE) {
        if (has_levels(image))
            add(signature, ROLE_LOD, basic_type(IR_I32));
        signature->result = vector_type(IR_I32, dimension_count(image) + image->arrayed -
                                                    (image->dimension == DIMENSION_CUBE));
    }
    signature->required = signature->count;
}

static void image_parameters(const builtin_function *row, const glsl_type *image,
                             texture_signature *signature)
{
    ir_op op = row->detail;
    bool is_atomic = row->form == FORM_IMAGE_ATOMIC;
    const glsl_type *texel = vector_type(image->scalar, is_atomic ? 1 : 4);
    if (row->form != FORM_SUBPASS)
        add(signature, ROLE_COORDINATE,
            vector_type(IR_I32, dimension_count(image) +
                                    (image->arrayed && image->dimension != DIMENSION_CUBE)));
    if (image->multisampled)
        add(signature, ROLE_SAMPLE, basic_type(IR_I32));
    if (op == IR_ATOMIC_COMPARE_EXCHANGE)
        add(signature, ROLE_COMPARATOR, texel);
    if (op == IR_SPARSE_IMAGE_READ)
        add(signature, ROLE_SPARSE_TEXEL, texel);
    else if (op != IR_IMAGE_READ && op != IR_ATOMIC_LOAD)
        add(signature, ROLE_DATA, texel);
    signature->required = signature->count;
    for (uint32_t i = 0; is_atomic && i < (op == IR_ATOMIC_COMPARE_EXCHANGE ? 5 : 3); i++)
        add(signature, ROLE_SCOPE, basic_type(IR_I32));
    signature->result = op == IR_IMAGE_WRITE || op == IR_ATOMIC_STORE ? &void_type
                        : op == IR_SPARSE_IMAGE_READ                  ? basic_type(IR_I32)
                                                                      : texel;
}

/* "'normalMap' is a sampler2D" */
static COLD const char *describe_image(checker *c, const expression *image)
{
    if (image->kind == EXPRESSION_INDEX && image->left->kind == EXPRESSION_VARIABLE)
        return arena_printf(c->memory, "'%s' holds %ss",
                            name_text(c->unit, image->left->variable->name),
                            type_name(c->unit, image->type));
    if (image->kind != EXPRESSION_VARIABLE)
        return arena_printf(c->memory, "the first argument is %s", a_type(c->unit, image->type));
    return arena_printf(c->memory, "'%s' is %s", name_text(c->unit, image->variable->name),
                        a_type(c->unit, image->type));
}

static COLD void note_signature(checker *c, const call *site, const texture_signature *signature)
{
    static const char names[ROLE_COUNT][12] = {
        "image",   "coordinate", "reference", "lod",  "sample", "dPdx",    "dPdy", "offset",
        "offsets", "lodClamp",   "texel",     "bias", "comp",   "compare", "data", "scope",
    };
    text_buffer text = {.memory = c->memory};
    for (uint32_t i = 1; i < signature->count; i++)
        text_printf(&text, "%s, %s %s", i == signature->required ? "[" : "",
                    type_name(c->unit, signature->types[i]), names[signature->roles[i]]);
    diag_note(c->ctx, 0, "candidate: %s %s(%s%s%s)", type_name(c->unit, signature->result),
              name_text(c->unit, site->name->value), type_name(c->unit, signature->types[0]),
              text_string(&text), signature->required < signature->count ? "]" : "");
}

static bool convert_arguments(checker *c, const call *site, const texture_signature *signature)
{
    const char *name = name_text(c->unit, site->name->value);
    if (site->count != signature->required && site->count != signature->count) {
        if (report(c->unit, DIAG_TEXTURE_ARGUMENT, site->name->location,
                   "%s, so %s() needs %u arguments, not %u", describe_image(c, site->arguments[0]),
                   name, signature->required, site->count))
            note_signature(c, site, signature);
        return false;
    }
    for (uint32_t i = 1; i < site->count; i++) {
        expression *argument = site->arguments[i];
        const glsl_type *wanted = signature->types[i];
        bool is_written = signature->roles[i] == ROLE_SPARSE_TEXEL;
        if (is_written ? !check_writable(c, argument) : is_error(readable(c, argument)))
            return false;
        if (is_written ? !converts(c, wanted, argument->type)
                       : !converts(c, argument->type, wanted)) {
            report(c->unit, DIAG_TEXTURE_ARGUMENT, argument->location,
                   "%s, so %s() needs %s, not %s", describe_image(c, site->arguments[0]), name,
                   a_type(c->unit, wanted), a_type(c->unit, argument->type));
            return false;
        }
        if (!is_written)
            site->arguments[i] = convert(c, argument, wanted);
    }
    return true;
}

static bool check_role(checker *c, const builtin_function *row, const glsl_type *image,
                       argument_role role, const expression *argument)
{
    bool is_gather = row->form == FORM_TEXTURE && (row->detail & TEX_GATHER);
    bool is_constant = argument->kind == EXPRESSION_CONSTANT;
    bool is_late_shadow = image->shadow && dimension_count(image) + image->arrayed > 2;
    switch (role) {
    case ROLE_OFFSET:
    case ROLE_OFFSETS:
        if (!is_constant && is_gather && role == ROLE_OFFSET)
            return require(c->unit, GATE_GATHER_OFFSETS, argument->location,
                           "an offset that is not constant");
        return is_constant || !report(c->unit, DIAG_NOT_CONSTANT, argument->location,
                                      "a texel offset needs a constant");
    case ROLE_COMPONENT:
        if (!is_constant || ir_default_word(c->module, argument->constant) > 3)
            return !report(c->unit, DIAG_NOT_CONSTANT, argument->location,
                           "the component to gather needs a constant from 0 to 3");
        return require(c->unit, GATE_GATHER_COMPONENT, argument->location,
                       "gathering a chosen component");
    case ROLE_BIAS:
        if (!in_stage(c->unit, IN_DERIVING))
            return !report(c->unit, DIAG_WRONG_STAGE, argument->location,
                           "a bias needs derivatives, which only a fragment shader has");
        return !is_late_shadow || !image->arrayed ||
               require(c->unit, GATE_SHADOW_LOD, argument->location, "a bias for this sampler");
    case ROLE_LOD:
        return !is_late_shadow || row->form != FORM_TEXTURE ||
               require(c->unit, GATE_SHADOW_LOD, argument->location, "a level for this sampler");
    default:
        return true;
    }
}

static bool check_image_use(checker *c, const builtin_function *row, const expression *image)
{
    ir_op op = row->detail;
    if (image->type->use == USE_TEXTURE && image->type->dimension != DIMENSION_BUFFER)
        return require(c->unit, GATE_SAMPLERLESS, image->location,
                       "using a texture with no sampler");
    if (row->form != FORM_IMAGE && row->form != FORM_IMAGE_ATOMIC)
        return true;
    if ((image->memory & IS_WRITEONLY) && op != IR_IMAGE_WRITE && op != IR_ATOMIC_STORE)
        return !report(c->unit, DIAG_NOT_READABLE, image->location, "this image is writeonly");
    if ((image->memory & IS_READONLY) && op != IR_IMAGE_READ && op != IR_SPARSE_IMAGE_READ &&
        op != IR_ATOMIC_LOAD)
        return !report(c->unit, DIAG_NOT_WRITABLE, image->location, "this image is readonly");
    if (row->form == FORM_IMAGE || image->type->scalar != IR_F32)
        return true;
    if (op == IR_ATOMIC_EXCHANGE)
        return !c->unit->is_strict ||
               require(c->unit, GATE_FLOAT_EXCHANGE, image->location, "exchanging a float");
    if (op == IR_ATOMIC_AND || op == IR_ATOMIC_OR || op == IR_ATOMIC_XOR ||
        op == IR_ATOMIC_COMPARE_EXCHANGE)
        return !report(c->unit, DIAG_TEXTURE_ARGUMENT, image->location,
                       "this atomic needs an integer image");
    return require(c->unit, GATE_FLOAT_ATOMICS, image->location, "this atomic on a float image");
}

expression *check_texture_call(checker *c, const builtin_function *row, const call *site)
{
    const char *name = name_text(c->unit, site->name->value);
    if (site->count == 0 || !suits(c, row, site->arguments[0]->type)) {
        report(c->unit, DIAG_TEXTURE_ARGUMENT, site->name->location, "%s() cannot take %s first",
               name, site->count == 0 ? "nothing" : a_type(c->unit, site->arguments[0]->type));
        return &c->error;
    }
    const glsl_type *image = site->arguments[0]->type;
    texture_signature signature = {.count = 1, .types = {image}};
    if (row->form == FORM_TEXTURE)
        texture_parameters(c, row, site, &signature);
    else if (row->form == FORM_TEXTURE_QUERY || row->form == FORM_IMAGE_QUERY)
        query_parameters(row->detail, image, &signature);
    else
        image_parameters(row, image, &signature);
    if (!convert_arguments(c, site, &signature) || !check_image_use(c, row, site->arguments[0]))
        return &c->error;

    expression *made =
        new_expression(c, EXPRESSION_BUILTIN, signature.result, site->name->location);
    for (uint32_t i = 0; i < site->count; i++) {
        if (!check_role(c, row, image, signature.roles[i], site->arguments[i]))
            return &c->error;
        made->roles |= 1U << signature.roles[i];
    }
    if ((made->roles >> ROLE_SCOPE & 1) &&
        (!require(c->unit, GATE_SCOPES, made->location, "an atomic with a scope") ||
         !check_scope_arguments(c, site->arguments + signature.required,
                                site->count - signature.required, row->detail)))
        return &c->error;
    made->builtin = row;
    made->traits = TRAIT_VARIES | TRAIT_GUARDED;
    return fold_with_arguments(c, made, site);
}
