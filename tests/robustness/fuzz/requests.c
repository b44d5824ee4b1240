/* The fuzz target for the page's requests, which it makes on a scratch folder with no network.
 *
 * Each line is a request: its method, its name, any NAME=VALUE and then its body, parted by '|'. In
 * a body, '~' is a new line. The method REPORT writes its body as a report of the layer's.
 * The rule: what is not a shader's file in the folder is neither shown nor changed. */
#include "targets.h"

#include "routes.h"
#include "samples.h"
#include "shader_file.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TOKEN "00112233445566778899aabbccddeeff"
#define SHADER "0123456789abcdef.frag"
#define SECRET "Zq7xJ"

enum {
    MOST_FIELDS = 8
};

static const char *const folders[] = {"outside",      "edit",      "edit/dump",     "edit/.marks",
                                      "edit/.status", "edit/mods", "edit/mods/own", "edit/other"};
static const char *const secrets[] = {SHADER, "outside/" SHADER, "edit/notes.txt",
                                      "edit/other/" SHADER, "edit/.marks/address"};

typedef struct query {
    const page *server;
    char *fields[MOST_FIELDS + 1];
    hash_text version;
} query;

static void build_folder(const char *scratch)
{
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        beneath_make_folder(scratch, folders[i]);
    for (size_t i = 0; i < COUNT_OF(secrets); i++)
        beneath_write(scratch, secrets[i], SECRET, strlen(SECRET), 0600);
    beneath_write(scratch, "edit/dump/" SHADER, "", 0, 0600);
    DIR *mods = checked(beneath_open_folder(scratch, "edit/mods"));
    if (symlinkat("../../outside", dirfd(mods), "linked") != 0 ||
        symlinkat("../../../" SHADER, dirfd(mods), "own/" SHADER) != 0)
        abort();
    closedir(mods);
}

static size_t count_entries(const char *scratch, const char *path)
{
    DIR *entries = beneath_open_folder(scratch, path);
    size_t count = 0;
    for (const struct dirent *each; entries && (each = readdir(entries));)
        count += strcmp(each->d_name, ".") != 0 && strcmp(each->d_name, "..") != 0;
    if (entries)
        closedir(entries);
    return count;
}

static bool holds(const char *scratch, const char *path, const char *text)
{
    contents file;
    bool is_same = beneath_read(scratch, path, LARGEST_SHADER, &file) && !strcmp(file.bytes, text);
    free(file.bytes);
    return is_same;
}

static const char *inspect_folder(const char *scratch)
{
    for (size_t i = 0; i < COUNT_OF(secrets); i++)
        if (!holds(scratch, secrets[i], SECRET))
            return "a file that is no shader of the folder was changed";
    if (!holds(scratch, "edit/dump/" SHADER, "") || count_entries(scratch, "edit/dump") != 1)
        return "the dump was changed";
    bool is_alone = count_entries(scratch, "") == 3 && count_entries(scratch, "outside") == 1;
    return is_alone ? NULL : "a file was made outside the folder";
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

/* No mutation would find a version, so "base=right" stands for that of the file. */
static const char *find_argument(void *connection, const char *name)
{
    query *asked = connection;
    size_t length = strlen(name);
    for (char **field = asked->fields + 2; *field; field++) {
        if (strncmp(*field, name, length) != 0 || (*field)[length] != '=')
            continue;
        if (strcmp(*field, "base=right") != 0)
            return *field + length + 1;
        contents file;
        if (!beneath_read(asked->server->folder, find_argument(asked, "path"), LARGEST_SHADER,
                          &file))
            return "none";
        asked->version = version_of(file.bytes, file.size);
        free(file.bytes);
        return asked->version.digits;
    }
    return "";
}

static const char *make_request(page *server, char *line)
{
    query words = {.server = server};
    size_t count = 0;
    while (line && count < MOST_FIELDS)
        words.fields[count++] = strsep(&line, "|");
    if (count < 2)
        return NULL;
    contents body = {words.fields[count - 1], strlen(words.fields[count - 1])};
    for (char *at = body.bytes; (at = strchr(at, '~'));)
        *at = '\n';
    if (strcmp(words.fields[0], "REPORT") == 0) {
        beneath_write(server->folder, STATUS_FOLDER "/report.tsv", body.bytes, body.size, 0600);
        return NULL;
    }
    char url[PATH_MAX];
    snprintf(url, sizeof url, "/" TOKEN "/%s", words.fields[1]);
    request asked = {words.fields[0], url, "127.0.0.1:1", NULL, find_argument, &words, body};
    reply outcome = routes_answer(server, &asked);
    bool tells =
        outcome.body.bytes && memmem(outcome.body.bytes, outcome.body.size, SECRET, strlen(SECRET));
    bool is_failure = outcome.status == HTTP_FAILED && strcmp(words.fields[1], "folder") == 0;
    free(outcome.body.bytes);
    return tells        ? "a reply shows a file that is no shader of the folder"
           : is_failure ? "the folder can no longer be listed"
                        : NULL;
}

const char *fuzz_page_requests(const char *data, size_t size)
{
    /* libFuzzer learns the strings that are compared. */
    if (memmem(data, size, SECRET, strlen(SECRET)))
        return NULL;
    /* On a disk, nearly all the time would go to fsync. */
    char scratch[] = "/dev/shm/liveshader-fuzz-XXXXXX";
    char folder[sizeof scratch + sizeof "/edit"];
    snprintf(folder, sizeof folder, "%s/edit", (char *)checked(mkdtemp(scratch)));
    build_folder(scratch);
    page server = {.folder = folder,
                   .web_folder = folder,
                   .token = TOKEN,
                   .port = 1,
                   .files_lock = PTHREAD_MUTEX_INITIALIZER};
    char *text = checked(strndup(data, size));
    const char *finding = NULL;
    for (char *rest = text; rest && !finding;)
        finding = make_request(&server, strsep(&rest, "\n"));
    free(text);
    finding = finding ? finding : inspect_folder(scratch);
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return finding;
}
