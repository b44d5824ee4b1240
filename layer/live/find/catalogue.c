/* Small facts about a device's objects, found by handle. */
#include "catalogue.h"

#include <stdlib.h>

typedef struct fact {
    table_entry entry;
    uint64_t uses; /* a driver may give equal objects one handle */
    uint64_t body[];
} fact;

void *catalogue_add(catalogue *all, fact_kind kind, uint64_t handle, size_t size)
{
    pthread_mutex_lock(&all->lock);
    fact *known = (fact *)table_find(&all->facts[kind], handle);
    fact *added = known ? NULL : calloc(1, sizeof *added + size);
    if (known) {
        known->uses++;
    } else if (added) {
        *added = (fact){.entry.key = handle, .uses = 1};
        table_add(&all->facts[kind], &added->entry);
    }
    pthread_mutex_unlock(&all->lock);
    return added ? added->body : NULL;
}

const void *catalogue_find(catalogue *all, fact_kind kind, uint64_t handle)
{
    pthread_mutex_lock(&all->lock);
    const fact *found = (fact *)table_find(&all->facts[kind], handle);
    pthread_mutex_unlock(&all->lock);
    return found ? found->body : NULL;
}

void catalogue_remove(catalogue *all, fact_kind kind, uint64_t handle)
{
    pthread_mutex_lock(&all->lock);
    fact *found = (fact *)table_find(&all->facts[kind], handle);
    if (found && --found->uses == 0)
        free(table_remove(&all->facts[kind], handle));
    pthread_mutex_unlock(&all->lock);
}

void catalogue_release(catalogue *all)
{
    for (table *facts = all->facts; facts < all->facts + FACT_KIND_COUNT; facts++) {
        for (table_entry *each = table_next(facts, NULL), *next; each; each = next) {
            next = table_next(facts, each);
            free(each);
        }
        table_release(facts);
    }
}
