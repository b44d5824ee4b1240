/* The client's structs as JSON. */
#include "client.h"

#include <inttypes.h>
#include <stdio.h>

/* JSON is UTF-8, and a game's or a folder's name need not be. */
static json_t *text_json(const char *text)
{
    json_t *whole = json_string(text);
    if (whole)
        return whole;
    char ascii[sizeof((client_mod *)NULL)->name];
    size_t length = 0;
    for (; text[length] && length < sizeof ascii; length++)
        ascii[length] = (char)(text[length] & 0x80 ? '?' : text[length]);
    return json_stringn(ascii, length);
}

/* Takes both references. */
static json_t *append(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *client_game_json(const client_game *game)
{
    return json_pack("{so sI sI sI sI}", "program", text_json(game->program), "process",
                     (json_int_t)game->process, "width", (json_int_t)game->width, "height",
                     (json_int_t)game->height, "frames", (json_int_t)game->frames);
}

static json_t *shader_json(const client_shader *shader)
{
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, shader->hash);
    return json_pack("{ss so so sI sI sI sb sb sb sb sb}", "hash", hash, "stage",
                     text_json(shader->stage), "name", text_json(shader->name), "draws",
                     (json_int_t)shader->draws, "width", (json_int_t)shader->width, "height",
                     (json_int_t)shader->height, "depth_only", shader->depth_only, "full_screen",
                     shader->full_screen, "other_shape", shader->other_shape, "untested",
                     shader->untested, "likeliest", shader->likeliest);
}

json_t *client_shaders_json(const client_shaders *shaders)
{
    json_t *array = json_array();
    for (size_t i = 0; i < shaders->count; i++)
        array = append(array, shader_json(&shaders->items[i]));
    return array;
}

json_t *client_mod_json(const client_mod *mod)
{
    return json_pack("{so so sb}", "folder", text_json(mod->folder), "name", text_json(mod->name),
                     "enabled", mod->enabled);
}

json_t *client_mods_json(const client_mods *mods)
{
    json_t *array = json_array();
    for (size_t i = 0; i < mods->count; i++)
        array = append(array, client_mod_json(&mods->items[i]));
    return array;
}
