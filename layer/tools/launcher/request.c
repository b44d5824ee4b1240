/* Reading the launcher's flags. */
#include "request.h"

#include "base/files.h"

#include <shaderc-lite/scl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    char flag[16];
    char help[88];
} setting_flags[SETTING_COUNT] = {
#define SETTING(name, key, kind, initial, flag, help) {flag, help},
#include "state/settings.def"
#undef SETTING
};

static int show_help(void)
{
    static const char arguments[][16] = {[SETTING_KIND_TEXT] = "=FLAGS",
                                         [SETTING_KIND_SWITCH] = "[=1|0]",
                                         [SETTING_KIND_LEVEL] = "[=info|off]",
                                         [SETTING_KIND_FOLDER] = "=DIR"};
    puts("Usage: liveshader [OPTION]... -- COMMAND [ARGUMENT]...\n"
         "       liveshader [OPTION]... --doctor\n"
         "       liveshader [OPTION]... --edit=DIR --page [-- COMMAND [ARGUMENT]...]\n"
         "       liveshader --edit=DIR [--json] --drawn | --pick=X,Y | --screenshot=FILE | "
         "--toggle=MOD\n"
         "Runs a Vulkan program under the liveshader layer.\n\n"
         "  --edit=DIR              Dump shaders to DIR/dump, and apply the files in DIR as they\n"
         "                          are saved.\n"
         "  --page                  Serve a page on which to find, edit and hide those shaders.\n"
         "  --validate              Add the validation layer below ours, and --validate-spirv.\n"
         "  --vkd3d                 Make libvkd3d leave the translation of DXBC to the layer.\n"
         "  --shaderc               Put our compiler in the place of libshaderc, glslc and "
         "glslang.\n"
         "  --doctor                Check the set-up, and say how to mend it.\n"
         "  --help, --version\n\n"
         "While a game runs on --edit=DIR:\n"
         "  --drawn                 List the shaders of its last frame, in order of first use.\n"
         "  --pick=X,Y              List those that drew at a pixel, counted from the top left.\n"
         "  --screenshot=FILE       Write its picture as PNG.\n"
         "  --toggle=MOD            Turn the folder DIR/mods/MOD on or off; this needs no game.\n"
         "  --json                  Print the answer as JSON.\n\n"
         "The layer's settings:");
    for (setting each = 0; each < SETTING_COUNT; each++) {
        int width =
            printf("  --%s%s", setting_flags[each].flag, arguments[setting_rows[each].kind]);
        printf("%*s%s\n", 26 - width, "", setting_flags[each].help);
    }
    return EXIT_SUCCESS;
}

static int usage_fault(const char *subject, const char *fault)
{
    fprintf(stderr, "liveshader: %s %s\nTry 'liveshader --help'.\n", subject, fault);
    return EXIT_USAGE;
}

static bool is_flag(const char *word, const char *name)
{
    size_t length = strlen(name);
    return strncmp(word, "--", 2) == 0 && strncmp(word + 2, name, length) == 0 &&
           (word[2 + length] == '\0' || word[2 + length] == '=');
}

/* Takes what follows '=', or else the next word. */
static int read_value(request *asked, const char *word, bool is_folder, const char **value)
{
    const char *equals = strchr(word, '=');
    if (equals)
        *value = equals + 1;
    else
        *value = *asked->words && strcmp(*asked->words, "--") != 0 ? *asked->words++ : NULL;
    if (!*value || (is_folder && !**value))
        return usage_fault(word, "needs a value");
    /* A game's start-up script often changes folder. */
    if (is_folder)
        *value = path_absolute(&asked->memory, *value);
    return GO_ON;
}

static int read_setting(request *asked, const char *word, setting which)
{
    setting_kind kind = setting_rows[which].kind;
    if (kind == SETTING_KIND_TEXT || kind == SETTING_KIND_FOLDER)
        return read_value(asked, word, kind == SETTING_KIND_FOLDER, &asked->values[which]);
    bool is_level = kind == SETTING_KIND_LEVEL;
    const char *equals = strchr(word, '=');
    const char *value = is_level ? "info" : "1";
    bool on;
    if (equals)
        value = equals + 1;
    else if (*asked->words && **asked->words && setting_read_switch(kind, *asked->words, &on) &&
             is_level)
        value = *asked->words++;
    if (!setting_read_switch(kind, value, &on))
        return usage_fault(word, is_level ? "must be info or off" : "must be 1 or 0");
    asked->values[which] = value;
    return GO_ON;
}

static int read_ask_command(request *asked, const char *word, const ask_command *command)
{
    if (asked->command)
        return usage_fault(word, "cannot follow another question; ask one at a time");
    asked->command = command;
    if (command->takes_value)
        return read_value(asked, word, false, &asked->question.value);
    return strchr(word, '=') ? usage_fault(word, "takes no value") : GO_ON;
}

static int read_flag(request *asked, const char *word)
{
    for (const ask_command *each = ask_commands; each->flag; each++)
        if (is_flag(word, each->flag))
            return read_ask_command(asked, word, each);
    for (setting each = 0; each < SETTING_COUNT; each++)
        if (is_flag(word, setting_flags[each].flag))
            return read_setting(asked, word, each);
    if (is_flag(word, "edit"))
        return read_value(asked, word, true, &asked->edit_folder);
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
        return show_help();
    if (strcmp(word, "--version") == 0)
        return printf("liveshader %s\n", scl_version()) < 0;
    if (strcmp(word, "--validate") == 0)
        asked->validation_layer = true;
    else if (strcmp(word, "--vkd3d") == 0)
        asked->vkd3d = true;
    else if (strcmp(word, "--shaderc") == 0)
        asked->shaderc = true;
    else if (strcmp(word, "--doctor") == 0)
        asked->doctor = true;
    else if (strcmp(word, "--page") == 0)
        asked->page = true;
    else if (strcmp(word, "--json") == 0)
        asked->question.json = true;
    else
        return usage_fault(word, "is not an option");
    return GO_ON;
}

static int check_question(request *asked)
{
    char flag[32];
    snprintf(flag, sizeof flag, "--%s", asked->command->flag);
    if (*asked->words || asked->doctor)
        return usage_fault(flag, "takes no command; start the game first, by itself");
    asked->question.folder =
        asked->edit_folder ? asked->edit_folder : asked->values[SETTING_OVERRIDE_DIR];
    return asked->question.folder ? GO_ON : usage_fault(flag, "needs --edit=DIR");
}

static int check_page(const request *asked)
{
    if (asked->command || asked->doctor || asked->question.json)
        return usage_fault("--page", "cannot be combined with a question or with --doctor");
    if (asked->values[SETTING_OVERRIDE_DIR] || asked->values[SETTING_DUMP_DIR])
        return usage_fault("--page", "takes all its folders from --edit=DIR");
    return asked->edit_folder ? GO_ON : usage_fault("--page", "needs --edit=DIR");
}

int request_read(request *asked)
{
    while (*asked->words && **asked->words == '-') {
        const char *word = *asked->words++;
        if (strcmp(word, "--") == 0)
            break;
        int status = read_flag(asked, word);
        if (status != GO_ON)
            return status;
    }
    if (asked->page)
        return check_page(asked);
    if (asked->command)
        return check_question(asked);
    if (asked->question.json)
        return usage_fault("--json", "needs --drawn, --pick, --screenshot or --toggle");
    if (asked->doctor && *asked->words)
        return usage_fault("--doctor", "takes no command");
    return asked->doctor || *asked->words ? GO_ON : usage_fault("a command", "is missing");
}
