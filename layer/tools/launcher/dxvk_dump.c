/* The folder in which DXVK leaves a game's own bytecode for the layer. */
#include "dxvk_dump.h"

#include "base/files.h"
#include "live/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define FOLDER_PREFIX "liveshader-dxvk-"

enum {
    FIRST_SPARE_DESCRIPTOR = 10, /* a start-up script may reuse those below */
};

/* DXVK's name starts with the stage. Tessellation and stream output are fitted by the bytecode's
 * signatures, so for those stages a name is not enough. */
static const listed_file *find_unrecorded(listing *found)
{
    table recorded = {0};
    for (const table_entry *each = NULL; (each = table_next(&found->sources, each));) {
        const recorded_source *row = (const recorded_source *)each;
        if (strchr("vfcVFC", row->initial)) {
            table_mark(&recorded, row->hashes.source);
            table_mark(&recorded, row->hashes.migoto);
        }
    }
    const listed_file *file = found->files;
    while (file && (file->hint || table_find(&recorded, file->name.hash)))
        file = file->next;
    table_release(&recorded);
    return file;
}

bool dxvk_dump_is_needed(const settings *values)
{
    if (values->on[SETTING_DXVK] || values->on[SETTING_DUMP_DIR])
        return true;
    if (!values->on[SETTING_OVERRIDE_DIR] || values->on[SETTING_WATCH])
        return values->on[SETTING_OVERRIDE_DIR];
    listing *found = folder_list(&(folder_request){.path = values->text[SETTING_OVERRIDE_DIR]});
    const listed_file *file = found ? find_unrecorded(found) : NULL;
    if (file && values->on[SETTING_LOG])
        fprintf(stderr,
                "liveshader: %016" PRIx64
                " may need the game's bytecode, so DXVK will dump, and use no shader cache\n",
                file->name.hash);
    listing_free(found);
    return file != NULL;
}

/* Whoever uses a folder holds a shared lock on it. This takes `folder`, which is open. */
static void remove_if_unused(int folder, const char *path, int lock_flags)
{
    DIR *files = flock(folder, LOCK_EX | lock_flags) == 0 ? fdopendir(folder) : NULL;
    if (!files) {
        close(folder);
        return;
    }
    for (const struct dirent *file; (file = readdir(files));)
        unlinkat(folder, file->d_name, 0);
    rmdir(path);
    closedir(files);
}

/* What is left when the janitor was killed with the game. */
static void sweep(pool *memory, const char *parent)
{
    DIR *folders = opendir(parent);
    if (!folders)
        return;
    for (const struct dirent *item; (item = readdir(folders));) {
        if (strncmp(item->d_name, FOLDER_PREFIX, strlen(FOLDER_PREFIX)) != 0 ||
            strlen(item->d_name) != strlen(FOLDER_PREFIX "XXXXXX"))
            continue;
        const char *path = pool_printf(memory, "%s/%s", parent, item->d_name);
        int folder = path ? open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW) : -1;
        struct stat status;
        if (folder >= 0 && fstat(folder, &status) == 0 && status.st_uid == geteuid())
            remove_if_unused(folder, path, LOCK_NB);
        else if (folder >= 0)
            close(folder);
    }
    closedir(folders);
}

/* Returns -1 if it is gone: another launcher may sweep a folder away before it is locked. */
static int open_locked(const char *path)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    if (folder < 0 || (flock(folder, LOCK_SH) == 0 && access(path, F_OK) == 0))
        return folder;
    close(folder);
    return -1;
}

/* It waits for the process too, since a command may close every descriptor that it inherits. */
static _Noreturn void be_janitor(const char *path, int own_lock, int process)
{
    static const int stops[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(stops); i++)
        signal(stops[i], SIG_IGN);
    process = process < 0 ? -1 : fcntl(process, F_DUPFD, FIRST_SPARE_DESCRIPTOR);
    dup2(own_lock, STDIN_FILENO);
    dup2(process, STDOUT_FILENO);
    closefrom(process < 0 ? STDOUT_FILENO : STDERR_FILENO);
    if (chdir("/") == 0 && process >= 0)
        poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLIN}, 1, -1);
    remove_if_unused(STDIN_FILENO, path, 0);
    _exit(EXIT_SUCCESS);
}

/* The launcher becomes the command, so another process tidies up. It is no child of the command,
 * and is outside its process group. Without one, the next launcher sweeps the folder away. */
static void start_janitor(const char *path)
{
    int own_lock = open_locked(path);
    if (own_lock < 0)
        return;
    int process = (int)syscall(SYS_pidfd_open, getpid(), 0);
    pid_t child = fork();
    if (child == 0) {
        if (setsid() >= 0 && fork() == 0)
            be_janitor(path, own_lock, process);
        _exit(EXIT_SUCCESS);
    }
    if (child > 0)
        waitpid(child, NULL, 0);
    close(own_lock);
    if (process >= 0)
        close(process);
}

static bool complain(const char *path)
{
    fprintf(stderr, "liveshader: cannot make a folder for DXVK's shaders, %s: %s\n", path,
            strerror(errno));
    return false;
}

bool dxvk_dump_set_up(pool *memory)
{
    /* DXVK makes no folder. A path of Windows, or a relative one, is left to the user. */
    const char *chosen = getenv(DXVK_DUMP_VARIABLE);
    if (chosen && *chosen)
        return *chosen != '/' || folder_make(chosen) || complain(chosen);

    const char *parent = getenv("TMPDIR");
    parent = parent && *parent == '/' ? parent : "/tmp";
    sweep(memory, parent);
    char *path;
    int lock;
    do {
        path = pool_printf(memory, "%s/" FOLDER_PREFIX "XXXXXX", parent);
        if (!path || !mkdtemp(path))
            return complain(parent);
        lock = open_locked(path);
    } while (lock < 0 && errno == ENOENT);
    if (lock < 0 || fcntl(lock, F_DUPFD, FIRST_SPARE_DESCRIPTOR) < 0) {
        complain(path);
        rmdir(path);
        return false;
    }
    close(lock);
    start_janitor(path);
    return setenv(DXVK_DUMP_VARIABLE, path, true) == 0;
}
