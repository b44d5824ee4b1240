/* Delivers diagnostics to the program's messengers, its debug-report callbacks, or stderr. */
#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Exactly one of the two callbacks is set. */
typedef struct listener {
    struct listener *next;
    pool memory;
    uint64_t serial;
    uint64_t handle; /* 0 for one chained to the instance */
    VkDebugUtilsMessengerCreateInfoEXT messenger;
    VkDebugReportCallbackCreateInfoEXT debug_report;
} listener;

/* A callback that is running, so that destroying its messenger can wait for it. */
typedef struct running_call {
    struct running_call *next;
    uint64_t serial;
    pthread_t thread;
} running_call;

typedef struct message {
    scl_severity severity;
    uint32_t number;
    const char *text;
} message;

typedef struct held_message {
    struct held_message *next;
    message said;
    char text[];
} held_message;

/* ---- Listeners ------------------------------------------------------------------------------ */

void audience_init(audience *listeners)
{
    pthread_mutex_init(&listeners->lock, NULL);
    pthread_cond_init(&listeners->call_ended, NULL);
}

bool audience_add(audience *listeners, const void *info, uint64_t handle,
                  const VkAllocationCallbacks *allocator)
{
    pool memory = pool_make(allocator, VK_SYSTEM_ALLOCATION_SCOPE_OBJECT);
    listener *added = POOL_NEW(&memory, listener, 1);
    if (!added)
        return false;
    *added = (listener){.memory = memory, .handle = handle};
    if (*(const VkStructureType *)info == VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT)
        added->messenger = *(const VkDebugUtilsMessengerCreateInfoEXT *)info;
    else
        added->debug_report = *(const VkDebugReportCallbackCreateInfoEXT *)info;

    pthread_mutex_lock(&listeners->lock);
    added->serial = ++listeners->last_serial;
    listener **link = &listeners->listeners;
    while (*link)
        link = &(*link)->next;
    *link = added;
    pthread_mutex_unlock(&listeners->lock);
    return true;
}

static bool runs_elsewhere(const audience *listeners, uint64_t serial)
{
    for (const running_call *call = listeners->calls; call; call = call->next)
        if (call->serial == serial && !pthread_equal(call->thread, pthread_self()))
            return true;
    return false;
}

void audience_remove(audience *listeners, uint64_t handle, bool is_messenger)
{
    audience_flush(listeners);
    pthread_mutex_lock(&listeners->lock);
    listener **link = &listeners->listeners;
    while (*link && ((*link)->handle != handle ||
                     ((*link)->messenger.pfnUserCallback != NULL) != is_messenger))
        link = &(*link)->next;
    listener *removed = *link;
    if (removed) {
        *link = removed->next;
        while (runs_elsewhere(listeners, removed->serial))
            pthread_cond_wait(&listeners->call_ended, &listeners->lock);
    }
    pthread_mutex_unlock(&listeners->lock);
    if (removed)
        pool_release(&removed->memory);
}

bool audience_add_chained(audience *listeners, const void *chain,
                          const VkAllocationCallbacks *allocator)
{
    for (const VkBaseInStructure *link = chain; link; link = link->pNext)
        if ((link->sType == VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT ||
             link->sType == VK_STRUCTURE_TYPE_DEBUG_REPORT_CALLBACK_CREATE_INFO_EXT) &&
            !audience_add(listeners, link, 0, allocator))
            return false;
    return true;
}

void audience_drop_chained(audience *listeners)
{
    for (listener *first; (first = listeners->listeners);) {
        listeners->listeners = first->next;
        pool_release(&first->memory);
    }
}

void audience_destroy(audience *listeners)
{
    audience_flush(listeners);
    audience_drop_chained(listeners);
    table_release(&listeners->said);
    pthread_cond_destroy(&listeners->call_ended);
    pthread_mutex_destroy(&listeners->lock);
}

/* ---- Delivery ------------------------------------------------------------------------------- */

static void call_messenger(const VkDebugUtilsMessengerCreateInfoEXT *messenger, const message *said)
{
    VkDebugUtilsMessageSeverityFlagBitsEXT severity =
        said->severity == SCL_SEVERITY_ERROR ? VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT
                                             : VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT;
    /* Programs listen for faults under either type. */
    VkDebugUtilsMessageTypeFlagsEXT type =
        messenger->messageType & VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT;
    if (!type)
        type = messenger->messageType & VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
    if (!type || !(messenger->messageSeverity & severity))
        return;
    char id[16];
    snprintf(id, sizeof id, "SCL-%04u", said->number);
    VkDebugUtilsMessengerCallbackDataEXT data = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CALLBACK_DATA_EXT,
        .pMessageIdName = id,
        .messageIdNumber = (int32_t)said->number,
        .pMessage = said->text,
    };
    messenger->pfnUserCallback(severity, type, &data, messenger->pUserData);
}

