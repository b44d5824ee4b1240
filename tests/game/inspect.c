/* Reads pictures (PPM or PNG) and shaders for the tests that drive the test game. */
#include <inttypes.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "count.h"

typedef struct picture {
    png_image image;
    uint8_t *pixels;
} picture;

static void require(int condition, const char *subject, const char *problem)
{
    if (condition)
        return;
    fprintf(stderr, "game-inspect: %s: %s\n", subject, problem);
    exit(2);
}

/* The contents, with a NUL after them. */
static char *read_file(const char *path, size_t *size)
{
    enum {
        LIMIT = 16 << 20
    };
    FILE *file = fopen(path, "rb");
    char *bytes = calloc(LIMIT + 1, 1);
    require(file && bytes, path, "cannot be read");
    *size = fread(bytes, 1, LIMIT, file);
    fclose(file);
    return bytes;
}

static picture read_picture(const char *path)
{
    size_t size;
    char *bytes = read_file(path, &size), *next = bytes + 2;
    picture read = {.image.version = PNG_IMAGE_VERSION};
    int is_ppm = strncmp(bytes, "P6", 2) == 0;
    if (is_ppm) {
        read.image.width = (png_uint_32)strtoul(next, &next, 10);
        read.image.height = (png_uint_32)strtoul(next, &next, 10);
    } else {
        require(png_image_begin_read_from_memory(&read.image, bytes, size), path, "not a picture");
    }
    read.image.format = PNG_FORMAT_RGB;
    size_t pixel_bytes = PNG_IMAGE_SIZE(read.image);
    read.pixels = calloc(pixel_bytes + 1, 1);
    require(read.pixels && (!is_ppm || pixel_bytes < size), path, "cut off");
    if (is_ppm)
        memcpy(read.pixels, bytes + size - pixel_bytes, pixel_bytes);
    else
        require(png_image_finish_read(&read.image, NULL, read.pixels, 0, NULL), path, "damaged");
    free(bytes);
    return read;
}

static int print_pixel(char **arguments)
{
    picture read = read_picture(arguments[0]);
    size_t x = strtoul(arguments[1], NULL, 10), y = strtoul(arguments[2], NULL, 10);
    require(x < read.image.width && y < read.image.height, arguments[0], "has no such pixel");
    const uint8_t *pixel = read.pixels + 3 * (y * read.image.width + x);
    printf("%d %d %d\n", pixel[0], pixel[1], pixel[2]);
    free(read.pixels);
    return 0;
}

static int compare(char **arguments)
{
    picture a = read_picture(arguments[0]), b = read_picture(arguments[1]);
    require(a.image.width == b.image.width && a.image.height == b.image.height, arguments[1],
            "has another size");
    long tolerance = strtol(arguments[2], NULL, 10);
    int largest = 0;
    size_t count = 0, place = 0;
    for (size_t i = 0; i < (size_t)a.image.width * a.image.height * 3; i++) {
        int difference = abs(a.pixels[i] - b.pixels[i]);
        count += difference > tolerance;
        if (difference > largest) {
            largest = difference;
            place = i / 3;
        }
    }
    if (count)
        printf("%zu values differ by more than %ld; the most by %d, at %zu,%zu\n", count, tolerance,
               largest, place % a.image.width, place / a.image.width);
    free(a.pixels);
    free(b.pixels);
    return count != 0;
}

static int write_png(char **arguments)
{
    picture read = read_picture(arguments[0]);
    png_image image = read.image;
    require(png_image_write_to_file(&image, arguments[1], 0, read.pixels, 0, NULL), arguments[1],
            "cannot be written");
    free(read.pixels);
    return 0;
}

static int print_hashes(char **arguments)
{
    size_t size;
    char *bytes = read_file(arguments[0], &size);
    uint64_t fnv = 0;
    for (size_t i = 0; i < size; i++)
        fnv = fnv * 0x100000001b3 ^ (uint8_t)bytes[i];
    printf("%016" PRIx64 " %016" PRIx64 "\n", (uint64_t)XXH3_64bits(bytes, size), fnv);
    free(bytes);
    return 0;
}

static const struct {
    const char *name, *usage;
    int argument_count;
    int (*run)(char **arguments);
} commands[] = {
    {"pixel", "PICTURE X Y: print its red, green and blue", 3, print_pixel},
    {"compare", "PICTURE PICTURE TOLERANCE: fail if a value differs by more, out of 255", 3,
     compare},
    {"png", "PICTURE OUT.png: convert", 2, write_png},
    {"hashes", "FILE.dxbc: print its source hash, and 3Dmigoto's", 1, print_hashes},
};

int main(int argc, char **argv)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (argc == 2 + commands[i].argument_count && strcmp(argv[1], commands[i].name) == 0)
            return commands[i].run(argv + 2);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stderr, "usage: game-inspect %s %s\n", commands[i].name, commands[i].usage);
    return 2;
}
