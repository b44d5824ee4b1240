/* Reads a file into memory. */
#ifndef TESTS_COMMON_WHOLE_FILE_H
#define TESTS_COMMON_WHOLE_FILE_H

#include <stdio.h>
#include <stdlib.h>

/* The bytes are from malloc, and a NUL follows them. NULL if they cannot be read; errno says why.
 */
static inline char *read_whole_file(const char *path, size_t *size)
{
    *size = 0;
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *bytes =
        length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? calloc((size_t)length + 1, 1) : NULL;
    if (bytes && fread(bytes, 1, (size_t)length, file) == (size_t)length) {
        *size = (size_t)length;
    } else {
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    return bytes;
}

#endif