static void call_debug_report(const VkDebugReportCallbackCreateInfoEXT *callback,
                              const message *said)
{
    VkDebugReportFlagsEXT flag = said->severity == SCL_SEVERITY_ERROR
                                     ? VK_DEBUG_REPORT_ERROR_BIT_EXT
                                     : VK_DEBUG_REPORT_WARNING_BIT_EXT;
    if (callback->flags & flag)
        callback->pfnCallback(flag, VK_DEBUG_REPORT_OBJECT_TYPE_UNKNOWN_EXT, 0, 0,
                              (int32_t)said->number, "liveshader", said->text, callback->pUserData);
}

/* Drops the lock while the callback runs. */
static void call_listener(audience *listeners, listener copy, const message *said)
{
    running_call call = {listeners->calls, copy.serial, pthread_self()};
    listeners->calls = &call;
    pthread_mutex_unlock(&listeners->lock);
    if (copy.messenger.pfnUserCallback)
        call_messenger(&copy.messenger, said);
    else
        call_debug_report(&copy.debug_report, said);
    pthread_mutex_lock(&listeners->lock);
    running_call **link = &listeners->calls;
    while (*link != &call)
        link = &(*link)->next;
    *link = call.next;
    pthread_cond_broadcast(&listeners->call_ended);
}

/* Returns whether there was a listener of that kind. The list may change during each callback, so
 * the walk goes by serial number. */
static bool call_listeners(audience *listeners, bool messengers, const message *said)
{
    uint64_t reached = 0;
    pthread_mutex_lock(&listeners->lock);
    uint64_t newest = listeners->last_serial;
    for (const listener *each = listeners->listeners; each && each->serial <= newest;) {
        if (each->serial <= reached || (each->messenger.pfnUserCallback != NULL) != messengers) {
            each = each->next;
            continue;
        }
        reached = each->serial;
        call_listener(listeners, *each, said);
        each = listeners->listeners;
    }
    pthread_mutex_unlock(&listeners->lock);
    return reached != 0;
}

static void deliver(audience *listeners, const message *said)
{
    if (!call_listeners(listeners, true, said) && !call_listeners(listeners, false, said) &&
        !listeners->echo)
        fprintf(stderr, "%s\n", said->text);
}

static bool hold(audience *listeners, const message *said)
{
    size_t size = strlen(said->text) + 1;
    held_message *held = malloc(sizeof *held + size);
    if (!held)
        return false;
    held->said = (message){said->severity, said->number, memcpy(held->text, said->text, size)};
    held->next = atomic_load(&listeners->held);
    while (!atomic_compare_exchange_weak(&listeners->held, &held->next, held))
        continue;
    return true;
}

void audience_deliver_held(audience *listeners)
{
    held_message *oldest = NULL;
    for (held_message *held = atomic_exchange(&listeners->held, NULL), *next; held; held = next) {
        next = held->next;
        held->next = oldest;
        oldest = held;
    }
    for (held_message *next; oldest; oldest = next) {
        next = oldest->next;
        deliver(listeners, &oldest->said);
        free(oldest);
    }
}

bool audience_mark(audience *listeners, uint64_t key)
{
    pthread_mutex_lock(&listeners->lock);
    bool is_new = table_mark(&listeners->said, key);
    pthread_mutex_unlock(&listeners->lock);
    return is_new;
}

static void say(const reporter *to, const message *said)
{
    audience *listeners = to->listeners;
    if (!listeners)
        return;
    pthread_mutex_lock(&listeners->lock);
    bool is_new = !to->once || table_mark(&listeners->said, hash_string(said->text, to->once));
    bool anyone = listeners->listeners != NULL;
    pthread_mutex_unlock(&listeners->lock);
    if (!is_new)
        return;
    bool taken = anyone && (!to->background || hold(listeners, said));
    if (!taken || listeners->echo)
        fprintf(stderr, "%s\n", said->text);
    if (taken && !to->background)
        deliver(listeners, said);
}

void report_diagnostic(const reporter *to, const scl_diagnostic *diagnostic)
{
    say(to, &(message){diagnostic->severity, diagnostic->number, diagnostic->text});
}

void text_make_printable(char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '\x7f')
            *text = ' ';
}

void fault_describe(fault_text *fault, scl_severity severity, layer_diagnostic number,
                    const char *name, const char *format, va_list arguments)
{
    vsnprintf(fault->sentence, sizeof fault->sentence, format, arguments);
    text_make_printable(fault->sentence);
    snprintf(fault->whole, sizeof fault->whole, "%.900s: %s: %s [SCL-%d]", name,
             severity == SCL_SEVERITY_ERROR ? "error" : "warning", fault->sentence, (int)number);
    text_make_printable(fault->whole);
}

void report_fault(const reporter *to, scl_severity severity, layer_diagnostic number,
                  const char *name, const char *format, ...)
{
    fault_text fault;
    va_list arguments;
    va_start(arguments, format);
    fault_describe(&fault, severity, number, name, format, arguments);
    va_end(arguments);
    say(to, &(message){severity, number, fault.whole});
}
