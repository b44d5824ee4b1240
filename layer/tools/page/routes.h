/* Who may ask, and which function answers. web/server.js describes each request. */
#ifndef LAYER_TOOLS_PAGE_ROUTES_H
#define LAYER_TOOLS_PAGE_ROUTES_H

#include "exchange.h"
#include "page.h"

/* Why this sender is refused, or NULL. It needs no body, so a stranger's need never be read. */
const char *routes_objection(const page *server, const request *asked);
reply routes_answer(page *server, const request *asked);

/* game_requests.c */
handler answer_game, answer_picture, answer_pick, answer_start;
/* file_requests.c */
handler answer_read, answer_write, answer_remove, answer_check, answer_index;
/* mod_requests.c */
handler answer_keep, answer_toggle;
/* listing.c */
handler answer_folder, answer_originals;

#endif
