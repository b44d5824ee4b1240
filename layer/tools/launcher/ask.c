/* The commands that ask a running game, or switch a mod, and print the answer. */
#include "ask.h"

#include "client.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int show_fault(const client_fault *fault)
{
    fprintf(stderr, "liveshader: %s\n", fault->text);
    return EXIT_FAILURE;
}

static int fail_to_write(const char *what)
{
    fprintf(stderr, "liveshader: cannot write %s: %s\n", what, strerror(errno));
    return EXIT_FAILURE;
}

static int finish_output(void)
{
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : fail_to_write("the answer");
}

/* Takes the reference. */
static int print_json(json_t *value)
{
    bool written = json_dumpf(value, stdout, JSON_INDENT(2)) == 0 && putchar('\n') != EOF;
    json_decref(value);
    return written ? finish_output() : fail_to_write("the answer");
}

static void print_marks(const client_shader *shader)
{
    const struct {
        bool is_set;
        const char *word;
    } marks[] = {{shader->likeliest, "likeliest"},
                 {shader->full_screen, "full-screen"},
                 {shader->depth_only, "depth-only"},
                 {shader->other_shape, "other-shape"},
                 {shader->untested, "untested"}};
    int printed = 0;
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (marks[i].is_set)
            printf("%s%s", printed++ ? "," : "", marks[i].word);
    if (!printed)
        putchar('-');
}

static int print_lines(const client_shaders *shaders)
{
    for (size_t i = 0; i < shaders->count; i++) {
        const client_shader *each = &shaders->items[i];
        printf("%016" PRIx64 "\t%s\t%u\t", each->hash, each->stage, each->draws);
        if (each->width)
            printf("%ux%u\t", each->width, each->height);
        else
            fputs("-\t", stdout);
        print_marks(each);
        printf("\t%s\n", each->name[0] ? each->name : "-");
    }
    return finish_output();
}

static int print_shaders(const ask_request *request, client_shaders *shaders)
{
    int status = request->json ? print_json(client_shaders_json(shaders)) : print_lines(shaders);
    client_shaders_free(shaders);
    return status;
}

static int ask_drawn(const ask_request *request)
{
    client_shaders shaders;
    client_fault fault;
    if (!client_drawn(request->folder, &shaders, &fault))
        return show_fault(&fault);
    return print_shaders(request, &shaders);
}

static int ask_pick(const ask_request *request)
{
    uint32_t x;
    uint32_t y;
    const char *rest = client_read_coordinate(request->value, ',', &x);
    if (!rest || !client_read_coordinate(rest, '\0', &y)) {
        fprintf(stderr, "liveshader: --pick needs a pixel such as 640,360, not '%s'\n",
                request->value);
        return EXIT_USAGE;
    }
    client_shaders shaders;
    client_fault fault;
    if (!client_pick(request->folder, x, y, &shaders, &fault))
        return show_fault(&fault);
    return print_shaders(request, &shaders);
}

static bool write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

static int ask_screenshot(const ask_request *request)
{
    client_picture picture;
    client_fault fault;
    if (!client_take_picture(request->folder, &picture, &fault))
        return show_fault(&fault);
    void *png;
    size_t size;
    int status = EXIT_SUCCESS;
    if (client_picture_png(&picture, &png, &size, &fault)) {
        if (!write_file(request->value, png, size))
            status = fail_to_write(request->value);
        free(png);
    } else {
        status = show_fault(&fault);
    }
    if (status == EXIT_SUCCESS && request->json)
        status = print_json(json_pack("{sI sI}", "width", (json_int_t)picture.width, "height",
                                      (json_int_t)picture.height));
    client_picture_free(&picture);
    return status;
}

static int ask_toggle(const ask_request *request)
{
    client_mod mod;
    client_fault fault;
    if (!client_toggle_mod(request->folder, request->value, &mod, &fault))
        return show_fault(&fault);
    if (request->json)
        return print_json(client_mod_json(&mod));
    printf("%s\t%s\n", mod.name, mod.enabled ? "on" : "off");
    return finish_output();
}

const ask_command ask_commands[] = {
    {"drawn", false, ask_drawn},  {"pick", true, ask_pick}, {"screenshot", true, ask_screenshot},
    {"toggle", true, ask_toggle}, {NULL, false, NULL},
};
