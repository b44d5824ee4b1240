/* Writes each shader to the dump folder: what waits to be written, and the thread that does it. */
#include "dump.h"

#include "base/spirv_module.h"
#include "base/thread.h"
#include "dump_files.h"
#include "dump_index.h"

#include <stdlib.h>

/* A shader's files are written in steps, and every shader's first step comes before any later one.
 */
typedef enum dump_step {
    STEP_NO_STAGE,
    STEP_ORIGINAL,
    STEP_GLSL,
    STEP_ASSEMBLY,
    STEP_COUNT
} dump_step;

typedef struct dumped_shader {
    struct dumped_shader *next; /* at its step */
    struct dumped_shader **link;
    known_shader *known;
    scl_stage stage;
    bool waits; /* for its stage */
    pool memory;
    const shader *code; /* until the original is written */
} dumped_shader;

typedef struct step_list {
    dumped_shader *first;
    dumped_shader **end;
} step_list;

typedef struct dump {
    live *owner;
    pthread_t thread;
    bool running;
    index_file index; /* the thread's */
    bool has_warned;  /* likewise */

    pthread_mutex_t lock; /* for the rest */
    pthread_cond_t has_work;
    bool is_finishing;
    pool shaders;
    step_list steps[STEP_COUNT];
    index_rows rows;
} dump;

static void append(dump *state, dump_step step, dumped_shader *item)
{
    step_list *list = &state->steps[step];
    item->next = NULL;
    item->link = list->end;
    *list->end = item;
    list->end = &item->next;
}

static void unlist(dump *state, dump_step step, dumped_shader *item)
{
    *item->link = item->next;
    if (item->next)
        item->next->link = item->link;
    else
        state->steps[step].end = item->link;
}

/* ---- The program's threads ------------------------------------------------------------------ */

static void add_row(dump *state, const dumped_shader *item, scl_stage stage, const dump_user *user)
{
    index_row row = {item->known, stage == SCL_STAGE_UNKNOWN ? item->stage : stage, user != NULL,
                     user ? user->id : 0, user ? user->name : NULL};
    if (index_rows_add(&state->rows, &row))
        pthread_cond_signal(&state->has_work);
}

static void stop_waiting(dump *state, dumped_shader *item, scl_stage stage)
{
    item->stage = stage;
    item->waits = false;
    unlist(state, STEP_NO_STAGE, item);
    append(state, STEP_ORIGINAL, item);
    pthread_cond_signal(&state->has_work);
}

static dumped_shader *add_shader(dump *state, known_shader *known, const shader *code)
{
    dumped_shader *item = POOL_NEW(&state->shaders, dumped_shader, 1);
    if (!item)
        return NULL;
    *item = (dumped_shader){.known = known, .stage = SCL_STAGE_UNKNOWN, .waits = true};
    item->code = known->code ? known->code : shader_copy(&item->memory, code);
    if (!item->code) {
        pool_release(&item->memory);
        return NULL;
    }
    append(state, STEP_NO_STAGE, item);
    return known->dumped = item;
}

void dump_shader(dump *state, known_shader *known, const shader *code, scl_stage stage,
                 dump_occasion occasion)
{
    if (stage == SCL_STAGE_UNKNOWN && code && code->language == SCL_LANGUAGE_SPIRV) {
        spirv_module in = spirv_open(code->code, code->size);
        stage = spirv_entry_stage(&in, spirv_next_entry(&in, 0));
    }
    pthread_mutex_lock(&state->lock);
    dumped_shader *item = known->dumped || !code ? known->dumped : add_shader(state, known, code);
    if (item && item->waits && (stage != SCL_STAGE_UNKNOWN || occasion != DUMP_FOR_MODULE)) {
        stop_waiting(state, item, stage);
        if (occasion != DUMP_FOR_PIPELINE)
            add_row(state, item, stage, NULL);
    }
    pthread_mutex_unlock(&state->lock);
}

void dump_list(dump *state, known_shader *known, scl_stage stage, const dump_user *user)
{
    pthread_mutex_lock(&state->lock);
    if (known->dumped && !known->dumped->waits)
        add_row(state, known->dumped, stage, user);
    pthread_mutex_unlock(&state->lock);
}

