/* The thread that answers clients, through a Unix socket in the edit folder. */
#include "server.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/thread.h"
#include "frames.h"
#include "pick.h"
#include "picture.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    BACKLOG = 16,
    /* The folder may be removed and made again, and the socket must then be too. */
    RECHECK_MS = 500,
    SLOW_CLIENT_MS = 1000,
};

/* ---- The socket ----------------------------------------------------------------------------- */

static int new_socket(int folder, const char *name, struct sockaddr_un *address)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    snprintf(address->sun_path, sizeof address->sun_path, WIRE_ADDRESS_FORMAT, folder, name);
    return socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
}

/* A game that is killed, or ends without destroying its device, leaves its socket. */
static void remove_leftovers(const char *path)
{
    DIR *all = opendir(path);
    for (const struct dirent *file; all && (file = readdir(all));) {
        struct sockaddr_un address;
        int probe = file->d_type == DT_SOCK && file->d_name[0] != '.'
                        ? new_socket(dirfd(all), file->d_name, &address)
                        : -1;
        if (probe < 0)
            continue;
        if (connect(probe, (struct sockaddr *)&address, sizeof address) && errno == ECONNREFUSED)
            unlinkat(dirfd(all), file->d_name, 0);
        close(probe);
    }
    if (all)
        closedir(all);
}

static void stop_listening(server *own)
{
    if (own->listener >= 0) {
        unlinkat(own->folder, own->name, 0);
        close(own->listener);
    }
    if (own->folder >= 0)
        close(own->folder);
    own->listener = own->folder = -1;
}

/* Only the owner may enter the folder, since the picture may show anything. */
static int start_listening(server *own, const char *path)
{
    if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST)
        return errno;
    remove_leftovers(path);
    /* Containers may give two processes one id. The dot hides it until it listens. */
    char hidden[sizeof own->name + 1];
    snprintf(own->name, sizeof own->name, "%d-%" PRIx64, (int)getpid(), now_in_nanoseconds());
    snprintf(hidden, sizeof hidden, ".%s", own->name);
    struct sockaddr_un address;
    own->folder = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    own->listener = own->folder < 0 ? -1 : new_socket(own->folder, hidden, &address);
    if (own->listener >= 0 &&
        bind(own->listener, (struct sockaddr *)&address, sizeof address) == 0 &&
        listen(own->listener, BACKLOG) == 0 &&
        renameat(own->folder, hidden, own->folder, own->name) == 0)
        return 0;
    int reason = errno;
    unlinkat(own->folder, hidden, 0);
    stop_listening(own);
    return reason;
}

static int keep_listening(layer_device *device)
{
    server *own = &finder_of(device)->server;
    char path[PATH_MAX + sizeof WIRE_FOLDER + sizeof own->name];
    int length = snprintf(path, PATH_MAX, "%s/" WIRE_FOLDER,
                          live_folder(device->live, SETTING_OVERRIDE_DIR));
    if (length >= PATH_MAX)
        return ENAMETOOLONG;
    snprintf(path + length, sizeof path - (size_t)length, "/%s", own->name);
    if (own->listener >= 0 && access(path, F_OK) == 0)
        return 0;
    stop_listening(own);
    path[length] = '\0';
    return start_listening(own, path);
}

/* ---- Answering ------------------------------------------------------------------------------ */

typedef struct client {
    int connection;
    int bell;
} client;

static bool is_ready(client who, short event)
{
    struct pollfd sources[] = {{who.connection, event, 0}, {who.bell, POLLIN, 0}};
    return poll(sources, COUNT_OF(sources), SLOW_CLIENT_MS) > 0 && !sources[1].revents;
}

static bool send_all(client to, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t sent = is_ready(to, POLLOUT) ? send(to.connection, (const char *)bytes + done,
                                                    size - done, MSG_NOSIGNAL)
                                             : -1;
        if (sent < 0)
            return false;
        done += (size_t)sent;
    }
    return true;
}

static uint32_t milliseconds_since(uint64_t then)
{
    uint64_t passed = (now_in_nanoseconds() - then) / MILLISECOND;
    return then && passed < UINT32_MAX ? (uint32_t)passed : UINT32_MAX;
}

