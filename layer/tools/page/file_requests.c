/* The requests that read, write and remove one file. */
#include "reports.h"
#include "routes.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ABSENT "none" /* the version of a file that is not there */

enum {
    LARGEST_INDEX = 256 << 20
};

static reply refuse_path(const char *path)
{
    return reply_refusal(HTTP_FORBIDDEN, "'%s' is not a shader's file in the edit folder", path);
}

static reply with_version(reply outcome, hash_text version)
{
    outcome.header = "File-Version";
    snprintf(outcome.header_value, sizeof outcome.header_value, "%s", version.digits);
    return outcome;
}

/* False, with `refusal` filled, if the file that the request names cannot be read. */
static bool read_named(const page *server, const request *asked, shader_file *file, contents *text,
                       reply *refusal)
{
    if (!shader_file_parse(argument(asked, "path"), file))
        *refusal = refuse_path(file->path);
    else if (!beneath_read(server->folder, file->path, LARGEST_SHADER, text))
        *refusal = reply_file_fault("read", file->path);
    else
        return true;
    return false;
}

reply answer_read(page *server, const request *asked)
{
    shader_file file;
    contents text;
    reply refusal;
    if (!read_named(server, asked, &file, &text, &refusal))
        return refusal;
    hash_text version = version_of(text.bytes, text.size);
    return with_version(reply_bytes("application/octet-stream", text), version);
}

reply answer_check(page *server, const request *asked)
{
    shader_file file;
    contents text;
    reply refusal;
    if (!read_named(server, asked, &file, &text, &refusal))
        return refusal;
    json_t *report = report_by_compiler(server->folder, &file, text);
    free(text.bytes);
    return reply_json(report);
}

reply answer_index(page *server, const request *asked)
{
    (void)asked;
    contents index;
    return beneath_read(server->folder, INDEX_FILE, LARGEST_INDEX, &index)
               ? reply_bytes("application/octet-stream", index)
               : reply_file_fault("read", INDEX_FILE);
}

/* A change names the version that the browser saw, so that it never replaces one made outside. */
static reply allow_change(const page *server, const request *asked, shader_file *file)
{
    if (!shader_file_parse(argument(asked, "path"), file))
        return refuse_path(file->path);
    if (file->place == PLACE_DUMP)
        return reply_refusal(HTTP_FORBIDDEN, "the dump holds the originals, and is never changed");
    contents old;
    bool is_there = beneath_read(server->folder, file->path, LARGEST_SHADER, &old);
    if (!is_there && errno != ENOENT)
        return reply_file_fault("change", file->path);
    hash_text version = is_there ? version_of(old.bytes, old.size) : (hash_text){ABSENT};
    free(old.bytes);
    if (strcmp(version.digits, argument(asked, "base")) != 0)
        return reply_refusal(HTTP_CONFLICT, "the file %s was changed outside the page", file->path);
    return reply_done();
}

reply answer_write(page *server, const request *asked)
{
    shader_file file;
    reply outcome = allow_change(server, asked, &file);
    if (outcome.status != HTTP_OK)
        return outcome;
    if (!beneath_write(server->folder, file.path, asked->body.bytes, asked->body.size, 0666))
        return reply_file_fault("write", file.path);
    return with_version(outcome, version_of(asked->body.bytes, asked->body.size));
}

reply answer_remove(page *server, const request *asked)
{
    shader_file file;
    reply outcome = allow_change(server, asked, &file);
    if (outcome.status == HTTP_OK && !beneath_remove(server->folder, file.path))
        return reply_file_fault("remove", file.path);
    return outcome;
}
