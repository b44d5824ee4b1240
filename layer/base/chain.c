/* Searching pNext chains, and changing copies of them. */
#include "chain.h"

#include "structs.h"

#include <fcntl.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    LARGEST_STRUCT = 1024, /* four times the largest that extends a device or a stage */
    SMALLEST_PAGE = 4096,
};

const void *chain_find(const void *chain, VkStructureType type)
{
    const VkBaseInStructure *link = chain;
    while (link && link->sType != type)
        link = link->pNext;
    return link;
}

/* The kernel makes the copy, since it returns an error at an unreadable page, where memcpy would
 * crash. Sandboxes allow a pipe more often than they allow the other way, which serves a process
 * that has no descriptors left. The calls go round the C library, or sanitizers would take the
 * reading of what follows a struct for a fault. */
static bool copy_by_kernel(const int *pipe_ends, void *to, const void *from, size_t size)
{
    if (!pipe_ends)
        return syscall(SYS_process_vm_readv, getpid(), &(struct iovec){to, size}, 1UL,
                       &(struct iovec){(void *)from, size}, 1UL, 0UL) == (long)size;
    return syscall(SYS_write, pipe_ends[1], from, size) == (long)size &&
           syscall(SYS_read, pipe_ends[0], to, size) == (long)size;
}

/* A program's chain is read-only and may hold structs newer than our tables, whose sizes we cannot
 * know. So more than enough is copied; at an unreadable page, the struct has ended. */
static void *copy_unknown(pool *memory, const char *original)
{
    char *copy = pool_allocate(memory, LARGEST_STRUCT, 1);
    if (!copy)
        return NULL;
    int ends[2];
    const int *pipe_ends = pipe2(ends, O_CLOEXEC | O_NONBLOCK) == 0 ? ends : NULL;
    size_t in_page = SMALLEST_PAGE - (uintptr_t)original % SMALLEST_PAGE;
    size_t first = in_page < LARGEST_STRUCT ? in_page : LARGEST_STRUCT;
    bool copied = copy_by_kernel(pipe_ends, copy, original, first);
    if (first < LARGEST_STRUCT)
        copy_by_kernel(pipe_ends, copy + first, original + first, LARGEST_STRUCT - first);
    if (pipe_ends) {
        close(ends[0]);
        close(ends[1]);
    }
    return copied ? copy : NULL;
}

/* Returns the pointer to `last` in the copy. */
static const void **copy_before(pool *memory, const void **head, const void *last)
{
    while (*head != last) {
        size_t size = struct_size(((const VkBaseInStructure *)*head)->sType);
        VkBaseInStructure *copy =
            size ? pool_copy(memory, *head, size) : copy_unknown(memory, *head);
        if (!copy)
            return NULL;
        *head = copy;
        head = (const void **)&copy->pNext;
    }
    return head;
}

void *chain_copy_through(pool *memory, const void **head, const void *last, size_t last_size)
{
    const void **link = copy_before(memory, head, last);
    void *copy = link ? pool_copy(memory, last, last_size) : NULL;
    if (copy)
        *link = copy;
    return copy;
}

VkResult chain_remove(pool *memory, const void **head, const void *last)
{
    const void **link = copy_before(memory, head, last);
    if (!link)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    *link = ((const VkBaseInStructure *)last)->pNext;
    return VK_SUCCESS;
}