static bool send_answer(finder *all, client to, wire_outcome outcome, size_t size)
{
    pthread_mutex_lock(&all->lock);
    wire_answer answer = {.version = WIRE_VERSION,
                          .outcome = outcome,
                          .size = outcome == WIRE_DONE ? size : 0,
                          .frames = all->frames.presented,
                          .process = (uint32_t)getpid(),
                          .width = all->picture.size.width,
                          .height = all->picture.size.height,
                          .ms_since_present = milliseconds_since(all->frames.present_at),
                          .ms_since_draw = milliseconds_since(all->frames.draw_at)};
    pthread_mutex_unlock(&all->lock);
    snprintf(answer.program, sizeof answer.program, "%s", all->program);
    return send_all(to, &answer, sizeof answer) && answer.size;
}

static wire_outcome list_last_frame(finder *all, listing *shaders)
{
    frame last;
    pthread_mutex_lock(&all->lock);
    bool is_listed = frames_copy_last(&all->frames, &last);
    pthread_mutex_unlock(&all->lock);
    is_listed = is_listed && listing_of_frame(&last.runs, shaders);
    frame_release(&last);
    return is_listed ? WIRE_DONE : WIRE_NO_MEMORY;
}

static void send_shaders(layer_device *device, client to, const wire_question *question)
{
    listing shaders = {0};
    wire_outcome outcome = question->topic == WIRE_PICK
                               ? pick_run(device, question->x, question->y, &shaders)
                               : list_last_frame(finder_of(device), &shaders);
    size_t size = shaders.count * sizeof *shaders.items;
    if (send_answer(finder_of(device), to, outcome, size))
        send_all(to, shaders.items, size);
    free(shaders.items);
}

static void send_picture(layer_device *device, client to)
{
    taken_picture taken = picture_take(device);
    const wire_picture *picture = &taken.description;
    size_t size = (size_t)picture->width * picture->height * picture->layout.bytes;
    if (send_answer(finder_of(device), to, taken.outcome, sizeof *picture + size) &&
        send_all(to, picture, sizeof *picture))
        send_all(to, taken.copy->bytes, size);
    errand_drop(taken.copy);
}

static void answer(layer_device *device, client to)
{
    wire_question question;
    if (!is_ready(to, POLLIN) ||
        recv(to.connection, &question, sizeof question, 0) != sizeof question)
        return;
    if (question.version != WIRE_VERSION || question.topic > WIRE_PICTURE)
        send_answer(finder_of(device), to, WIRE_NOT_UNDERSTOOD, 0);
    else if (question.topic == WIRE_STATUS)
        send_answer(finder_of(device), to, WIRE_DONE, 0);
    else if (question.topic == WIRE_PICTURE)
        send_picture(device, to);
    else
        send_shaders(device, to, &question);
}

static void *serve(void *argument)
{
    layer_device *device = argument;
    server *own = &finder_of(device)->server;
    while (!finder_of(device)->is_stopping) {
        struct pollfd sources[] = {{own->listener, POLLIN, 0}, {own->bell, POLLIN, 0}};
        int connection = poll(sources, COUNT_OF(sources), RECHECK_MS) > 0 && sources[0].revents
                             ? accept4(own->listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK)
                             : -1;
        if (connection >= 0) {
            answer(device, (client){connection, own->bell});
            close(connection);
        } else if (sources[0].revents) {
            /* The process is out of descriptors, and the client stays in the queue. */
            poll(&sources[1], 1, RECHECK_MS);
        } else if (!sources[1].revents) {
            keep_listening(device);
        }
    }
    return NULL;
}

int server_start(layer_device *device)
{
    server *own = &finder_of(device)->server;
    *own = (server){.bell = eventfd(0, EFD_CLOEXEC), .folder = -1, .listener = -1};
    if (own->bell < 0)
        return errno;
    int fault = folder_make(live_folder(device->live, SETTING_OVERRIDE_DIR))
                    ? keep_listening(device)
                    : errno;
    own->is_running = thread_start(&own->thread, "liveshader-find", serve, device);
    if (own->is_running)
        return fault;
    stop_listening(own);
    close(own->bell);
    return EAGAIN;
}

void server_stop(server *own, unsigned seconds)
{
    if (!own->is_running)
        return;
    eventfd_write(own->bell, 1);
    if (!thread_join(own->thread, seconds))
        return;
    stop_listening(own);
    close(own->bell);
    own->is_running = false;
}
