/* A version is one build of a pipeline or a shader object: the program's own, or one of ours. */
#ifndef LAYER_LIVE_VERSIONS_H
#define LAYER_LIVE_VERSIONS_H

#include "edit.h"

/* Where a library meets the other. */
typedef struct version_edge {
    joint_side side;
    override *file; /* that replaces the stage, or NULL */
} version_edge;

/* Only `references` changes once it is built. */
typedef struct version {
    table_entry shared;
    pool memory;
    atomic_uint references;
    object_kind kind;
    uint64_t handle; /* 0 in a shared one, which stands for whichever library the program names */
    bool is_ours;    /* to destroy; the program's own handle goes with its record */
    uint32_t choice_count;
    choice *choices; /* for its own stages, and then for those of each library */
    uint32_t library_count;
    struct version **libraries; /* each is held; NULL for one that the layer does not know */
    version_edge input;         /* of the fragment stage */
    version_edge output;        /* of the last stage before it */
    struct version *next_retired;
} version;

/* Describes what the outcome would build with those libraries, and holds them. It has no handle
 * yet. NULL when memory runs out. */
version *version_new(object_kind kind, const edit_outcome *outcome, version *const *libraries,
                     uint32_t library_count);
/* These two take NULL. */
version *version_hold(version *held);
void version_release(live *state, version *held);
/* Whether building either would give the same. Either may be NULL. */
bool versions_agree(const version *a, const version *b);

/* For a library that is never built again, of which a game has thousands and few are different at
 * their edges. Returns, held, a version that serves for it: `made` itself, or one that is alike. */
version *version_share(live *state, version *made);
void versions_free_shared(live *state);

/* The two edges of the outcome's own stages. They borrow from it. */
void edges_of(const edit_outcome *outcome, version_edge *input, version_edge *output);

/* Takes over a reference to a version that binds no longer get. It needs the versions' lock. */
void version_retire(live *state, version *old);
/* Releases the retired versions, but for those whose handles `find_held` adds to the set. It
 * returns false if it cannot tell. With NULL, none is held. */
void versions_free_retired(live *state, bool (*find_held)(live *state, table *handles));

#endif
