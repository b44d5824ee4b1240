/* The test game's window, under Windows and under native DXVK. */
#ifndef TESTS_GAME_PLATFORM_H
#define TESTS_GAME_PLATFORM_H

#define COBJMACROS
#include <d3d11.h>
#include <stdbool.h>

/* NULL on failure. */
HWND open_window(int width, int height);

/* False once the user has asked to close it. */
bool handle_window_events(void);

#endif
