/* The dump's index.tsv. Rows are only ever added, so processes can share the file. */
#include "dump_index.h"

#include "base/files.h"
#include "state/report.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEADING                                                                         \
    "hash\tstage\tlanguage\tbytes\tname\tpipeline\tpipeline name\tsource name\tsource " \
    "hash\t3Dmigoto hash\n"

enum {
    ROW_BYTES = 640,
    LOCK_TRIES = 100, /* a millisecond apart */
};

/* ---- Rows ----------------------------------------------------------------------------------- */

typedef struct hash_cell {
    char text[17];
} hash_cell;

static hash_cell cell_of(uint64_t hash, bool is_present)
{
    hash_cell cell = {"-"};
    if (is_present)
        snprintf(cell.text, sizeof cell.text, "%016" PRIx64, hash);
    return cell;
}

bool index_rows_add(index_rows *rows, const index_row *row)
{
    const known_shader *known = row->known;
    const char *name = atomic_load(&known->debug_name);
    char pipeline_name[DEBUG_NAME_BYTES];
    snprintf(pipeline_name, sizeof pipeline_name, "%s",
             row->pipeline_name && row->pipeline_name[0] ? row->pipeline_name : "-");
    text_make_printable(pipeline_name);
    char text[ROW_BYTES];
    snprintf(text, sizeof text, "%016" PRIx64 "\t%s\t%s\t%zu\t%s\t%s\t%s\t%s\t%s\t%s\n",
             known->entry.key, scl_stage_name(row->stage), language_name(known->language),
             known->size, name ? name : "-", cell_of(row->pipeline, row->has_pipeline).text,
             pipeline_name, known->origin ? known->origin->name : "-",
             cell_of(known->hashes.source, known->hashes.source).text,
             cell_of(known->hashes.migoto, known->hashes.migoto).text);
    size_t length = strlen(text);
    index_line *line = table_mark(&rows->seen, hash_bytes(text, length, 0))
                           ? calloc(1, sizeof *line + length + 1)
                           : NULL;
    if (!line)
        return false;
    memcpy(line->text, text, length + 1);
    *(rows->last ? &rows->last->next : &rows->first) = line;
    rows->last = line;
    return true;
}

index_line *index_rows_take(index_rows *rows)
{
    index_line *lines = rows->first;
    rows->first = rows->last = NULL;
    return lines;
}

static void free_lines(index_line *lines)
{
    for (index_line *next; lines; lines = next) {
        next = lines->next;
        free(lines);
    }
}

void index_rows_release(index_rows *rows)
{
    free_lines(index_rows_take(rows));
    table_release(&rows->seen);
}

/* ---- The file ------------------------------------------------------------------------------- */

static void read_new_lines(index_file *index)
{
    char bytes[16 * ROW_BYTES];
    for (ssize_t size; (size = pread(index->file, bytes, sizeof bytes, index->read)) > 0;) {
        const char *line = bytes;
        for (const char *end; (end = memchr(line, '\n', (size_t)(bytes + size - line)));
             line = end + 1)
            table_mark(&index->lines, hash_bytes(line, (size_t)(end + 1 - line), 0));
        index->read += line == bytes ? size : line - bytes;
    }
}

static int append_line(index_file *index, const char *line)
{
    if (table_find(&index->lines, hash_string(line, 0)))
        return 0;
    int error = file_write_all(index->file, line, strlen(line));
    /* Half a row would spoil the next. */
    if (error && ftruncate(index->file, index->read) != 0)
        return error;
    read_new_lines(index);
    return error;
}

static int open_index(index_file *index, const char *folder)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/index.tsv", folder);
    if (index->file < 0 && folder_make(folder))
        index->file = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK, 0666);
    struct stat status;
    if (index->file < 0 || fstat(index->file, &status) != 0)
        return errno;
    return S_ISREG(status.st_mode) ? 0 : EINVAL;
}

/* The lock only keeps two processes from adding the same row, so it is not worth a long wait. */
static void try_lock(index_file *index)
{
    int tries = index->is_locked_out ? 1 : LOCK_TRIES;
    while ((index->is_locked_out = flock(index->file, LOCK_EX | LOCK_NB) != 0) && --tries)
        usleep(1000);
}

int index_append(index_file *index, const char *folder, index_line *lines)
{
    int error = open_index(index, folder);
    if (!error) {
        try_lock(index);
        read_new_lines(index);
        /* An index from an earlier release keeps its own, shorter heading. */
        error = index->read ? 0 : append_line(index, HEADING);
        for (const index_line *line = lines; line && !error; line = line->next)
            error = append_line(index, line->text);
        flock(index->file, LOCK_UN);
    }
    free_lines(lines);
    return error;
}

void index_close(index_file *index)
{
    if (index->file >= 0)
        close(index->file);
    table_release(&index->lines);
}
