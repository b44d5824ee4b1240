/* The thread that waits for changes in the override folder, and rebuilds what they call for. */
#include "watch.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/thread.h"
#include "commands.h"
#include "notes.h"
#include "overrides.h"
#include "queue.h"
#include "shaders.h"

#include <poll.h>
#include <stdalign.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <unistd.h>

enum {
    /* A save may be several steps: rename the old file away, create, write, close. */
    SETTLED_MS = 15,
    /* A file that was written and not yet closed is waited for, but not for ever. */
    UNCLOSED_MS = 500,
    LONGEST_WAIT_MS = 2000,
    /* Events do not tell of a link's target, an included file, or another machine's writes. */
    RESCAN_MS = 500,
    POLL_MS = 50,
    /* A program that has made no new shader for so long is taken to have loaded them. */
    LOADED_MS = 3000,
    MOST_UNUSED_MENTIONED = 20,
};

static const uint32_t watched_events = IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_MOVE |
                                       IN_DELETE | IN_ATTRIB | IN_DELETE_SELF | IN_MOVE_SELF |
                                       IN_ONLYDIR;

typedef struct watcher {
    live *owner;
    pthread_t thread;
    bool running;
    atomic_bool stopping;

    /* The rest is the thread's own. */
    int changes;          /* inotify, or -1 */
    bool has_events;      /* the folder is being watched by it */
    int64_t scan_at;      /* these three are in milliseconds */
    int64_t saving_since; /* 0 unless a save is being waited for */
    int64_t shaders_since;
    uint64_t unclosed; /* the hash of the name of a file that is being written, or 0 */
    size_t shader_count;
    table mentioned;
    rebuild_queue queue;
} watcher;

watcher *watcher_create(live *owner)
{
    watcher *watch = calloc(1, sizeof *watch);
    if (!watch)
        return NULL;
    watch->owner = owner;
    watch->changes = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    watch->queue.work = (rebuilder){.state = owner, .to = background_reporter(owner->device)};
    owner->bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    owner->settled = true;
    return watch;
}

void watcher_destroy(watcher *watch)
{
    if (watch->changes >= 0)
        close(watch->changes);
    table_release(&watch->mentioned);
    free(watch);
}

static int64_t now_in_milliseconds(void)
{
    return (int64_t)(now_in_nanoseconds() / 1000000);
}

/* ---- Waiting -------------------------------------------------------------------------------- */

/* A log file or an editor's swap file must not put off a reload. */
static void take_event(watcher *watch, const struct inotify_event *event)
{
    override_name parsed;
    bool is_file = event->len && !(event->mask & IN_ISDIR);
    if (is_file ? !override_name_parse(event->name, true, &parsed)
                : event->mask & (IN_ATTRIB | IN_IGNORED))
        return;
    uint64_t name = is_file ? hash_string(event->name, 0) : 0;
    if (event->mask & IN_MODIFY)
        watch->unclosed = name;
    else if (name == watch->unclosed && event->mask & (IN_CLOSE_WRITE | IN_DELETE | IN_MOVE))
        watch->unclosed = 0;
    int64_t now = now_in_milliseconds();
    if (!watch->saving_since) {
        watch->saving_since = now;
        /* What is bound while the save settles is being drawn. */
        atomic_fetch_add(&watch->owner->tick, 1);
    }
    int64_t settled = now + (watch->unclosed ? UNCLOSED_MS : SETTLED_MS);
    int64_t latest = watch->saving_since + LONGEST_WAIT_MS;
    watch->scan_at = settled < latest ? settled : latest;
}

static void wait_for_events(watcher *watch, bool has_work)
{
    int64_t left = has_work ? 0 : watch->scan_at - now_in_milliseconds();
    struct pollfd sources[] = {{watch->changes, POLLIN, 0}, {watch->owner->bell, POLLIN, 0}};
    if (poll(sources, COUNT_OF(sources), left > 0 ? (int)left : 0) <= 0)
        return;
    eventfd_t count;
    eventfd_read(watch->owner->bell, &count);
    alignas(struct inotify_event) char bytes[4096];
    ssize_t size = read(watch->changes, bytes, sizeof bytes);
    for (const char *at = bytes; size > 0 && at < bytes + size;) {
        const struct inotify_event *event = (const void *)at;
        take_event(watch, event);
        at += sizeof *event + event->len;
    }
}

