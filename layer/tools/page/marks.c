/* The folder of temporary marks. */
#include "marks.h"

#include "shader_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define ADDRESS_FILE MARKS_FOLDER "/address"

enum {
    LOCK_ATTEMPTS = 50,
    MICROSECONDS_BETWEEN_ATTEMPTS = 10000,
    LONGEST_ADDRESS = 100,
};

static int open_lock(const char *folder)
{
    DIR *marks = beneath_make_folder(folder, MARKS_FOLDER)
                     ? beneath_open_folder(folder, MARKS_FOLDER)
                     : NULL;
    int lock =
        marks ? openat(dirfd(marks), MARKS_LOCK, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666)
              : -1;
    if (lock < 0)
        fprintf(stderr, "liveshader: cannot write in %s/" MARKS_FOLDER ": %s\n", folder,
                strerror(errno));
    if (marks)
        closedir(marks);
    return lock;
}

static void name_holder(const char *folder)
{
    contents address;
    bool is_known = beneath_read(folder, ADDRESS_FILE, LONGEST_ADDRESS, &address);
    fprintf(stderr, "liveshader: the page of %s is already being served%s%s", folder,
            is_known ? ", at " : "", is_known ? address.bytes : "\n");
    free(address.bytes);
}

bool marks_take(const char *folder)
{
    int lock = open_lock(folder);
    if (lock < 0)
        return false;
    /* The layer holds the lock for a moment whenever it tests it. */
    for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
        if (flock(lock, LOCK_EX | LOCK_NB) == 0) {
            marks_leave(folder);
            return true;
        }
        usleep(MICROSECONDS_BETWEEN_ATTEMPTS);
    }
    name_holder(folder);
    close(lock);
    return false;
}

void marks_post_address(const char *folder, const char *address)
{
    char line[LONGEST_ADDRESS];
    snprintf(line, sizeof line, "%s\n", address);
    beneath_write(folder, ADDRESS_FILE, line, strlen(line), 0600);
}

void marks_clear(const char *folder)
{
    DIR *marks = beneath_open_folder(folder, MARKS_FOLDER);
    if (!marks)
        return;
    override_name meaning;
    for (const struct dirent *each; (each = readdir(marks));)
        if (override_name_parse(each->d_name, false, &meaning))
            unlinkat(dirfd(marks), each->d_name, 0);
    closedir(marks);
}

void marks_leave(const char *folder)
{
    marks_clear(folder);
    beneath_remove(folder, ADDRESS_FILE);
}
