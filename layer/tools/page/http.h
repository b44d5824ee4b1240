/* Carries requests and replies over HTTP on loopback, with libmicrohttpd. */
#ifndef LAYER_TOOLS_PAGE_HTTP_H
#define LAYER_TOOLS_PAGE_HTTP_H

#include "page.h"

typedef struct MHD_Daemon http_server;

/* Serves on threads of its own, at a free port, which it stores. NULL, with errno set, if not. */
http_server *http_start(page *server);
void http_stop(http_server *running);

#endif