/* ---- Scanning ------------------------------------------------------------------------------- */

static void mention_unused(watcher *watch, const reporter *to)
{
    live *state = watch->owner;
    const listing *listed = overrides_listing(state->overrides);
    if (!state->dump || !listed || !shaders_count(state))
        return;
    reporter once = reporter_once(to, DIAG_OVERRIDE_UNUSED);
    size_t count = 0;
    for (const listed_file *file = listed->files; file; file = file->next)
        if (!file->hint && file->where->kind != PLACE_MARKS &&
            !shaders_have_hash(state, file->name.hash) &&
            table_mark(&watch->mentioned, hash_string(file->path, 0)) &&
            ++count <= MOST_UNUSED_MENTIONED)
            report_fault(&once, SCL_SEVERITY_WARNING, DIAG_OVERRIDE_UNUSED, file->path,
                         "no shader that the program has created so far has this hash");
    if (count > MOST_UNUSED_MENTIONED)
        report_fault(&once, SCL_SEVERITY_WARNING, DIAG_OVERRIDE_UNUSED, "liveshader",
                     "%zu more files name no shader that the program has created so far",
                     count - MOST_UNUSED_MENTIONED);
}

/* Asked for at each scan, since a folder may have been made anew. */
static void watch_folder(void *user, const char *path)
{
    watcher *watch = user;
    watch->has_events |= inotify_add_watch(watch->changes, path, watched_events) >= 0;
}

static void scan(watcher *watch)
{
    live *state = watch->owner;
    rebuilder *work = &watch->queue.work;
    if (!watch->saving_since && !watch->queue.count)
        atomic_fetch_add(&state->tick, 1);
    watch->saving_since = 0;
    watch->unclosed = 0;
    watch->has_events = false;
    versions_free_retired(state, commands_find_held);
    if (overrides_scan(state->overrides, &work->to,
                       &(folder_request){.entering = watch_folder, .user = watch})) {
        atomic_fetch_add(&state->saves, 1);
        work->build_count = 0;
        notes_tidy(state, overrides_listing(state->overrides));
        queue_fill(&watch->queue);
    } else if (watch->queue.must_fill_again) {
        queue_fill(&watch->queue);
    }
    int64_t now = now_in_milliseconds();
    size_t shader_count = shaders_count(state);
    if (shader_count != watch->shader_count)
        watch->shaders_since = now;
    else if (now - watch->shaders_since >= LOADED_MS)
        mention_unused(watch, &work->to);
    watch->shader_count = shader_count;
    watch->scan_at = now + (watch->has_events ? RESCAN_MS : POLL_MS);
}

/* The folder is looked at between any two compiles, so a newer save overtakes an older one. */
static void *run(void *argument)
{
    watcher *watch = argument;
    for (bool had_work = false; !atomic_load(&watch->stopping);) {
        if (now_in_milliseconds() >= watch->scan_at)
            scan(watch);
        bool has_work = !watch->saving_since && queue_step(&watch->queue);
        if (had_work && !has_work)
            versions_free_retired(watch->owner, commands_find_held);
        had_work = has_work;
        wait_for_events(watch, has_work);
    }
    return NULL;
}

void watcher_start(watcher *watch)
{
    const char *folder = live_folder(watch->owner, SETTING_OVERRIDE_DIR);
    folder_make(folder);
    watch->running =
        watch->owner->bell >= 0 && thread_start(&watch->thread, "liveshader", run, watch);
    reporter to = device_reporter(watch->owner->device);
    if (!watch->running)
        report_fault(&to, SCL_SEVERITY_WARNING, DIAG_CANNOT_WATCH, folder,
                     "no thread could be started to watch this folder");
}

void watcher_stop(watcher *watch, unsigned seconds)
{
    atomic_store(&watch->stopping, true);
    live_ring(watch->owner);
    if (watch->running && thread_join(watch->thread, seconds))
        watch->running = false;
    /* At exit the program's callbacks and its objects are best left alone. */
    if (seconds)
        return;
    reporter to = device_reporter(watch->owner->device);
    mention_unused(watch, &to);
    queue_release(&watch->queue);
}
