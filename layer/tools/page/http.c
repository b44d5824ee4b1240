/* Carries requests and replies over HTTP on loopback, with libmicrohttpd. */
#include "http.h"

#include "base/pool.h"
#include "routes.h"
#include "shader_file.h"

#include <arpa/inet.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_CONNECTIONS = 64,
    IDLE_SECONDS = 60,
    STACK_SIZE = 1 << 20,
    HEARTBEAT_MICROSECONDS = 200000,
};

typedef struct upload {
    size_t size;
    size_t received;
    char bytes[];
} upload;

/* Even if text from a game or a mod were taken for markup, it could run and fetch nothing. */
static const char *const fixed_headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

/* Only a write shows that the browser has gone. An empty line is no event to it. */
static ssize_t beat(void *server, uint64_t position, char *bytes, size_t room)
{
    (void)server;
    (void)room;
    if (position)
        usleep(HEARTBEAT_MICROSECONDS);
    *bytes = '\n';
    return 1;
}

static void viewer_left(void *server)
{
    ((page *)server)->viewers--;
}

static struct MHD_Response *make_response(page *server, const reply *outcome)
{
    if (!outcome->is_presence)
        return MHD_create_response_from_buffer(outcome->body.size, outcome->body.bytes,
                                               MHD_RESPMEM_MUST_FREE);
    struct MHD_Response *response =
        MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 64, beat, server, viewer_left);
    if (response) {
        server->viewers++;
        server->visited = true;
    }
    return response;
}

static enum MHD_Result send_reply(page *server, struct MHD_Connection *connection, reply outcome)
{
    struct MHD_Response *response = make_response(server, &outcome);
    if (!response) {
        free(outcome.body.bytes);
        return MHD_NO;
    }
    MHD_add_response_header(response, "Content-Type", outcome.type);
    for (size_t i = 0; i < COUNT_OF(fixed_headers); i++)
        MHD_add_response_header(response, fixed_headers[i][0], fixed_headers[i][1]);
    if (outcome.header)
        MHD_add_response_header(response, outcome.header, outcome.header_value);
    enum MHD_Result result = MHD_queue_response(connection, outcome.status, response);
    MHD_destroy_response(response);
    return result;
}

/* A value that holds a zero byte counts as missing, rather than as its first part. */
static const char *find_argument(void *connection, const char *name)
{
    const char *value = NULL;
    size_t size = 0;
    MHD_lookup_connection_value_n(connection, MHD_GET_ARGUMENT_KIND, name, strlen(name), &value,
                                  &size);
    return value && strlen(value) == size ? value : "";
}

static const char *find_header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Decides from the headers whether the body is worth reading. */
static reply admit(const page *server, const request *asked, void **state)
{
    const char *objection = routes_objection(server, asked);
    if (objection)
        return reply_refusal(HTTP_FORBIDDEN, "%s", objection);
    if (find_header(asked->connection, "Transfer-Encoding"))
        return reply_refusal(HTTP_LENGTH_REQUIRED, "a request must state its length");
    const char *length = find_header(asked->connection, "Content-Length");
    unsigned long long size = length ? strtoull(length, NULL, 10) : 0;
    if (size > LARGEST_SHADER)
        return reply_refusal(HTTP_TOO_LARGE, "a request may hold at most %d MiB",
                             LARGEST_SHADER_MIB);
    upload *body = calloc(1, sizeof *body + (size_t)size + 1);
    if (!body)
        return reply_refusal(HTTP_FAILED, "memory ran out");
    body->size = (size_t)size;
    *state = body;
    return reply_done();
}

/* Called for the headers, then for each piece of the body, and then once more. */
static enum MHD_Result serve(void *server, struct MHD_Connection *connection, const char *url,
                             const char *method, const char *version, const char *piece,
                             size_t *piece_size, void **state)
{
    (void)version;
    request asked = {.method = method,
                     .url = url,
                     .host = find_header(connection, "Host"),
                     .origin = find_header(connection, "Origin"),
                     .argument = find_argument,
                     .connection = connection};
    upload *body = *state;
    if (!body) {
        reply outcome = admit(server, &asked, state);
        return outcome.status == HTTP_OK ? MHD_YES : send_reply(server, connection, outcome);
    }
    if (*piece_size > body->size - body->received)
        return MHD_NO;
    if (*piece_size) {
        memcpy(body->bytes + body->received, piece, *piece_size);
        body->received += *piece_size;
        *piece_size = 0;
        return MHD_YES;
    }
    asked.body = (contents){body->bytes, body->received};
    return send_reply(server, connection, routes_answer(server, &asked));
}

static void forget(void *server, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode reason)
{
    (void)server;
    (void)connection;
    (void)reason;
    free(*state);
    *state = NULL;
}

/* The socket is ours, so that the port is known before any thread needs it. */
static int listen_on_loopback(uint16_t *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listener < 0)
        return -1;
    if (bind(listener, (struct sockaddr *)&address, size) != 0 ||
        listen(listener, MOST_CONNECTIONS) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0) {
        close(listener);
        return -1;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

http_server *http_start(page *server)
{
    int listener = listen_on_loopback(&server->port);
    if (listener < 0)
        return NULL;
    /* A request may wait on the game for a second, so each connection has a thread. */
    return MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL,
        serve, server, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED, forget,
        NULL, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_THREAD_STACK_SIZE,
        (size_t)STACK_SIZE, MHD_OPTION_END);
}

void http_stop(http_server *running)
{
    MHD_stop_daemon(running);
}
