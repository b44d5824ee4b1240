/* The types of OpenGL's fixed-function state, whose variables are loose uniforms here. */
#include "glsl/check/state.h"

/* Each field is its number of floats and its name. */
static const struct {
    char name[28];
    const char *fields;
} structs[STATE_STRUCT_COUNT] = {
    {"gl_DepthRangeParameters", "1near 1far 1diff "},
    {"gl_PointParameters",
     "1size 1sizeMin 1sizeMax 1fadeThresholdSize 1distanceConstantAttenuation "
     "1distanceLinearAttenuation 1distanceQuadraticAttenuation "},
    {"gl_MaterialParameters", "4emission 4ambient 4diffuse 4specular 1shininess "},
    {"gl_LightSourceParameters",
     "4ambient 4diffuse 4specular 4position 4halfVector 3spotDirection 1spotExponent "
     "1spotCutoff 1spotCosCutoff 1constantAttenuation 1linearAttenuation 1quadraticAttenuation "},
    {"gl_LightModelParameters", "4ambient "},
    {"gl_LightModelProducts", "4sceneColor "},
    {"gl_LightProducts", "4ambient 4diffuse 4specular "},
    {"gl_FogParameters", "4color 1density 1start 1end 1scale "},
};

enum {
    MOST_FIELDS = 12
};

name_id find_name(checker *c, const char *text, glsl_word word)
{
    glsl_source *source = c->unit->source;
    for (name_id name = 1; name < source->names.count; name++)
        if (strcmp(name_text(c->unit, name), text) == 0)
            return name;
    VECTOR_PUSH(
        c->module->memory, &source->names,
        (glsl_name){.text = text, .length = (uint16_t)strlen(text), .word = (uint16_t)word});
    return source->names.count - 1;
}

static const glsl_type *define_struct(checker *c, uint32_t index)
{
    glsl_type *record =
        declare_record(c->unit, TYPE_STRUCT, find_name(c, structs[index].name, WORD_NONE));
    field *fields = ARENA_ARRAY(c->memory, field, MOST_FIELDS);
    uint32_t count = 0;
    for (const char *at = structs[index].fields; *at != '\0'; at = strchr(at, ' ') + 1) {
        const char *name = arena_string(c->module->memory, at + 1, strcspn(at + 1, " "));
        fields[count++] = (field){.name = find_name(c, name, WORD_NONE),
                                  .type = vector_type(IR_F32, (uint32_t)(*at - '0'))};
    }
    define_record(c->unit, record, fields, count);
    return record;
}

const glsl_type *state_type(checker *c, variable_form form)
{
    if (form >= VARIABLE_STATE_MAT3)
        return type_of_word(form == VARIABLE_STATE_MAT3 ? WORD_mat3 : WORD_mat4);
    if (form >= VARIABLE_STATE_FLOAT)
        return vector_type(IR_F32, form == VARIABLE_STATE_FLOAT ? 1 : 4);
    uint32_t index = form - VARIABLE_STATE_DEPTH_RANGE;
    if (c->state_structs[index] == NULL)
        c->state_structs[index] = define_struct(c, index);
    return c->state_structs[index];
}

void declare_state_struct(checker *c, name_id name)
{
    uint32_t index = name_word(c->unit, name) - WORD_gl_DepthRangeParameters;
    c->symbols[name] =
        new_symbol(c, SYMBOL_TYPE, name, 0, state_type(c, VARIABLE_STATE_DEPTH_RANGE + index));
}

expression *initial_depth_range(checker *c)
{
    const glsl_type *type = state_type(c, VARIABLE_STATE_DEPTH_RANGE);
    ir_value zero = ir_constant_float(c->module, IR_F32, 0);
    ir_value one = ir_constant_float(c->module, IR_F32, 1);
    return constant_expression(
        c, type, ir_constant_composite(c->module, type->ir, (const ir_value[]){zero, one, one}, 3),
        0);
}
