/* Asks the game that runs on an edit folder what it draws, and switches the folder's mods.
 *
 * Nothing is kept between calls, so any thread may make them, and the game may restart between two.
 * A call that fails returns false, fills `fault`, and leaves nothing to free. */
#ifndef LAYER_TOOLS_CLIENT_CLIENT_H
#define LAYER_TOOLS_CLIENT_CLIENT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum client_fault_kind {
    CLIENT_NO_GAME,     /* none runs on the folder; this is known at once */
    CLIENT_NO_ANSWER,   /* one runs, but is stopped, or presents nothing that can be read */
    CLIENT_BAD_REQUEST, /* a pixel outside the picture, or a mod that is not there */
    CLIENT_FAILED,      /* the system refused something */
} client_fault_kind;

typedef struct client_fault {
    client_fault_kind kind;
    char text[512]; /* a sentence for the user, with no capital and no full stop */
} client_fault;

/* ---- The game ------------------------------------------------------------------------------- */

typedef struct client_game {
    char program[64];
    uint32_t process; /* its id, as the game itself sees it */
    uint32_t width;   /* of the presented picture; 0 if there is none */
    uint32_t height;
    uint64_t frames; /* presented so far */
} client_game;

/* Of several processes and devices, the one that presents is chosen, here and below. */
bool client_find_game(const char *folder, client_game *game, client_fault *fault);

/* ---- Shaders -------------------------------------------------------------------------------- */

typedef struct client_shader {
    uint64_t hash;     /* the one that a mod should name */
    const char *stage; /* as a file's extension: "vert", "frag", "comp" and so on */
    char name[128];    /* from the game, with control characters replaced; may be empty */
    uint32_t draws;    /* or dispatches; in a pick, those that drew at the pixel */
    uint32_t width;    /* of its largest target; 0 for a dispatch */
    uint32_t height;
    bool depth_only; /* its targets have no colour */

    /* Only a pick sets these. */
    bool full_screen; /* it reached every corner, as post-processing does */
    bool other_shape; /* its target is not shaped like the picture, so may show something else */
    bool untested;    /* its draws could not be tested, so it may or may not have drawn here */
    bool likeliest;   /* of at most one shader: the one that the user most likely pointed at */
} client_shader;

/* In order of first use. */
typedef struct client_shaders {
    client_shader *items;
    size_t count;
} client_shaders;

bool client_drawn(const char *folder, client_shaders *shaders, client_fault *fault);
/* The pixel is counted from the top left of the presented picture. */
bool client_pick(const char *folder, uint32_t x, uint32_t y, client_shaders *shaders,
                 client_fault *fault);
void client_shaders_free(client_shaders *shaders);
/* Reads a whole number, with any spaces around it, up to the character `end`. Returns what follows
 * that, or NULL if the text is anything else. */
const char *client_read_coordinate(const char *text, char end, uint32_t *value);

/* ---- The picture ---------------------------------------------------------------------------- */

typedef struct client_picture {
    uint32_t width;
    uint32_t height;
    uint8_t *pixels; /* red, green and blue in sRGB, from the top row down, with no padding */
} client_picture;

/* Waits for the next picture that the game presents. */
bool client_take_picture(const char *folder, client_picture *picture, client_fault *fault);
/* The caller frees `*png`. */
bool client_picture_png(const client_picture *picture, void **png, size_t *size,
                        client_fault *fault);
void client_picture_free(client_picture *picture);

/* ---- Mods, which need no game --------------------------------------------------------------- */

typedef struct client_mod {
    char folder[256]; /* its name in mods/ */
    char name[256];   /* the same without DISABLED, so it is the same when on and off */
    bool enabled;
} client_mod;

/* In order of name. */
typedef struct client_mods {
    client_mod *items;
    size_t count;
} client_mods;

bool client_list_mods(const char *folder, client_mods *mods, client_fault *fault);
/* `name` is a mod's name or its folder's. `mod` gets its new state. */
bool client_toggle_mod(const char *folder, const char *name, client_mod *mod, client_fault *fault);
void client_mods_free(client_mods *mods);

/* ---- JSON ----------------------------------------------------------------------------------- */

/* A struct is an object with the same names, a list is an array, and a hash is 16 hex digits. Each
 * returns a new reference, or NULL if memory ran out. */
json_t *client_game_json(const client_game *game);
json_t *client_shaders_json(const client_shaders *shaders);
json_t *client_mod_json(const client_mod *mod);
json_t *client_mods_json(const client_mods *mods);
/* A string, with a question mark for each byte that is not UTF-8. */
json_t *client_text_json(const char *text);

#endif
