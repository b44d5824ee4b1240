/* Who may ask, and which function answers. */
#include "routes.h"

#include "base/pool.h"
#include "shader_file.h"

#include <stdio.h>
#include <string.h>

#define SCHEME "http://"

static reply answer_presence(page *server, const request *asked)
{
    (void)server;
    (void)asked;
    return (reply){.status = HTTP_OK, .type = "text/event-stream", .is_presence = true};
}

static const struct {
    const char *method;
    const char *name;
    handler *answer;
    bool changes_files;
} routes[] = {
    {"GET", "presence", answer_presence, false},   {"GET", "game", answer_game, false},
    {"GET", "picture", answer_picture, false},     {"POST", "pick", answer_pick, false},
    {"POST", "start", answer_start, false},        {"GET", "folder", answer_folder, false},
    {"GET", "originals", answer_originals, false}, {"GET", "index", answer_index, false},
    {"GET", "check", answer_check, false},         {"GET", "file", answer_read, false},
    {"PUT", "file", answer_write, true},           {"DELETE", "file", answer_remove, true},
    {"POST", "keep", answer_keep, true},           {"POST", "toggle", answer_toggle, true},
};

static const struct {
    const char *extension;
    const char *type;
} web_types[] = {
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".svg", "image/svg+xml"},
};

/* A site can make its own name lead to loopback, but the browser still sends that name. */
static bool is_own_host(const page *server, const char *host)
{
    static const char *const names[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; host && i < COUNT_OF(names); i++) {
        char own[32];
        snprintf(own, sizeof own, "%s:%u", names[i], server->port);
        if (strcmp(host, own) == 0)
            return true;
    }
    return false;
}

/* The time that this takes does not tell how much of a guess was right. */
static bool has_token(const page *server, const char *url)
{
    if (strlen(url) < TOKEN_LENGTH + 2)
        return false;
    int difference = (url[0] ^ '/') | (url[TOKEN_LENGTH + 1] ^ '/');
    for (size_t i = 0; i < TOKEN_LENGTH; i++)
        difference |= url[i + 1] ^ server->token[i];
    return difference == 0;
}

const char *routes_objection(const page *server, const request *asked)
{
    if (!is_own_host(server, asked->host))
        return "this page is served only at the address that liveshader printed";
    if (asked->origin && (strncmp(asked->origin, SCHEME, strlen(SCHEME)) != 0 ||
                          strcmp(asked->origin + strlen(SCHEME), asked->host) != 0))
        return "another site may not use this page";
    if (!has_token(server, asked->url))
        return "the token is wrong; open the whole address that liveshader printed, with its last "
               "/";
    return NULL;
}

static reply answer_web_file(const page *server, const char *name)
{
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < COUNT_OF(web_types); i++) {
        contents file;
        if (strcmp(extension, web_types[i].extension) == 0)
            return beneath_read(server->web_folder, name, LARGEST_SHADER, &file)
                       ? reply_bytes(web_types[i].type, file)
                       : reply_file_fault("read", name);
    }
    return reply_refusal(HTTP_NOT_FOUND, "there is no such page");
}

reply routes_answer(page *server, const request *asked)
{
    const char *objection = routes_objection(server, asked);
    if (objection)
        return reply_refusal(HTTP_FORBIDDEN, "%s", objection);
    const char *name = asked->url + TOKEN_LENGTH + 2;
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        if (strcmp(name, routes[i].name) != 0 || strcmp(asked->method, routes[i].method) != 0)
            continue;
        if (!routes[i].changes_files)
            return routes[i].answer(server, asked);
        pthread_mutex_lock(&server->files_lock);
        reply outcome = routes[i].answer(server, asked);
        pthread_mutex_unlock(&server->files_lock);
        return outcome;
    }
    if (strcmp(asked->method, "GET") != 0)
        return reply_refusal(HTTP_NOT_FOUND, "there is no such request");
    return answer_web_file(server, *name ? name : "index.html");
}
