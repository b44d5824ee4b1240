#version 450
layout(local_size_x = 4, local_size_y_id = 1) in;
layout(constant_id = 0) const int count = 3;
const int twice = count * 2;
#define PICK(a, b) ((a) > (b) ? a ## _high : b)
struct Inner { mat2x3 m; bool flag; vec2 pair[2]; };
struct Outer { Inner inner[2]; double weight; };
layout(std140, binding = 0, row_major) uniform Constants { Outer outer; int k; } constants;
layout(std430, binding = 1) buffer Data { Outer copy; uint total; vec4 values[]; } data;
layout(push_constant) uniform Push { layout(offset = 16) ivec4 push; };
layout(binding = 2, r32ui) uniform uimage2D counters[2];
shared float tile[twice];
const float folded[4] = {1.0 / 3.0 + 0.1, 1e-40 * 0.5, sin(1.0), float(16777217)};
vec4 global = vec4(0.5);

float weigh(in Inner inner, inout int i, out vec3 column)
{
    column = inner.m[i++ & 1];
    if (!inner.flag)
        return 0.25;
    return dot(inner.pair[i & 1], column.zx);
}

void main()
{
    int i = constants.k, i_high = 9;
    vec3 column;
    float grid[2][3];
    Outer local = constants.outer;
    for (int j = 0; j < count; j++) {
        grid[j & 1][j % 3] = weigh(local.inner[j & 1], i, column);
        if (grid[0][j] < 0.0 && i-- > 2)
            continue;
        switch (PICK(i, j)) {
        case 1:
            global.wy += column.xy;
        case 2:
            break;
        default:
            return;
        }
    }
    do {
        tile[gl_LocalInvocationIndex] = folded[i & 3];
        barrier();
    } while (++i < push.y || local == data.copy);
    mat3 product = outerProduct(column, column) * inverse(mat3(global.x));
    uint carry;
    atomicAdd(data.total, uaddCarry(uint(i), 1u, carry) << 2);
    imageAtomicMax(counters[1], push.xy, bitfieldExtract(carry, 1, 3));
    data.values[data.values.length() - 1] = vec4(product[i], mix(tile[0], 1.0, i != 0));
    data.values[0].zx = modf(global.xy, global.wz) + unpackHalf2x16(carry);
    data.copy = local;
}
