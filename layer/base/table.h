/* Hashing, and a hash table whose entries are part of what it holds, so that adding cannot fail. */
#ifndef LAYER_BASE_TABLE_H
#define LAYER_BASE_TABLE_H

#include "pool.h"

#include <stdbool.h>

typedef struct table_entry {
    struct table_entry *next;
    uint64_t key;
} table_entry;

/* All zero is an empty table that uses malloc. */
typedef struct table {
    pool memory;
    table_entry **buckets; /* NULL while `only_bucket` serves */
    table_entry *only_bucket;
    size_t mask;
    size_t count;
} table;

/* XXH3-64. */
uint64_t hash_bytes(const void *bytes, size_t size, uint64_t seed);
uint64_t hash_string(const char *text, uint64_t seed);

void table_add(table *entries, table_entry *entry);
/* Each returns NULL when the key is absent. */
table_entry *table_find(table *entries, uint64_t key);
table_entry *table_remove(table *entries, uint64_t key);
/* Walks every entry, starting from NULL. */
table_entry *table_next(table *entries, const table_entry *previous);

/* Uses the table as a set that owns its entries. False if the key was there already. */
bool table_mark(table *entries, uint64_t key);
void table_release(table *entries);

#endif
