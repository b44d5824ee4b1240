/* The client's structs as JSON. */
#include "client.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* The length of the character at `text`, or 0 if that is not UTF-8. */
static size_t character_length(const char *text)
{
    size_t most = strnlen(text, 4);
    for (size_t length = 1; length <= most; length++) {
        json_t *character = json_stringn(text, length);
        bool is_whole = character;
        json_decref(character);
        if (is_whole)
            return length;
    }
    return 0;
}

json_t *client_text_json(const char *text)
{
    json_t *string = json_string(text);
    char *mended = string || !text ? NULL : strdup(text);
    for (char *at = mended; at && *at;) {
        size_t length = character_length(at);
        if (!length)
            *at = '?';
        at += length;
    }
    if (mended)
        string = json_string(mended);
    free(mended);
    return string;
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
    return json_pack("{so sI sI sI sI}", "program", client_text_json(game->program), "process",
                     (json_int_t)game->process, "width", (json_int_t)game->width, "height",
                     (json_int_t)game->height, "frames", (json_int_t)game->frames);
}

static json_t *shader_json(const client_shader *shader)
{
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, shader->hash);
    return json_pack("{ss so so sI sI sI sb sb sb sb sb}", "hash", hash, "stage",
                     client_text_json(shader->stage), "name", client_text_json(shader->name),
                     "draws", (json_int_t)shader->draws, "width", (json_int_t)shader->width,
                     "height", (json_int_t)shader->height, "depth_only", shader->depth_only,
                     "full_screen", shader->full_screen, "other_shape", shader->other_shape,
                     "untested", shader->untested, "likeliest", shader->likeliest);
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
    return json_pack("{so so sb}", "folder", client_text_json(mod->folder), "name",
                     client_text_json(mod->name), "enabled", mod->enabled);
}

json_t *client_mods_json(const client_mods *mods)
{
    json_t *array = json_array();
    for (size_t i = 0; i < mods->count; i++)
        array = append(array, client_mod_json(&mods->items[i]));
    return array;
}
