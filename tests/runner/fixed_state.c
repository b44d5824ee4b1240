/* OpenGL's fixed-function state, which a shader reads as loose uniforms. */
#include "fixed_state.h"

#include <string.h>

enum {
    UNITS = 8 /* lights, and sets of texture coordinates */
};

/* Column by column. */
static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};

/* OpenGL's initial values, where they are not 0. */
static const struct {
    const char *name;
    const char *member;
    unsigned count; /* 0 if it is no array */
    float values[16];
} initial_values[] = {
    {"NormalMatrix", "", 0, {1, 0, 0, 0, 1, 0, 0, 0, 1}},
    {"NormalScale", "", 0, {1}},
    {"Point", ".size", 0, {1}},
    {"Point", ".sizeMax", 0, {1}},
    {"Point", ".fadeThresholdSize", 0, {1}},
    {"Point", ".distanceConstantAttenuation", 0, {1}},
    {"FrontMaterial", ".emission", 0, {0, 0, 0, 1}},
    {"FrontMaterial", ".ambient", 0, {0.2F, 0.2F, 0.2F, 1}},
    {"FrontMaterial", ".diffuse", 0, {0.8F, 0.8F, 0.8F, 1}},
    {"FrontMaterial", ".specular", 0, {0, 0, 0, 1}},
    {"LightSource", ".ambient", UNITS, {0, 0, 0, 1}},
    {"LightSource", ".diffuse", UNITS, {0, 0, 0, 1}},
    {"LightSource", ".diffuse", 1, {1, 1, 1, 1}},
    {"LightSource", ".specular", UNITS, {0, 0, 0, 1}},
    {"LightSource", ".specular", 1, {1, 1, 1, 1}},
    {"LightSource", ".position", UNITS, {0, 0, 1, 0}},
    {"LightSource", ".halfVector", UNITS, {0, 0, 1, 1}},
    {"LightSource", ".spotDirection", UNITS, {0, 0, -1}},
    {"LightSource", ".spotCutoff", UNITS, {180}},
    {"LightSource", ".spotCosCutoff", UNITS, {-1}},
    {"LightSource", ".constantAttenuation", UNITS, {1}},
    {"LightModel", ".ambient", 0, {0.2F, 0.2F, 0.2F, 1}},
    {"FrontLightModelProduct", ".sceneColor", 0, {0.04F, 0.04F, 0.04F, 1}},
    {"FrontLightProduct", ".ambient", UNITS, {0, 0, 0, 1}},
    {"FrontLightProduct", ".diffuse", UNITS, {0, 0, 0, 1}},
    {"FrontLightProduct", ".diffuse", 1, {0.8F, 0.8F, 0.8F, 1}},
    {"FrontLightProduct", ".specular", UNITS, {0, 0, 0, 1}},
    {"EyePlaneS", "", UNITS, {1}},
    {"EyePlaneT", "", UNITS, {0, 1}},
    {"ObjectPlaneS", "", UNITS, {1}},
    {"ObjectPlaneT", "", UNITS, {0, 1}},
    {"Fog", ".density", 0, {1}},
    {"Fog", ".end", 0, {1}},
    {"Fog", ".scale", 0, {1}},
};

static void set_matrix(struct test *test, const char *name, const char *index,
                       const float matrix[16], const float inverse[16])
{
    for (unsigned form = 0; form < 4; form++) {
        const float *source = form & 1 ? inverse : matrix;
        float values[16];
        for (size_t i = 0; i < 16; i++)
            values[i] = source[form & 2 ? i % 4 * 4 + i / 4 : i];
        set_uniform_if_used(test,
                            print(test, "gl_%sMatrix%s%s%s", name, form & 1 ? "Inverse" : "",
                                  form & 2 ? "Transpose" : "", index),
                            values);
    }
}

/* As in piglit, the model-view matrix is always the identity. */
static void set_projection(struct test *test, const float matrix[16], const float inverse[16])
{
    set_matrix(test, "Projection", "", matrix, inverse);
    set_matrix(test, "ModelViewProjection", "", matrix, inverse);
}

void set_initial_fixed_state(struct test *test)
{
    set_projection(test, identity, identity);
    set_matrix(test, "ModelView", "", identity, identity);
    for (unsigned unit = 0; unit < UNITS; unit++)
        set_matrix(test, "Texture", print(test, "[%u]", unit), identity, identity);
    for (size_t i = 0; i < COUNT_OF(initial_values); i++) {
        const char *name = initial_values[i].name;
        for (unsigned unit = 0; unit == 0 || unit < initial_values[i].count; unit++) {
            const char *rest =
                print(test, "%s%s", initial_values[i].count ? print(test, "[%u]", unit) : "",
                      initial_values[i].member);
            set_uniform_if_used(test, print(test, "gl_%s%s", name, rest), initial_values[i].values);
            if (strncmp(name, "Front", strlen("Front")) == 0)
                set_uniform_if_used(test, print(test, "gl_Back%s%s", name + strlen("Front"), rest),
                                    initial_values[i].values);
        }
    }
}

void set_orthographic(struct test *test, struct words *words, UNUSED unsigned variant)
{
    float box[4] = {0, (float)test->size.width, 0, (float)test->size.height};
    if (has_word(words))
        take_floats(words, box, 4);
    float matrix[16] = {[10] = -1, [15] = 1};
    float inverse[16] = {[10] = -1, [15] = 1};
    for (size_t axis = 0; axis < 2; axis++) {
        inverse[5 * axis] = (box[2 * axis + 1] - box[2 * axis]) / 2;
        inverse[12 + axis] = (box[2 * axis + 1] + box[2 * axis]) / 2;
        matrix[5 * axis] = 1 / inverse[5 * axis];
        matrix[12 + axis] = -inverse[12 + axis] / inverse[5 * axis];
    }
    set_projection(test, matrix, inverse);
}

void set_frustum(struct test *test, struct words *words, UNUSED unsigned variant)
{
    float box[6];
    take_floats(words, box, 6);
    float near = box[4];
    float far = box[5];
    float matrix[16] = {
        [10] = (far + near) / (near - far), [11] = -1, [14] = 2 * far * near / (near - far)};
    float inverse[16] = {[11] = 1 / matrix[14], [14] = -1, [15] = matrix[10] / matrix[14]};
    for (size_t axis = 0; axis < 2; axis++) {
        float size = box[2 * axis + 1] - box[2 * axis];
        matrix[5 * axis] = 2 * near / size;
        matrix[8 + axis] = (box[2 * axis + 1] + box[2 * axis]) / size;
        inverse[5 * axis] = 1 / matrix[5 * axis];
        inverse[12 + axis] = matrix[8 + axis] / matrix[5 * axis];
    }
    set_projection(test, matrix, inverse);
}

void set_clip_plane(struct test *test, struct words *words, UNUSED unsigned variant)
{
    const char *path = print(test, "gl_ClipPlane[%u]", take_below(words, UNITS));
    float plane[16];
    take_floats(words, plane, 4);
    set_uniform_if_used(test, path, plane);
}
