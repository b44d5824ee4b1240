/* Runs liveshader-decompile from inside a game, and leaves the game's process as it was. */
#include "decompiler.h"

#include "base/clock.h"
#include "base/decompile_protocol.h"
#include "companion.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    FIRST_CAPACITY = 16 << 10,
    MOST_BYTES = 64 << 20,
    GRACE_SECONDS = 5, /* after the program should have ended itself */
};

typedef struct answer {
    char *text;
    size_t size;
    bool has_ended; /* the program closed its output */
} answer;

/* The 32-bit layer uses the program of the 64-bit one. */
static const char *find_program(pool *memory)
{
    static const char *const ways[] = {".", "../" MAIN_LIBDIR};
    char folder[PATH_MAX];
    if (!companion_own_folder(folder))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const char *path = pool_printf(memory, "%s/%s/" DECOMPILE_PROGRAM, folder, ways[i]);
        if (path && access(path, X_OK) == 0)
            return path;
    }
    return NULL;
}

/* It gets none of the game's descriptors, variables or signal settings. Returns 0 or an errno. */
static int start(char *const *words, int output, pid_t *child)
{
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t all;
    sigset_t none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETPGROUP);
    int error = ENOMEM;
    if (posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO) == 0 &&
        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0) == 0 &&
        posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0) == 0 &&
        posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1) == 0)
        error = posix_spawn(child, words[0], &files, &attributes, words, (char *[]){NULL});
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

static bool is_whole(const answer *heard)
{
    return heard->size && heard->text[heard->size - 1] == '\0';
}

static answer read_answer(pool *memory, int input)
{
    const uint64_t deadline =
        now_in_nanoseconds() + (DECOMPILE_SECONDS + GRACE_SECONDS) * UINT64_C(1000000000);
    answer heard = {0};
    size_t capacity = 0;
    while (!heard.has_ended && now_in_nanoseconds() < deadline) {
        if (heard.size == capacity) {
            capacity = capacity ? 4 * capacity : FIRST_CAPACITY;
            char *larger = capacity <= MOST_BYTES ? POOL_NEW(memory, char, capacity) : NULL;
            if (!larger)
                break;
            heard.text = heard.size ? memcpy(larger, heard.text, heard.size) : larger;
        }
        if (poll(&(struct pollfd){.fd = input, .events = POLLIN}, 1, 1000) <= 0)
            continue;
        ssize_t count = read(input, heard.text + heard.size, capacity - heard.size);
        heard.size += count > 0 ? (size_t)count : 0;
        /* A child that the game forks meanwhile keeps the pipe open, so the end mark counts too. */
        heard.has_ended = count == 0 || is_whole(&heard);
    }
    return heard;
}

/* A host that ignores or handles SIGCHLD takes the exit status, so nothing depends on it. */
static void finish(pid_t child, bool has_ended)
{
    if (!has_ended && waitpid(child, NULL, WNOHANG) == 0)
        kill(child, SIGKILL);
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
}

static const char *refuse(pool *memory, const char *reason, const char *detail, size_t *size)
{
    const char *text = pool_printf(memory, DECOMPILE_REFUSAL "%s%s\n", reason, detail);
    *size = text ? strlen(text) : 0;
    return text;
}

const char *decompile_file(pool *memory, const char *path, scl_stage stage, const char *entry,
                           size_t *size)
{
    const char *program = find_program(memory);
    if (!program)
        return refuse(memory, DECOMPILE_PROGRAM " is not installed",
                      "; building it takes SPIRV-Cross", size);
    const char *words[] = {program, DECOMPILE_MARK_END, path, scl_stage_extension(stage), entry,
                           NULL};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return refuse(memory, "the decompiler cannot be started: ", strerror(errno), size);
    pid_t child = 0;
    int error = start((char *const *)words, ends[1], &child);
    close(ends[1]);
    answer heard = error ? (answer){0} : read_answer(memory, ends[0]);
    close(ends[0]);
    if (error)
        return refuse(memory, "the decompiler cannot be started: ", strerror(error), size);
    finish(child, heard.has_ended);
    if (!is_whole(&heard))
        return refuse(memory, "the decompiler crashed, or ran out of time or memory", "", size);
    *size = heard.size - 1;
    return heard.text;
}
