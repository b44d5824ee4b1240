/* Finds the device that presents, among those that listen in an edit folder, and talks to it. */
#include "channel.h"

#include "fault.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    MOST_DEVICES = 64,
    /* A device may first have to finish with another client. */
    ANSWER_MS = WIRE_PATIENCE_MS + 2000,
    /* Once one that presents has answered, a stopped process is not waited for. */
    STRAGGLER_MS = 100,
    RECENT_MS = 2000,
    LARGEST_BODY = 1 << 30,
};

typedef struct device {
    char name[NAME_MAX + 1];
    wire_answer status;
} device;

typedef struct survey {
    struct pollfd connections[MOST_DEVICES];
    device devices[MOST_DEVICES];
    size_t count;
} survey;

void channel_copy_text(char *to, size_t to_size, const char *from, size_t from_size)
{
    size_t length = strnlen(from, from_size < to_size ? from_size : to_size - 1);
    for (size_t i = 0; i < length; i++)
        to[i] = (char)((unsigned char)from[i] < ' ' || from[i] == '\x7f' ? '?' : from[i]);
    to[length] = '\0';
}

/* Returns the connection, or -1 with errno set. It does not block. */
static int send_question(DIR *sockets, const char *name, wire_question question)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, WIRE_ADDRESS_FORMAT, dirfd(sockets), name);
    question.version = WIRE_VERSION;
    int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (connection < 0 ||
        (connect(connection, (const struct sockaddr *)&address, sizeof address) == 0 &&
         send(connection, &question, sizeof question, MSG_NOSIGNAL) == sizeof question))
        return connection;
    int reason = errno;
    close(connection);
    errno = reason;
    return -1;
}

static int wait_for_input(struct pollfd *connections, size_t count, int timeout)
{
    int ready;
    do
        ready = poll(connections, count, timeout);
    while (ready < 0 && errno == EINTR);
    return ready;
}

static bool receive(int connection, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        if (wait_for_input(&(struct pollfd){connection, POLLIN, 0}, 1, ANSWER_MS) <= 0)
            return false;
        ssize_t got = recv(connection, (char *)bytes + done, size - done, 0);
        if (got <= 0)
            return false;
        done += (size_t)got;
    }
    return true;
}

/* ---- Choosing a device ---------------------------------------------------------------------- */

/* Returns how many are alive, which includes those too busy to take a connection. A game that was
 * killed leaves a socket that refuses one. */
