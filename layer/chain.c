/* Searching pNext chains, and changing copies of them. */
#include "chain.h"

#include <fcntl.h>
#include <stdbool.h>
#include <sys/syscall.h>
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

/* Sanitizers would take the reading of what follows a struct for a fault, so these calls go round
 * the C library. */
static bool pass_through(const int ends[2], char *to, const char *from, size_t size)
{
    return syscall(SYS_write, ends[1], from, size) == (long)size &&
           syscall(SYS_read, ends[0], to, size) == (long)size;
}

/* A program's chain is read-only and may hold structs newer than any header, whose sizes we cannot
 * know. So more than enough is copied, by way of a pipe: the kernel returns an error at an
 * unreadable page, where memcpy would crash, and the struct has ended by then. */
static void *copy_unknown(pool *memory, const char *original)
{
    char *copy = pool_allocate(memory, LARGEST_STRUCT, 1);
    int ends[2];
    if (!copy || pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0)
        return NULL;
    size_t in_page = SMALLEST_PAGE - (uintptr_t)original % SMALLEST_PAGE;
    size_t first = in_page < LARGEST_STRUCT ? in_page : LARGEST_STRUCT;
    bool copied = pass_through(ends, copy, original, first);
    if (first < LARGEST_STRUCT)
        pass_through(ends, copy + first, original + first, LARGEST_STRUCT - first);
    close(ends[0]);
    close(ends[1]);
    return copied ? copy : NULL;
}

/* Returns the pointer to `last` in the copy. */
static const void **copy_before(pool *memory, const void **head, const void *last)
{
    while (*head != last) {
        VkBaseInStructure *copy = copy_unknown(memory, *head);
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
