/* Finds the instance or the device that a handle belongs to, and the functions below it. */
#include "device.h"

enum {
    MOST_RECORDS = 1024 /* instances and devices that live at once */
};

/* Slots never move, so that a search needs no lock. */
static struct {
    const void *_Atomic key;
    const layer_instance *_Atomic owner; /* of a device */
    void *record;
} slots[MOST_RECORDS];

/* A dispatchable object begins with the loader's table, which its parent shares. */
static const void *key_of(const void *handle)
{
    return *(const void *const *)handle;
}

static size_t slot_of(const void *handle)
{
    const void *key = key_of(handle);
    size_t i = 0;
    while (i < MOST_RECORDS && atomic_load_explicit(&slots[i].key, memory_order_acquire) != key)
        i++;
    return i;
}

static void *record_of(const void *handle)
{
    size_t slot = slot_of(handle);
    return slot < MOST_RECORDS ? slots[slot].record : NULL;
}

layer_instance *instance_of(const void *handle)
{
    return record_of(handle);
}

layer_device *device_of(const void *handle)
{
    return record_of(handle);
}

/* No other thread has the handle yet, so the record may follow its key. */
static bool add_record(const void *handle, void *record, const layer_instance *owner)
{
    for (size_t i = 0; i < MOST_RECORDS; i++) {
        const void *vacant = NULL;
        if (atomic_compare_exchange_strong(&slots[i].key, &vacant, key_of(handle))) {
            slots[i].record = record;
            atomic_store(&slots[i].owner, owner);
            return true;
        }
    }
    return false;
}

static void *vacate(size_t slot)
{
    void *record = slots[slot].record;
    atomic_store(&slots[slot].owner, NULL);
    atomic_store(&slots[slot].key, NULL);
    return record;
}

void dispatch_remove(const void *handle)
{
    size_t slot = slot_of(handle);
    if (slot < MOST_RECORDS)
        vacate(slot);
}

layer_device *dispatch_remove_device_of(const layer_instance *instance)
{
    for (size_t slot = 0; slot < MOST_RECORDS; slot++)
        if (atomic_load(&slots[slot].owner) == instance)
            return vacate(slot);
    return NULL;
}

bool dispatch_add_instance(layer_instance *instance)
{
    instance_functions *next = &instance->next;
#define INSTANCE_CALL(name) \
    next->name = (PFN_vk##name)next->GetInstanceProcAddr(instance->handle, "vk" #name);
#define INSTANCE_HOOK(name) INSTANCE_CALL(name)
#define DEVICE_CALL(name)
#define DEVICE_HOOK(name, when)
#include "functions.def"
    return add_record(instance->handle, instance, NULL);
}

bool dispatch_add_device(layer_device *device)
{
    device_functions *next = &device->next;
#define INSTANCE_CALL(name)
#define INSTANCE_HOOK(name)
#define DEVICE_CALL(name) \
    next->name = (PFN_vk##name)next->GetDeviceProcAddr(device->handle, "vk" #name);
#define DEVICE_HOOK(name, when) DEVICE_CALL(name)
#include "functions.def"
    if (!next->DestroySamplerYcbcrConversion)
        next->DestroySamplerYcbcrConversion = next->DestroySamplerYcbcrConversionKHR;
    return add_record(device->handle, device, device->instance);
}
