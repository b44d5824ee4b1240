/* What the test game draws. Every frame is the same; places.tsv says what is where. */
#ifndef TESTS_GAME_SCENE_H
#define TESTS_GAME_SCENE_H

#include "resources.h"

enum {
    PICTURE_WIDTH = 640,
    PICTURE_HEIGHT = 400,
};

typedef struct scene scene;

/* The objects are drawn at `scale` percent of the picture's size. Free the result with free(). */
scene *make_scene(workshop *shop, unsigned scale);
void draw_scene(const scene *world, ID3D11DeviceContext *context, ID3D11RenderTargetView *picture);

#endif
