/* The test game's window, under Windows and under native DXVK. */
#include "platform.h"

#define TITLE "liveshader's test game"

#ifdef _WIN32

static LRESULT CALLBACK handle_message(HWND window, UINT message, WPARAM first, LPARAM second)
{
    if (message != WM_CLOSE)
        return DefWindowProcA(window, message, first, second);
    PostQuitMessage(0);
    return 0;
}

HWND open_window(int width, int height)
{
    RegisterClassA(&(WNDCLASSA){.lpfnWndProc = handle_message, .lpszClassName = TITLE});
    return CreateWindowA(TITLE, TITLE, WS_POPUP | WS_VISIBLE, 0, 0, width, height, NULL, NULL, NULL,
                         NULL);
}

bool handle_window_events(void)
{
    for (MSG message; PeekMessageA(&message, NULL, 0, 0, PM_REMOVE); DispatchMessageA(&message))
        if (message.message == WM_QUIT)
            return false;
    return true;
}

#else

#include <SDL.h>

HWND open_window(int width, int height)
{
    SDL_setenv("DXVK_WSI_DRIVER", "SDL2", 1);
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return NULL;
    return SDL_CreateWindow(TITLE, 0, 0, width, height, SDL_WINDOW_VULKAN);
}

/* SDL also turns SIGINT and SIGTERM into this event. */
bool handle_window_events(void)
{
    return !SDL_QuitRequested();
}

#endif
