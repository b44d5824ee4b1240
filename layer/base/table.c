/* Hashing, and a hash table whose entries are part of what it holds, so that adding cannot fail. */
#include "table.h"

#include <string.h>

#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

enum {
    GROWTH = 8
};

uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes, size, seed);
}

uint64_t hash_string(const char *text, uint64_t seed)
{
    return hash_bytes(text, strlen(text), seed);
}

static size_t bucket_index(const table *entries, uint64_t key)
{
    return (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 32) & entries->mask;
}

static table_entry **bucket_at(table *entries, size_t index)
{
    return entries->buckets ? &entries->buckets[index] : &entries->only_bucket;
}

static void push(table *entries, table_entry *entry)
{
    table_entry **bucket = bucket_at(entries, bucket_index(entries, entry->key));
    entry->next = *bucket;
    *bucket = entry;
}

/* Without memory the chains just get longer. Old buckets stay in the pool: a seventh more. */
static void grow(table *entries)
{
    table old = *entries;
    table_entry **buckets = POOL_NEW(&entries->memory, table_entry *, (old.mask + 1) * GROWTH);
    if (!buckets)
        return;
    entries->buckets = buckets;
    entries->mask = (old.mask + 1) * GROWTH - 1;
    for (size_t i = 0; i <= old.mask; i++) {
        for (table_entry *entry = *bucket_at(&old, i), *next; entry; entry = next) {
            next = entry->next;
            push(entries, entry);
        }
    }
}

void table_add(table *entries, table_entry *entry)
{
    if (++entries->count > 2 * (entries->mask + 2))
        grow(entries);
    push(entries, entry);
}

static table_entry **link_to(table *entries, uint64_t key)
{
    table_entry **link = bucket_at(entries, bucket_index(entries, key));
    while (*link && (*link)->key != key)
        link = &(*link)->next;
    return link;
}

table_entry *table_find(table *entries, uint64_t key)
{
    return *link_to(entries, key);
}

table_entry *table_remove(table *entries, uint64_t key)
{
    table_entry **link = link_to(entries, key);
    table_entry *entry = *link;
    if (entry) {
        *link = entry->next;
        entries->count--;
    }
    return entry;
}

table_entry *table_next(table *entries, const table_entry *previous)
{
    if (previous && previous->next)
        return previous->next;
    for (size_t i = previous ? bucket_index(entries, previous->key) + 1 : 0; i <= entries->mask;
         i++)
        if (*bucket_at(entries, i))
            return *bucket_at(entries, i);
    return NULL;
}

bool table_mark(table *entries, uint64_t key)
{
    if (table_find(entries, key))
        return false;
    table_entry *entry = POOL_NEW(&entries->memory, table_entry, 1);
    if (entry) {
        entry->key = key;
        table_add(entries, entry);
    }
    return true;
}

void table_release(table *entries)
{
    pool_release(&entries->memory);
    *entries = (table){.memory = entries->memory};
}
