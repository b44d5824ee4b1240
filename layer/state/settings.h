/* The layer's settings, from the environment, vk_layer_settings.txt and VK_EXT_layer_settings. */
#ifndef LAYER_SETTINGS_H
#define LAYER_SETTINGS_H

#include "base/pool.h"

#include <stdbool.h>

#define LAYER_NAME "VK_LAYER_LIVESHADER_translate"

typedef enum setting {
#define SETTING(name, ...) SETTING_##name,
#include "settings.def"
#undef SETTING
    SETTING_COUNT
} setting;

typedef enum setting_kind {
    SETTING_KIND_TEXT,
    SETTING_KIND_SWITCH,
    SETTING_KIND_LEVEL,
    SETTING_KIND_FOLDER,
} setting_kind;

typedef struct setting_row {
    char key[16];
    char variable[32];
    char full_variable[48]; /* wins over the short one */
    setting_kind kind;
    char initial[4];
} setting_row;

extern const setting_row setting_rows[SETTING_COUNT];

typedef struct settings {
    const char *text[SETTING_COUNT]; /* never NULL */
    bool on[SETTING_COUNT];          /* a switch is on, the level is info, or a text is not empty */
    /* Called for a key that does not exist, or a value that does not suit its key. */
    void (*complain)(void *user, const char *complaint);
    void *user;
} settings;

void settings_reset(settings *values);

/* `values` comes with its callback. `chain` is that of VkInstanceCreateInfo. Each returns false
 * when memory runs out. */
bool settings_load(settings *values, pool *memory, const void *chain);
/* Applies the text of a vk_layer_settings.txt. */
bool settings_parse(settings *values, pool *memory, const char *text, size_t size);

/* Whether a value suits a switch or a level, and if so whether it means on. */
bool setting_read_switch(setting_kind kind, const char *value, bool *on);

#endif