/* ---- The layer's thread --------------------------------------------------------------------- */

/* `error` is a value of errno. */
static void warn_once(dump *state, int error)
{
    if (!error || state->has_warned)
        return;
    state->has_warned = true;
    char reason[128];
    reporter to = background_reporter(state->owner->device);
    to.once = DIAG_DUMP_FAILED;
    report_fault(&to, SCL_SEVERITY_WARNING, DIAG_DUMP_FAILED,
                 live_folder(state->owner, SETTING_DUMP_DIR), "shaders cannot be dumped here: %s",
                 strerror_r(error, reason, sizeof reason));
}

/* People look at what is on the screen, so the GLSL of what was bound last comes first. */
static dumped_shader *most_urgent(const dump *state, dump_step step)
{
    dumped_shader *best = state->steps[step].first;
    if (step != STEP_GLSL || !state->owner->watcher || state->is_finishing)
        return best;
    for (dumped_shader *each = best; each; each = each->next)
        if (atomic_load_explicit(&each->known->last_bound, memory_order_relaxed) >
            atomic_load_explicit(&best->known->last_bound, memory_order_relaxed))
            best = each;
    return best;
}

static int do_step(const dump *state, dump_step step, dumped_shader *item)
{
    if (step == STEP_GLSL)
        return dump_glsl(state->owner, item->known, item->stage);
    if (step == STEP_ASSEMBLY)
        return dump_assembly(state->owner, item->known);
    int error = dump_original(state->owner, item->known, item->code, item->stage);
    pool_release(&item->memory);
    return error;
}

/* Does one piece of work, for which it drops the lock. False if there was none. */
static bool work_once(dump *state)
{
    dump_step step = STEP_ORIGINAL;
    while (step < STEP_COUNT && !state->steps[step].first)
        step++;
    index_line *lines = index_rows_take(&state->rows);
    dumped_shader *item = step < STEP_COUNT ? most_urgent(state, step) : NULL;
    if (item)
        unlist(state, step, item);
    if (!item && !lines)
        return false;
    pthread_mutex_unlock(&state->lock);
    int error = item ? do_step(state, step, item) : 0;
    warn_once(state, error);
    if (lines)
        warn_once(state,
                  index_append(&state->index, live_folder(state->owner, SETTING_DUMP_DIR), lines));
    pthread_mutex_lock(&state->lock);
    if (item && !error && step + 1 < STEP_COUNT)
        append(state, step + 1, item);
    return true;
}

static void *run(void *argument)
{
    dump *state = argument;
    pthread_mutex_lock(&state->lock);
    for (bool worked; (worked = work_once(state)) || !state->is_finishing;)
        if (!worked)
            pthread_cond_wait(&state->has_work, &state->lock);
    pthread_mutex_unlock(&state->lock);
    return NULL;
}

dump *dump_create(live *owner)
{
    dump *state = calloc(1, sizeof *state);
    if (!state)
        return NULL;
    state->owner = owner;
    state->index.file = -1;
    for (dump_step step = 0; step < STEP_COUNT; step++)
        state->steps[step].end = &state->steps[step].first;
    pthread_mutex_init(&state->lock, NULL);
    pthread_cond_init(&state->has_work, NULL);
    state->running = thread_start(&state->thread, "liveshader-dump", run, state);
    return state;
}

void dump_finish(dump *state, unsigned seconds)
{
    pthread_mutex_lock(&state->lock);
    for (dumped_shader *item; (item = state->steps[STEP_NO_STAGE].first);) {
        stop_waiting(state, item, SCL_STAGE_UNKNOWN);
        add_row(state, item, SCL_STAGE_UNKNOWN, NULL);
    }
    state->is_finishing = true;
    pthread_cond_signal(&state->has_work);
    pthread_mutex_unlock(&state->lock);
    if (state->running && thread_join(state->thread, seconds))
        state->running = false;
    /* With no thread to be had, it is all written now. */
    if (!state->running)
        run(state);
}

void dump_destroy(dump *state)
{
    index_close(&state->index);
    index_rows_release(&state->rows);
    pool_release(&state->shaders);
    pthread_cond_destroy(&state->has_work);
    pthread_mutex_destroy(&state->lock);
    free(state);
}
