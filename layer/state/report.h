/* Delivers diagnostics to the program's messengers, its debug-report callbacks, or stderr. */
#ifndef LAYER_STATE_REPORT_H
#define LAYER_STATE_REPORT_H

#include "base/table.h"

#include <pthread.h>
#include <shaderc-lite/scl.h>
#include <stdarg.h>
#include <stdatomic.h>

typedef enum layer_diagnostic {
#define DIAGNOSTIC(name, number, summary) name = (number),
#include "diagnostics.def"
#undef DIAGNOSTIC
} layer_diagnostic;

/* Those who listen to one instance. */
typedef struct audience {
    pthread_mutex_t lock;
    pthread_cond_t call_ended;
    struct listener *listeners; /* oldest first */
    uint64_t last_serial;
    struct running_call *calls;
    struct held_message *_Atomic held; /* newest first */
    table said;                        /* keys of what is reported only once */
    bool echo;
} audience;

typedef struct reporter {
    audience *listeners; /* NULL to say nothing */
    bool background;     /* on a thread of ours, where no callback may run */
    uint64_t once;       /* unless 0, a text is reported once for each value of this */
} reporter;

void audience_init(audience *listeners);
/* `info` is the create info of either kind of callback. False when memory runs out. */
bool audience_add(audience *listeners, const void *info, uint64_t handle,
                  const VkAllocationCallbacks *allocator);
/* Waits for the callback if another thread is running it. */
void audience_remove(audience *listeners, uint64_t handle, bool is_messenger);
/* Adds the callbacks chained to VkInstanceCreateInfo. False when memory runs out. */
bool audience_add_chained(audience *listeners, const void *chain,
                          const VkAllocationCallbacks *allocator);
/* They listen only while the instance is being created. */
void audience_drop_chained(audience *listeners);
void audience_destroy(audience *listeners);
/* False if the key has been marked before. */
bool audience_mark(audience *listeners, uint64_t key);
void audience_deliver_held(audience *listeners);

/* Delivers what background threads reported. Cheap when there is nothing. */
static inline void audience_flush(audience *listeners)
{
    if (atomic_load_explicit(&listeners->held, memory_order_relaxed))
        audience_deliver_held(listeners);
}

static inline reporter reporter_once(const reporter *to, uint64_t key)
{
    return (reporter){to->listeners, to->background, key};
}

typedef struct fault_text {
    char sentence[1024];
    char whole[2048];
} fault_text;

void fault_describe(fault_text *fault, scl_severity severity, layer_diagnostic number,
                    const char *name, const char *format, va_list arguments)
    __attribute__((format(printf, 5, 0)));

void report_diagnostic(const reporter *to, const scl_diagnostic *diagnostic);
/* `name` is that of a shader or a file, or "liveshader". */
void report_fault(const reporter *to, scl_severity severity, layer_diagnostic number,
                  const char *name, const char *format, ...) __attribute__((format(printf, 5, 6)));

/* Keeps a name from a shader or a program from acting on a terminal or breaking a line. */
void text_make_printable(char *text);

#endif
