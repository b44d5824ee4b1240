/* The kinds of reply. */
#include "exchange.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define PLAIN_TEXT "text/plain; charset=utf-8"

reply reply_bytes(const char *type, contents body)
{
    return (reply){.status = HTTP_OK, .type = type, .body = body};
}

reply reply_done(void)
{
    return reply_bytes(PLAIN_TEXT, (contents){0});
}

reply reply_json(json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    json_decref(value);
    return text ? reply_bytes("application/json", (contents){text, strlen(text)})
                : reply_refusal(HTTP_FAILED, "memory ran out");
}

reply reply_refusal(http_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    contents body = length < 0 ? (contents){0} : (contents){text, (size_t)length};
    return (reply){.status = status, .type = PLAIN_TEXT, .body = body};
}

reply reply_file_fault(const char *verb, const char *path)
{
    static const struct {
        int error;
        http_status status;
        const char *reason;
    } known[] = {
        {ENOENT, HTTP_NOT_FOUND, "it is not there"},
        {ENOTDIR, HTTP_NOT_FOUND, "a file stands where a folder should"},
        {ELOOP, HTTP_FORBIDDEN, "the page follows no links"},
        {EINVAL, HTTP_FORBIDDEN, "it is not a plain file inside the folder"},
        {ENAMETOOLONG, HTTP_BAD_REQUEST, "the name is too long"},
        {EFBIG, HTTP_TOO_LARGE, "it is too large for the page"},
    };
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (known[i].error == errno)
            return reply_refusal(known[i].status, "cannot %s %s: %s", verb, path, known[i].reason);
    return reply_refusal(HTTP_FAILED, "cannot %s %s: %s", verb, path, strerror(errno));
}

reply reply_client_fault(const client_fault *fault)
{
    static const http_status statuses[] = {[CLIENT_NO_GAME] = HTTP_NO_GAME,
                                           [CLIENT_NO_ANSWER] = HTTP_NO_ANSWER,
                                           [CLIENT_BAD_REQUEST] = HTTP_BAD_REQUEST,
                                           [CLIENT_FAILED] = HTTP_FAILED};
    return reply_refusal(statuses[fault->kind], "%s", fault->text);
}
