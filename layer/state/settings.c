/* The layer's settings, from the environment, vk_layer_settings.txt and VK_EXT_layer_settings. */
#include "settings.h"

#include "base/chain.h"
#include "base/files.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

#define FILE_NAME "vk_layer_settings.txt"
#define FILE_PREFIX "liveshader_translate."

const setting_row setting_rows[SETTING_COUNT] = {
#define SETTING(name, key, kind, initial, ...) \
    {key, "LIVESHADER_" #name, "VK_LIVESHADER_TRANSLATE_" #name, SETTING_KIND_##kind, initial},
#include "settings.def"
#undef SETTING
};

bool setting_read_switch(setting_kind kind, const char *value, bool *on)
{
    static const struct {
        char word[8];
        setting_kind kind;
        bool on;
    } words[] = {
        {"1", SETTING_KIND_SWITCH, true},    {"0", SETTING_KIND_SWITCH, false},
        {"true", SETTING_KIND_SWITCH, true}, {"false", SETTING_KIND_SWITCH, false},
        {"on", SETTING_KIND_SWITCH, true},   {"off", SETTING_KIND_SWITCH, false},
        {"yes", SETTING_KIND_SWITCH, true},  {"no", SETTING_KIND_SWITCH, false},
        {"info", SETTING_KIND_LEVEL, true},  {"off", SETTING_KIND_LEVEL, false},
    };
    *on = false;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (words[i].kind == kind && strcasecmp(value, words[i].word) == 0) {
            *on = words[i].on;
            return true;
        }
    }
    return value[0] == '\0';
}

static void complain(const settings *values, const char *key, const char *what)
{
    char complaint[256];
    snprintf(complaint, sizeof complaint, "the setting '%.64s' %s; it is ignored", key, what);
    for (char *at = complaint; *at; at++)
        if (*at < ' ' || *at > '~')
            *at = '?';
    values->complain(values->user, complaint);
}

static bool assign(settings *values, pool *memory, const char *key, const char *value)
{
    setting which = 0;
    while (which < SETTING_COUNT && strcmp(key, setting_rows[which].key) != 0)
        which++;
    if (which == SETTING_COUNT) {
        complain(values, key, "does not exist");
        return true;
    }
    setting_kind kind = setting_rows[which].kind;
    bool on = value[0] != '\0';
    if ((kind == SETTING_KIND_SWITCH || kind == SETTING_KIND_LEVEL) &&
        !setting_read_switch(kind, value, &on)) {
        complain(values, key,
                 kind == SETTING_KIND_LEVEL ? "must be info or off" : "must be 1 or 0");
        return true;
    }
    const char *text = kind == SETTING_KIND_FOLDER && on ? path_absolute(memory, value)
                                                         : pool_copy(memory, value, strlen(value));
    if (!text)
        return false;
    values->text[which] = text;
    values->on[which] = on;
    return true;
}

/* ---- VK_EXT_layer_settings ------------------------------------------------------------------ */

static const char *given_as_text(pool *memory, const VkLayerSettingEXT *given)
{
    if (given->valueCount == 0)
        return "";
    switch (given->type) {
    case VK_LAYER_SETTING_TYPE_BOOL32_EXT:
    case VK_LAYER_SETTING_TYPE_INT32_EXT:
    case VK_LAYER_SETTING_TYPE_UINT32_EXT:
        return *(const uint32_t *)given->pValues ? "1" : "0";
    case VK_LAYER_SETTING_TYPE_INT64_EXT:
    case VK_LAYER_SETTING_TYPE_UINT64_EXT:
        return *(const uint64_t *)given->pValues ? "1" : "0";
    case VK_LAYER_SETTING_TYPE_STRING_EXT:
        break;
    default:
        return "?";
    }
    const char *const *strings = given->pValues;
    const char *text = strings[0];
    for (uint32_t i = 1; text && i < given->valueCount; i++)
        text = pool_printf(memory, "%s %s", text, strings[i]);
    return text;
}

static bool load_chain(settings *values, pool *memory, const void *chain)
{
    const VkLayerSettingsCreateInfoEXT *info;
    for (; (info = chain_find(chain, VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT));
         chain = info->pNext) {
        for (uint32_t i = 0; i < info->settingCount; i++) {
            const VkLayerSettingEXT *given = &info->pSettings[i];
            if (strcmp(given->pLayerName, LAYER_NAME) != 0)
                continue;
            const char *text = given_as_text(memory, given);
            if (!text || !assign(values, memory, given->pSettingName, text))
                return false;
        }
    }
    return true;
}

/* ---- vk_layer_settings.txt ------------------------------------------------------------------ */

static char *trim(char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length && strchr(" \t", text[length - 1]))
        text[--length] = '\0';
    return text;
}

static bool parse_line(settings *values, pool *memory, char *line)
{
    line[strcspn(line, "#")] = '\0';
    line = trim(line);
    if (strncmp(line, FILE_PREFIX, strlen(FILE_PREFIX)) != 0)
        return true;
    char *value = line + strlen(FILE_PREFIX);
    const char *key = trim(strsep(&value, "="));
    if (value)
        return assign(values, memory, key, trim(value));
    complain(values, key, "has no '='");
    return true;
}

bool settings_parse(settings *values, pool *memory, const char *text, size_t size)
{
    char *rest = pool_copy(memory, text, size);
    if (!rest)
        return false;
    if (strncmp(rest, "\xef\xbb\xbf", 3) == 0)
        rest += 3;
    while (rest)
        if (!parse_line(values, memory, strsep(&rest, "\r\n")))
            return false;
    return true;
}

/* The first file that exists is the one that counts. */
static bool load_file(settings *values, pool *memory)
{
    const char *named = secure_getenv("VK_LAYER_SETTINGS_PATH");
    const char *data = secure_getenv("XDG_DATA_HOME");
    const char *const places[][2] = {
        {named, "/" FILE_NAME},
        {named, ""},
        {data, "/vulkan/settings.d/" FILE_NAME},
        {data && *data ? NULL : secure_getenv("HOME"),
         "/.local/share/vulkan/settings.d/" FILE_NAME},
        {getauxval(AT_SECURE) ? NULL : ".", "/" FILE_NAME},
    };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (!places[i][0] || !places[i][0][0])
            continue;
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s%s", places[i][0], places[i][1]);
        size_t size;
        const char *text = file_read(memory, path, &size);
        if (text)
            return settings_parse(values, memory, text, size);
        if (errno == ENOMEM)
            return false;
    }
    return true;
}

/* ---- The environment ------------------------------------------------------------------------ */

static bool load_environment(settings *values, pool *memory)
{
    for (const setting_row *row = setting_rows; row < setting_rows + SETTING_COUNT; row++) {
        const char *value = secure_getenv(row->full_variable);
        if (!value)
            value = secure_getenv(row->variable);
        if (value && !assign(values, memory, row->key, value))
            return false;
    }
    return true;
}

void settings_reset(settings *values)
{
    for (setting each = 0; each < SETTING_COUNT; each++) {
        values->text[each] = setting_rows[each].initial;
        values->on[each] = strcmp(setting_rows[each].initial, "1") == 0;
    }
}

bool settings_load(settings *values, pool *memory, const void *chain)
{
    settings_reset(values);
    if (!load_chain(values, memory, chain) || !load_file(values, memory) ||
        !load_environment(values, memory))
        return false;
    if (values->on[SETTING_WATCH] && !values->on[SETTING_OVERRIDE_DIR]) {
        complain(values, "watch", "needs the setting 'override_dir'");
        values->on[SETTING_WATCH] = false;
    }
    return true;
}
