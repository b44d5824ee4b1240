/* A small Direct3D 11 game for tests to drive. It knows nothing of the layer.
 *
 * usage: game SHADER-FOLDER [SCALE]
 * It draws its objects at SCALE percent of the picture's size, and takes commands on stdin, a line
 * each. Each is answered with "ok" when it is done. It ends when stdin does.
 *   draw N      draw N frames
 *   save FILE   draw a frame, and write it as PPM
 *   play N      between commands, draw at most N frames a second; 0 stops that
 */
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "scene.h"

typedef struct game {
    workshop shop;
    ID3D11DeviceContext *context;
    IDXGISwapChain *swapchain;
    resource picture, copy;
    scene *world;
    long frame_rate;
} game;

/* The window's thread cannot wait in fgets, so another reads for it. An empty line is the end. */
static struct {
    char line[4096];
    sem_t is_full, is_free;
} input;

static void *read_commands(void *unused)
{
    while (fgets(input.line, sizeof input.line, stdin)) {
        sem_post(&input.is_full);
        sem_wait(&input.is_free);
    }
    input.line[0] = 0;
    sem_post(&input.is_full);
    return unused;
}

static bool wait_for_command(long nanoseconds)
{
    const long second = 1000000000;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + nanoseconds) / second;
    until.tv_nsec = (until.tv_nsec + nanoseconds) % second;
    return sem_timedwait(&input.is_full, &until) == 0;
}

static void open_game(game *g, unsigned scale)
{
    const DXGI_SWAP_CHAIN_DESC description = {
        .BufferDesc = {PICTURE_WIDTH, PICTURE_HEIGHT, .Format = DXGI_FORMAT_R8G8B8A8_UNORM},
        .SampleDesc.Count = 1,
        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
        .BufferCount = 2,
        .OutputWindow = open_window(PICTURE_WIDTH, PICTURE_HEIGHT),
        .Windowed = TRUE,
    };
    check_result(description.OutputWindow ? S_OK : E_FAIL, "opening a window");
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
    workshop *shop = &g->shop;
    CHECK(D3D11CreateDeviceAndSwapChain(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, &level, 1,
                                        D3D11_SDK_VERSION, &description, &g->swapchain,
                                        &shop->device, NULL, &g->context));
    keep(shop, shop->device);
    keep(shop, g->context);
    keep(shop, g->swapchain);
    CHECK(IDXGISwapChain_GetBuffer(g->swapchain, 0, &IID_ID3D11Resource,
                                   (void **)&g->picture.storage));
    CHECK(ID3D11Device_CreateRenderTargetView(shop->device, keep(shop, g->picture.storage), NULL,
                                              &g->picture.target));
    keep(shop, g->picture.target);
    g->copy =
        make_texture(shop, PICTURE_WIDTH, PICTURE_HEIGHT, description.BufferDesc.Format, 0, NULL);
    g->world = make_scene(shop, scale);
}

static void write_picture(const char *path, const D3D11_MAPPED_SUBRESOURCE *picture)
{
    FILE *file = fopen(path, "wb");
    if (file) {
        fprintf(file, "P6\n%d %d\n255\n", PICTURE_WIDTH, PICTURE_HEIGHT);
        for (size_t y = 0; y < PICTURE_HEIGHT; y++)
            for (size_t x = 0; x < PICTURE_WIDTH; x++)
                fwrite((const char *)picture->pData + y * picture->RowPitch + x * 4, 3, 1, file);
    }
    if (!file || fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
}

/* Reads every frame back, so that a frame is finished when this returns. */
static void draw_frame(const game *g, const char *save_path)
{
    draw_scene(g->world, g->context, g->picture.target);
    ID3D11DeviceContext_CopyResource(g->context, g->copy.storage, g->picture.storage);
    CHECK(IDXGISwapChain_Present(g->swapchain, 0, 0));
    D3D11_MAPPED_SUBRESOURCE mapped;
    CHECK(ID3D11DeviceContext_Map(g->context, g->copy.storage, 0, D3D11_MAP_READ, 0, &mapped));
    if (save_path)
        write_picture(save_path, &mapped);
    ID3D11DeviceContext_Unmap(g->context, g->copy.storage, 0);
}

static void obey(game *g, char *line)
{
    line[strcspn(line, "\r\n")] = 0;
    const char *argument = line + strlen("draw ");
    if (strncmp(line, "draw ", 5) == 0) {
        for (long count = strtol(argument, NULL, 10); count > 0; count--)
            draw_frame(g, NULL);
    } else if (strncmp(line, "save ", 5) == 0) {
        draw_frame(g, argument);
    } else if (strncmp(line, "play ", 5) == 0) {
        g->frame_rate = strtol(argument, NULL, 10);
    } else {
        check_result(E_INVALIDARG, line);
    }
    puts("ok");
    fflush(stdout);
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3) {
        fputs("usage: game SHADER-FOLDER [SCALE] <COMMANDS\n", stderr);
        return 2;
    }
    game g = {.shop.shader_folder = argv[1]};
    open_game(&g, argc > 2 ? (unsigned)strtoul(argv[2], NULL, 10) : 100);

    pthread_t reader;
    sem_init(&input.is_full, 0, 0);
    sem_init(&input.is_free, 0, 0);
    CHECK(pthread_create(&reader, NULL, read_commands, NULL) == 0 ? S_OK : E_FAIL);
    while (handle_window_events()) {
        if (!wait_for_command(1000000000 / (g.frame_rate > 0 ? g.frame_rate : 4))) {
            if (g.frame_rate > 0)
                draw_frame(&g, NULL);
        } else if (input.line[0]) {
            obey(&g, input.line);
            sem_post(&input.is_free);
        } else {
            break;
        }
    }
    ID3D11DeviceContext_ClearState(g.context);
    release_all(&g.shop);
    free(g.world);
    return 0;
}
