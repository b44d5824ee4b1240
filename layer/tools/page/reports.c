/* What became of a saved file: the layer's word, or else the compiler's. */
#include "reports.h"

#include "client.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_REPORT = 1 << 20
};

static json_t *report_json(bool accepted, const char *path, const char *version,
                           json_t *diagnostics)
{
    return json_pack("{sb so so so}", "accepted", accepted, "path", client_text_json(path),
                     "version", client_text_json(version), "diagnostics", diagnostics);
}

static json_t *diagnostic_json(const scl_diagnostic *found)
{
    return json_pack("{ss sI sI so so so}", "severity",
                     found->severity == SCL_SEVERITY_ERROR ? "error" : "warning", "line",
                     (json_int_t)found->line, "column", (json_int_t)found->column, "id",
                     client_text_json(found->id), "file", client_text_json(found->name), "text",
                     client_text_json(found->message));
}

/* ---- The layer's ---------------------------------------------------------------------------- */

/* The last column takes the rest of the row. False if there are too few. */
static bool split_row(char *row, const char **columns, size_t count)
{
    for (size_t i = 0; i + 1 < count; i++)
        columns[i] = strsep(&row, "\t");
    columns[count - 1] = row;
    return row != NULL;
}

/* NULL if the text is not a report. */
static json_t *parse_report(char *text)
{
    const char *head[3];
    if (!split_row(strsep(&text, "\n"), head, 3))
        return NULL;
    json_t *diagnostics = json_array();
    for (const char *columns[6]; split_row(strsep(&text, "\n"), columns, 6);) {
        scl_diagnostic found = {
            .severity =
                strcmp(columns[0], "error") == 0 ? SCL_SEVERITY_ERROR : SCL_SEVERITY_WARNING,
            .line = (uint32_t)strtoul(columns[1], NULL, 10),
            .column = (uint32_t)strtoul(columns[2], NULL, 10),
            .id = columns[3],
            .name = columns[4],
            .message = columns[5],
        };
        json_array_append_new(diagnostics, diagnostic_json(&found));
    }
    return report_json(strcmp(head[0], "applied") == 0, head[1], head[2], diagnostics);
}

json_t *reports_by_layer(const char *root)
{
    json_t *reports = json_array();
    DIR *entries = beneath_open_folder(root, STATUS_FOLDER);
    if (!entries)
        return reports;
    for (const struct dirent *each; (each = readdir(entries));) {
        char path[sizeof STATUS_FOLDER "/" + sizeof each->d_name];
        snprintf(path, sizeof path, STATUS_FOLDER "/%s", each->d_name);
        contents text;
        if (each->d_name[0] == '.' || !beneath_read(root, path, LARGEST_REPORT, &text))
            continue;
        json_array_append_new(reports, parse_report(text.bytes));
        free(text.bytes);
    }
    closedir(entries);
    return reports;
}

/* ---- The compiler's ------------------------------------------------------------------------- */

/* As in the layer, a file includes only from its own mod. */
static bool confine_includes(scl_options *options, const char *root, const shader_file *file)
{
    scl_options_confine_includes(options, true);
    if (file->place != PLACE_MOD)
        return true;
    const char *end = strchr(file->path + sizeof MODS_FOLDER, '/');
    char *mod;
    if (asprintf(&mod, "%s/%.*s", root, (int)(end - file->path), file->path) < 0)
        return false;
    size_t taken;
    bool is_set = !scl_options_parse_words(options, (const char *[]){"-I", mod}, 2, &taken);
    free(mod);
    return is_set;
}

json_t *report_by_compiler(const char *root, const shader_file *file, contents text)
{
    scl_options *options = scl_options_create(NULL);
    if (!options || !confine_includes(options, root, file)) {
        scl_options_free(options);
        return NULL;
    }
    scl_options_set_stage(options, file->meaning.stage);
    scl_result *result = scl_compile(text.bytes, text.size, file->path, options);
    /* The game would have told the stage. */
    bool is_checked = scl_result_status(result) != SCL_STATUS_UNKNOWN_STAGE;
    json_t *diagnostics = json_array();
    for (size_t i = 0; is_checked && scl_result_diagnostic(result, i); i++)
        json_array_append_new(diagnostics, diagnostic_json(scl_result_diagnostic(result, i)));
    json_t *report = report_json(!is_checked || scl_result_status(result) == SCL_STATUS_SUCCESS,
                                 file->path, version_of(text.bytes, text.size).digits, diagnostics);
    scl_result_free(result);
    scl_options_free(options);
    return report;
}
