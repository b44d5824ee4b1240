/* The test game's shapes, as lists of triangles that reach from -1 to 1. */
#ifndef TESTS_GAME_MESHES_H
#define TESTS_GAME_MESHES_H

typedef struct vertex {
    float position[3], normal[3], texcoord[2];
} vertex;

typedef struct mesh {
    unsigned first, count;
} mesh;

enum {
    SPHERE_STEPS = 16,
    QUAD_VERTICES = 6,
    CUBE_VERTICES = 6 * QUAD_VERTICES,
    SPHERE_VERTICES = SPHERE_STEPS * SPHERE_STEPS * QUAD_VERTICES,
    VERTEX_COUNT = CUBE_VERTICES + SPHERE_VERTICES,
};

/* The quad is the cube's front. */
#define QUAD             \
    {                    \
        0, QUAD_VERTICES \
    }
#define CUBE             \
    {                    \
        0, CUBE_VERTICES \
    }
#define SPHERE                         \
    {                                  \
        CUBE_VERTICES, SPHERE_VERTICES \
    }

void make_meshes(vertex vertices[VERTEX_COUNT]);

#endif