static size_t ask_all(DIR *sockets, survey *all)
{
    size_t alive = 0;
    for (const struct dirent *file; all->count < MOST_DEVICES && (file = readdir(sockets));) {
        struct stat status;
        if (file->d_name[0] == '.' ||
            fstatat(dirfd(sockets), file->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISSOCK(status.st_mode))
            continue;
        int connection =
            send_question(sockets, file->d_name, (wire_question){.topic = WIRE_STATUS});
        alive += connection >= 0 || errno == EAGAIN;
        if (connection >= 0) {
            all->connections[all->count] = (struct pollfd){connection, POLLIN, 0};
            strcpy(all->devices[all->count++].name, file->d_name); /* NOLINT(*strcpy) */
        }
    }
    return alive;
}

static bool presents(const wire_answer *status)
{
    return status->width && status->ms_since_present < RECENT_MS;
}

/* A game's window is larger than its launcher's. */
static bool is_better(const wire_answer *one, const wire_answer *other)
{
    if (presents(one) != presents(other))
        return presents(one);
    if (presents(one))
        return (uint64_t)one->width * one->height > (uint64_t)other->width * other->height;
    if (one->ms_since_present != other->ms_since_present)
        return one->ms_since_present < other->ms_since_present;
    return one->ms_since_draw < other->ms_since_draw;
}

/* `*silent` gets the number that neither answered nor hung up. */
static const device *hear_all(survey *all, size_t *silent)
{
    const device *best = NULL;
    *silent = all->count;
    for (int timeout = ANSWER_MS;
         *silent && wait_for_input(all->connections, all->count, timeout) > 0;) {
        for (size_t i = 0; i < all->count; i++) {
            struct pollfd *connection = &all->connections[i];
            device *each = &all->devices[i];
            if (!connection->revents)
                continue;
            if (receive(connection->fd, &each->status, sizeof each->status) &&
                (!best || is_better(&each->status, &best->status)))
                best = each;
            close(connection->fd);
            connection->fd = -1;
            --*silent;
        }
        if (best && presents(&best->status))
            timeout = STRAGGLER_MS;
    }
    for (size_t i = 0; i < all->count; i++)
        if (all->connections[i].fd >= 0)
            close(all->connections[i].fd);
    return best;
}

static bool fail_for_no_game(const char *folder, client_fault *fault)
{
    return client_fail(fault, CLIENT_NO_GAME, "no game is running on %s", folder);
}

/* Returns the folder of the sockets, or NULL. */
static DIR *choose_device(const char *folder, device *chosen, client_fault *fault)
{
    char path[PATH_MAX + sizeof WIRE_FOLDER];
    snprintf(path, sizeof path, "%s/" WIRE_FOLDER, folder);
    DIR *sockets = opendir(path);
    if (!sockets) {
        if (errno == ENOENT)
            fail_for_no_game(folder, fault);
        else
            client_fail(fault, CLIENT_FAILED, "cannot open %s: %s", path, strerror(errno));
        return NULL;
    }
    survey all = {0};
    size_t alive = ask_all(sockets, &all);
    size_t silent;
    const device *best = hear_all(&all, &silent);
    if (best && best->status.version == WIRE_VERSION) {
        *chosen = *best;
        return sockets;
    }
    if (best)
        client_fail(fault, CLIENT_NO_ANSWER, "the game runs under another version of liveshader");
    else if (silent || alive > all.count)
        client_fail(fault, CLIENT_NO_ANSWER, "the game does not answer; it may be stopped");
    else
        fail_for_no_game(folder, fault);
    closedir(sockets);
    return NULL;
}

bool client_find_game(const char *folder, client_game *game, client_fault *fault)
{
    device chosen;
    DIR *sockets = choose_device(folder, &chosen, fault);
    if (!sockets)
        return false;
    closedir(sockets);
    const wire_answer *status = &chosen.status;
    *game = (client_game){.process = status->process,
                          .width = status->width,
                          .height = status->height,
                          .frames = status->frames};
    channel_copy_text(game->program, sizeof game->program, status->program, sizeof status->program);
    return true;
}

/* ---- Asking --------------------------------------------------------------------------------- */

static bool explain(const wire_question *question, const wire_answer *answer, client_fault *fault)
{
    static const char *const reasons[WIRE_OUTCOME_COUNT] = {
        [WIRE_NOT_UNDERSTOOD] = "the game did not understand the question",
        [WIRE_NO_SWAPCHAIN] = "the game has presented no picture",
        [WIRE_NOT_PRESENTING] = "the game presents no frames now; it may be paused or minimised",
        [WIRE_UNREADABLE] = "the game presents its picture in a way that cannot be read",
        [WIRE_NO_MEMORY] = "the game has no memory to spare for the answer",
    };
    if (answer->outcome == WIRE_OUTSIDE)
        return client_fail(fault, CLIENT_BAD_REQUEST,
                           "%u,%u is outside the picture, which is %u by %u", question->x,
                           question->y, answer->width, answer->height);
    bool is_known = answer->outcome < WIRE_OUTCOME_COUNT && reasons[answer->outcome];
    return client_fail(fault, CLIENT_NO_ANSWER, "%s",
                       reasons[is_known ? answer->outcome : WIRE_NOT_UNDERSTOOD]);
}

static bool receive_answer(int connection, const wire_question *question, void **body, size_t *size,
                           client_fault *fault)
{
    wire_answer answer;
    if (connection >= 0 && receive(connection, &answer, sizeof answer) &&
        answer.size <= LARGEST_BODY) {
        if (answer.outcome != WIRE_DONE)
            return explain(question, &answer, fault);
        *size = (size_t)answer.size;
        *body = malloc(*size + 1);
        if (!*body)
            return client_fail_for_memory(fault);
        if (receive(connection, *body, *size))
            return true;
        free(*body);
    }
    return client_fail(fault, CLIENT_NO_ANSWER, "the game ended or stopped before it answered");
}

bool channel_ask(const char *folder, wire_question question, void **body, size_t *size,
                 client_fault *fault)
{
    device chosen;
    DIR *sockets = choose_device(folder, &chosen, fault);
    if (!sockets)
        return false;
    int connection = send_question(sockets, chosen.name, question);
    closedir(sockets);
    bool answered = receive_answer(connection, &question, body, size, fault);
    if (connection >= 0)
        close(connection);
    return answered;
}
