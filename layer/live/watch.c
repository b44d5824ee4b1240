/* The thread that waits for changes in the override folder. */
#include "watch.h"

#include "base/clock.h"
#include "base/files.h"
#include "overrides.h"
#include "rebuild.h"

#include <poll.h>
#include <signal.h>
#include <stdalign.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

enum {
    /* A save may be several steps: rename the old file away, create, write, close. */
    SETTLED_MS = 15,
    /* A file that was written and not yet closed is waited for, but not for ever. */
    UNCLOSED_MS = 500,
    LONGEST_WAIT_MS = 2000,
    /* Events do not tell of a link's target, or of another machine's writes. */
    RESCAN_MS = 500,
    POLL_MS = 50,
};

static const uint32_t watched_events = IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_MOVE |
                                       IN_DELETE | IN_ATTRIB | IN_DELETE_SELF | IN_MOVE_SELF;

watcher *watcher_create(void)
{
    watcher *watch = calloc(1, sizeof *watch);
    if (watch) {
        watch->changes = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
        watch->bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    }
    return watch;
}

void watcher_destroy(watcher *watch)
{
    if (watch->changes >= 0)
        close(watch->changes);
    if (watch->bell >= 0)
        close(watch->bell);
    free(watch);
}

void watcher_ring(watcher *watch)
{
    eventfd_write(watch->bell, 1);
}

static int64_t now_in_milliseconds(void)
{
    return (int64_t)(now_in_nanoseconds() / 1000000);
}

/* Keeps in `unclosed` the hash of the name of a file that is being written, or 0. */
static void read_events(const watcher *watch, uint64_t *unclosed)
{
    alignas(struct inotify_event) char bytes[4096];
    for (ssize_t size; (size = read(watch->changes, bytes, sizeof bytes)) > 0;) {
        for (const char *at = bytes; at < bytes + size;) {
            const struct inotify_event *event = (const void *)at;
            at += sizeof *event + event->len;
            /* Editors hold their hidden swap files open. */
            if (!event->len || event->name[0] == '.')
                continue;
            uint64_t name = hash_bytes(event->name, strlen(event->name), 0);
            if (event->mask & IN_MODIFY)
                *unclosed = name;
            else if (name == *unclosed && event->mask & (IN_CLOSE_WRITE | IN_DELETE))
                *unclosed = 0;
        }
    }
}

/* Returns, when a save has ended or it is time to look anyway, whether the bell rang. */
static bool wait_for_change(watcher *watch, int timeout)
{
    bool rang = false;
    uint64_t unclosed = 0;
    int64_t deadline = now_in_milliseconds() + timeout + LONGEST_WAIT_MS;
    struct pollfd sources[] = {{watch->changes, POLLIN, 0}, {watch->bell, POLLIN, 0}};
    while (poll(sources, COUNT_OF(sources), timeout) > 0) {
        eventfd_t count;
        rang |= eventfd_read(watch->bell, &count) == 0;
        read_events(watch, &unclosed);
        if (atomic_load(&watch->stopping) || now_in_milliseconds() > deadline)
            break;
        timeout = unclosed ? UNCLOSED_MS : SETTLED_MS;
        /* A program that keeps creating pipelines must not put off a save. */
        sources[1].fd = -1;
    }
    return rang;
}

static void *watch_folder(void *argument)
{
    layer_device *device = argument;
    watcher *watch = device->watcher;
    const char *folder = device->instance->settings.text[SETTING_OVERRIDE_DIR];
    reporter to = {.listeners = &device->instance->listeners, .background = true};
    for (bool rang = false; !atomic_load(&watch->stopping);) {
        /* Asked for each time, since the folder may have been made anew. */
        bool has_events = inotify_add_watch(watch->changes, folder, watched_events) >= 0;
        if (overrides_scan(device, &to) || rang) {
            atomic_fetch_add(&watch->round, 1);
            rebuild_changed(device, &to);
            atomic_fetch_add(&watch->round, 1);
        }
        rang = wait_for_change(watch, has_events ? RESCAN_MS : POLL_MS);
    }
    return NULL;
}

void watcher_start(layer_device *device)
{
    watcher *watch = device->watcher;
    const char *folder = device->instance->settings.text[SETTING_OVERRIDE_DIR];
    folder_make(folder);
    /* The program's signal handlers must not run on a thread that it does not know. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    watch->running =
        watch->bell >= 0 && pthread_create(&watch->thread, NULL, watch_folder, device) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    reporter to = device_reporter(device);
    if (watch->running)
        pthread_setname_np(watch->thread, "liveshader");
    else
        report_fault(&to, SCL_SEVERITY_WARNING, DIAG_CANNOT_WATCH, folder,
                     "no thread could be started to watch this folder");
}

void watcher_stop(watcher *watch)
{
    atomic_store(&watch->stopping, true);
    watcher_ring(watch);
    if (watch->running)
        pthread_join(watch->thread, NULL);
}
