/* A request and its reply, apart from the library that carries them. */
#ifndef LAYER_TOOLS_PAGE_EXCHANGE_H
#define LAYER_TOOLS_PAGE_EXCHANGE_H

#include "beneath.h"
#include "client.h"

typedef enum http_status {
    HTTP_OK = 200,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_CONFLICT = 409,
    HTTP_LENGTH_REQUIRED = 411,
    HTTP_TOO_LARGE = 413,
    HTTP_FAILED = 500,
    HTTP_NO_GAME = 503,
    HTTP_NO_ANSWER = 504,
} http_status;

typedef struct request {
    const char *method;
    const char *url;    /* without the query */
    const char *host;   /* the header, or NULL */
    const char *origin; /* likewise */
    /* The value of a name in the query, or "". */
    const char *(*argument)(void *connection, const char *name);
    void *connection;
    contents body;
} request;

typedef struct reply {
    http_status status;
    const char *type;
    contents body;      /* the reply's own */
    const char *header; /* the name of one more header, or NULL */
    char header_value[24];
    bool is_presence; /* in place of a body, it goes on until the browser leaves */
} reply;

typedef struct page page;
typedef reply handler(page *server, const request *asked);

static inline const char *argument(const request *asked, const char *name)
{
    return asked->argument(asked->connection, name);
}

reply reply_done(void);
/* Takes the bytes. */
reply reply_bytes(const char *type, contents body);
/* Takes the reference, which is NULL if memory ran out. */
reply reply_json(json_t *value);
/* The text is a sentence for the user, with no capital and no full stop. */
reply reply_refusal(http_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Explains errno, after a call of beneath.h. `verb` is "read", "write" or the like. */
reply reply_file_fault(const char *verb, const char *path);
reply reply_client_fault(const client_fault *fault);

#endif
