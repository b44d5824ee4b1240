/* Starts and ends a device's finder. */
#include "lifetime.h"

#include "frames.h"
#include "occlusion.h"
#include "server.h"

#include <errno.h>
#include <string.h>

/* Wine rewrites the name in place, perhaps as a Windows path, so libc's short form is off. */
static const char *program_name(void)
{
    const char *name = program_invocation_name;
    for (const char *slash; (slash = strpbrk(name, "/\\"));)
        name = slash + 1;
    return name;
}

VkResult finder_start(layer_device *device)
{
    finder *all = calloc(1, sizeof *all);
    if (!all)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    pthread_mutex_init(&all->lock, NULL);
    pthread_mutex_init(&all->objects.lock, NULL);
    pthread_mutex_init(&all->shader_sets.lock, NULL);
    pthread_mutex_init(&all->errands.lock, NULL);
    pthread_mutex_init(&all->occlusion.lock, NULL);
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(&all->presented, &steady);
    pthread_condattr_destroy(&steady);
    all->program = program_name();
    device->live->finder = all;

    int fault = server_start(device);
    char reason[128];
    reporter to = device_reporter(device);
    if (fault)
        report_fault(&to, SCL_SEVERITY_WARNING, DIAG_CANNOT_WATCH,
                     live_folder(device->live, SETTING_OVERRIDE_DIR),
                     "no socket can be made in this folder, so --drawn, --pick and the page will "
                     "not find the program: %s",
                     strerror_r(fault, reason, sizeof reason));
    return VK_SUCCESS;
}

void finder_stop(layer_device *device, unsigned seconds)
{
    finder *all = finder_of(device);
    if (!all)
        return;
    all->is_stopping = true;
    server_stop(&all->server, seconds);
    if (!seconds)
        errands_finish(device);
}

void finder_free(layer_device *device)
{
    finder *all = finder_of(device);
    if (!all)
        return;
    frame_release(&all->frames.current);
    frame_release(&all->frames.last);
    occlusion_forget(device, VK_NULL_HANDLE);
    errands_sweep(device);
    shader_set_store_release(&all->shader_sets);
    catalogue_release(&all->objects);
    pthread_cond_destroy(&all->presented);
    free(all);
    device->live->finder = NULL;
}
