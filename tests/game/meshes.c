/* The test game's shapes. */
#include "meshes.h"

#include <math.h>

static const float corners[QUAD_VERTICES][2] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};

static vertex cube_vertex(unsigned face, const float corner[2])
{
    unsigned axis = (face / 2 + 2) % 3;
    vertex made = {.texcoord = {corner[0], corner[1]}};
    made.position[axis] = made.normal[axis] = face % 2 ? 1 : -1;
    made.position[(axis + 1) % 3] = 2 * corner[0] - 1;
    made.position[(axis + 2) % 3] = 1 - 2 * corner[1];
    return made;
}

static vertex sphere_vertex(unsigned column, unsigned row, const float corner[2])
{
    const float pi = 3.14159265F;
    float u = ((float)column + corner[0]) / SPHERE_STEPS;
    float v = ((float)row + corner[1]) / SPHERE_STEPS;
    float x = sinf(pi * v) * cosf(2 * pi * u), y = cosf(pi * v),
          z = sinf(pi * v) * sinf(2 * pi * u);
    return (vertex){{x, y, z}, {x, y, z}, {u, v}};
}

void make_meshes(vertex vertices[VERTEX_COUNT])
{
    for (unsigned i = 0; i < CUBE_VERTICES; i++)
        vertices[i] = cube_vertex(i / QUAD_VERTICES, corners[i % QUAD_VERTICES]);
    for (unsigned i = 0; i < SPHERE_VERTICES; i++) {
        unsigned quad = i / QUAD_VERTICES;
        vertices[CUBE_VERTICES + i] =
            sphere_vertex(quad % SPHERE_STEPS, quad / SPHERE_STEPS, corners[i % QUAD_VERTICES]);
    }
}
