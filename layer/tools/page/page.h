/* What the page's program knows, which all its threads share. */
#ifndef LAYER_TOOLS_PAGE_PAGE_H
#define LAYER_TOOLS_PAGE_PAGE_H

#include "command.h"

#include <stdatomic.h>
#include <stdint.h>

enum {
    TOKEN_LENGTH = 32
};

typedef struct page {
    const char *folder;
    const char *web_folder; /* holds index.html */
    char token[TOKEN_LENGTH + 1];
    uint16_t port;
    command game;
    pthread_mutex_t files_lock; /* so that comparing a file and replacing it are one step */
    atomic_int viewers;         /* the browsers that have the page open */
    atomic_bool visited;        /* one has had it open since the marks were last cleared */
} page;

#endif
