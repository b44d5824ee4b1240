/* What the layer's tests share: a folder to edit in, compiling, and waiting. */
#include "support.h"

#include "base/files.h"
#include "state/settings.h"

#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <shaderc-lite/scl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

static pool memory;
static char *workspace;
static int real_stderr;

void pause_for(long milliseconds)
{
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL);
}

code text(const char *source)
{
    return (code){pool_copy(&memory, source, strlen(source)), strlen(source)};
}

code formatted(const char *format, ...)
{
    char made[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made, sizeof made, format, arguments);
    va_end(arguments);
    return text(made);
}

uint64_t hash_of(code content)
{
    return XXH3_64bits(content.bytes, content.size);
}

uint64_t migoto_hash(code container)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < container.size; i++) {
        hash *= 1099511628211U;
        hash ^= ((const uint8_t *)container.bytes)[i];
    }
    return hash;
}

code compiled(const char *source, const char *flags)
{
    scl_options *options = scl_options_create(NULL);
    assert_null(scl_options_parse(options, flags));
    scl_result *result = scl_compile(source, strlen(source), "test", options);
    if (scl_result_status(result) != SCL_STATUS_SUCCESS)
        fail_msg("%s", scl_result_diagnostic(result, 0)->text);
    size_t size = 0;
    const void *bytes = scl_result_spirv(result, &size);
    if (bytes)
        size *= sizeof(uint32_t);
    else
        bytes = scl_result_output(result, &size);
    code copy = {pool_copy(&memory, bytes, size), size};
    scl_result_free(result);
    scl_options_free(options);
    return copy;
}

const char *workspace_path(const char *name)
{
    return pool_printf(&memory, "%s/%s", workspace, name);
}

const char *file_for(const char *folder, code original, const char *extension)
{
    return pool_printf(&memory, "%s/%s/%016" PRIx64 ".%s", workspace, folder, hash_of(original),
                       extension);
}

code read_file(const char *path)
{
    code content = {0};
    content.bytes = file_read(&memory, path, &content.size);
    return content;
}

void save(const char *path, code content)
{
    const char *draft = workspace_path("draft");
    assert_true(folder_make(pool_printf(&memory, "%.*s", (int)(strrchr(path, '/') - path), path)));
    FILE *file = fopen(draft, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(content.bytes, 1, content.size, file), content.size);
    assert_int_equal(fclose(file), 0);
    assert_int_equal(rename(draft, path), 0);
}

void workspace_open(void)
{
    const char *temporary = getenv("TMPDIR");
    workspace = pool_printf(&memory, "%s/liveshader test XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(workspace));
    assert_true(folder_make(workspace_path("edits")));
    for (setting each = 0; each < SETTING_COUNT; each++) {
        unsetenv(setting_rows[each].variable);
        unsetenv(setting_rows[each].full_variable);
    }
    setenv("VK_LAYER_SETTINGS_PATH", workspace, true);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void workspace_close(void)
{
    assert_int_equal(nftw(workspace, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    pool_release(&memory);
}

void use_dump(void)
{
    setenv("LIVESHADER_DUMP_DIR", workspace_path("dump"), true);
}

void use_overrides(bool watch)
{
    setenv("LIVESHADER_OVERRIDE_DIR", workspace_path("edits"), true);
    setenv("LIVESHADER_WATCH", watch ? "1" : "0", true);
}

void capture_stderr(void)
{
    real_stderr = dup(STDERR_FILENO);
    int file = open(workspace_path("stderr"), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    dup2(file, STDERR_FILENO);
    close(file);
}

const char *captured_stderr(void)
{
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    return read_file(workspace_path("stderr")).bytes;
}
