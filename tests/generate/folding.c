/* Tests that a built-in function of constants gives what the driver computes from the same values.
 * The values are tenths, as people type them, since their quotients lie next to whole numbers. */
#include "folding.h"

#include "count.h"

enum {
    CALLS_IN_A_FILE = 16,
    SOURCE_COUNT = 3,
    MOST_TENTHS = 40,
};

/* Each is a vec4 from the vec4s A, B and C, which are not 0, and is defined for all of them. */
static const char *const calls[] = {
    "mod(A, B)",
    "mod(round(A * 10.0), B)",
    "mod(A, B.x)",
    "floor(A) + ceil(B) * 16.0",
    "trunc(A) + roundEven(B) * 16.0",
    "round(A)",
    "fract(A)",
    "abs(A) * sign(B)",
    "min(A, B) + max(A, C)",
    "clamp(A, -abs(B), abs(C))",
    "mix(A, B, C)",
    "step(A, B)",
    "smoothstep(A, A + abs(B), C)",
    "fma(A, B, C)",
    "ldexp(A, ivec4(B))",
    "A / B",
    "radians(A) + degrees(B)",
    "sin(A)",
    "cos(A)",
    "tan(A / 4.0)",
    "asin(A / 4.0)",
    "acos(A / 4.0)",
    "atan(A)",
    "atan(A, B)",
    "sinh(A)",
    "cosh(A)",
    "tanh(A)",
    "asinh(A)",
    "acosh(abs(A) + 1.0)",
    "atanh(A / 5.0)",
    "pow(abs(A), B)",
    "exp(A) + exp2(B)",
    "log(abs(A)) + log2(abs(B))",
    "sqrt(abs(A)) + inversesqrt(abs(B))",
    "vec4(length(A), distance(A, B), dot(A, B), length(C.x))",
    "vec4(isinf(length(A * 1e30)), isinf(dot(A * 1e30, A * 1e30)), isnan(B.xy))",
    "cross(A.xyz, B.xyz).xyzz",
    "normalize(A)",
    "faceforward(A, B, C + 0.001)",
    "reflect(A, B)",
    "refract(normalize(A), normalize(B), abs(C.x))",
    "mat4(A, B, C, A) * B + C * transpose(mat4(B, A, A, C))",
    "(outerProduct(A, B) * matrixCompMult(mat4(C, A, B, C), mat4(A, B, C, A)))[1]",
    "vec4(determinant(mat2(A)), determinant(mat3(A.xyz, B.xyz, C.xyz)), 0, 0)",
    "inverse(mat4(A, B, C, A) + mat4(20.0)) * B * 20.0",
    "unpackUnorm4x8(packUnorm4x8(A)) + unpackSnorm4x8(packSnorm4x8(B))",
    "vec4(unpackUnorm2x16(packUnorm2x16(A.xy)), unpackSnorm2x16(packSnorm2x16(B.xy)))",
    "unpackHalf2x16(packHalf2x16(A.xy)).xyxy",
    "vec4(ivec4(A)) + vec4(uvec4(abs(B))) * 16.0",
};

typedef struct call {
    const char *text;
    double sources[SOURCE_COUNT][4];
} call;

static void write_call(FILE *out, const call *made, size_t number, bool is_constant)
{
    for (const char *at = made->text; *at; at++) {
        bool is_source = *at >= 'A' && *at < 'A' + SOURCE_COUNT && (at[1] < 'a' || at[1] > 'z');
        const double *source = made->sources[is_source ? *at - 'A' : 0];
        if (!is_source)
            fputc(*at, out);
        else if (is_constant)
            fprintf(out, "vec4(%.1f, %.1f, %.1f, %.1f)", source[0], source[1], source[2],
                    source[3]);
        else
            fprintf(out, "sources[%zu][%d]", number, *at - 'A');
    }
}

void write_folding_test(FILE *out, struct random *random)
{
    call made[CALLS_IN_A_FILE];
    size_t first = random_below(random, COUNT_OF(calls));
    fprintf(out,
            "[compute shader]\n#version 450\nlayout(local_size_x = 1) in;\n"
            "layout(binding = 0) buffer Sources { vec4 sources[][%d]; };\n"
            "layout(binding = 1) buffer Errors { vec4 errors[]; };\nvoid main()\n{\n",
            SOURCE_COUNT);
    for (size_t i = 0; i < CALLS_IN_A_FILE; i++) {
        made[i].text = calls[(first + i) % COUNT_OF(calls)];
        for (size_t j = 0; j < (size_t)SOURCE_COUNT * 4; j++) {
            double size = (1 + random_below(random, MOST_TENTHS)) / 10.0;
            made[i].sources[j / 4][j % 4] = one_in(random, 3) ? -size : size;
        }
        fprintf(out, "    const vec4 folded%zu = ", i);
        write_call(out, &made[i], i, true);
        fprintf(out, ";\n    errors[%zu] = (", i);
        write_call(out, &made[i], i, false);
        fprintf(out, " - folded%zu) / max(abs(folded%zu), 1.0);\n", i, i);
    }
    fputs("}\n\n[test]\nbuffer Sources float", out);
    for (size_t i = 0; i < CALLS_IN_A_FILE; i++)
        for (size_t j = 0; j < (size_t)SOURCE_COUNT * 4; j++)
            fprintf(out, " %.1f", made[i].sources[j / 4][j % 4]);
    fprintf(out, "\nbuffer Errors float 9*%d\ncompute 1 1 1\n", CALLS_IN_A_FILE * 4);
    for (size_t i = 0; i < CALLS_IN_A_FILE; i++)
        fprintf(out, "probe buffer Errors %zu float ~0*4 # %s\n", i * 4 * sizeof(float),
                made[i].text);
}
