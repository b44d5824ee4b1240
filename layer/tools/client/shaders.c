/* Asks for the shaders of the last frame, or of one pixel. */
#include "channel.h"
#include "fault.h"

#include <stdlib.h>
#include <string.h>

enum {
    STAGE_SIZE = sizeof((wire_shader *)NULL)->stage + 1
};

static client_shader read_shader(const wire_shader *sent, char *stage)
{
    client_shader shader = {
        .hash = sent->hash,
        .stage = stage,
        .draws = sent->draws,
        .width = sent->width,
        .height = sent->height,
        .depth_only = sent->marks & WIRE_DEPTH_ONLY,
        .full_screen = sent->marks & WIRE_FULL_SCREEN,
        .other_shape = sent->marks & WIRE_OTHER_SHAPE,
        .untested = sent->marks & WIRE_UNTESTED,
        .likeliest = sent->marks & WIRE_LIKELIEST,
    };
    channel_copy_text(stage, STAGE_SIZE, sent->stage, sizeof sent->stage);
    channel_copy_text(shader.name, sizeof shader.name, sent->name, sizeof sent->name);
    return shader;
}

static bool ask(const char *folder, wire_question question, client_shaders *shaders,
                client_fault *fault)
{
    void *body;
    size_t size;
    if (!channel_ask(folder, question, &body, &size, fault))
        return false;
    const wire_shader *sent = body;
    size_t count = size / sizeof *sent;
    /* The names of the stages follow the items. */
    client_shader *items = calloc(count + 1, sizeof *items + STAGE_SIZE);
    for (size_t i = 0; items && i < count; i++)
        items[i] = read_shader(&sent[i], (char *)(items + count) + i * STAGE_SIZE);
    free(body);
    if (!items)
        return client_fail_for_memory(fault);
    *shaders = (client_shaders){items, count};
    return true;
}

bool client_drawn(const char *folder, client_shaders *shaders, client_fault *fault)
{
    return ask(folder, (wire_question){.topic = WIRE_DRAWN}, shaders, fault);
}

bool client_pick(const char *folder, uint32_t x, uint32_t y, client_shaders *shaders,
                 client_fault *fault)
{
    return ask(folder, (wire_question){.topic = WIRE_PICK, .x = x, .y = y}, shaders, fault);
}

void client_shaders_free(client_shaders *shaders)
{
    free(shaders->items);
    *shaders = (client_shaders){0};
}

const char *client_read_coordinate(const char *text, char end, uint32_t *value)
{
    text += strspn(text, " ");
    size_t digits = strspn(text, "0123456789");
    unsigned long long number = strtoull(text, NULL, 10);
    *value = (uint32_t)number;
    text += digits + strspn(text + digits, " ");
    return digits && number <= UINT32_MAX && *text == end ? text + 1 : NULL;
}
