/* What the layer and its clients say to each other.
 *
 * Each device listens on a Unix socket in a folder of the edit folder. A connection carries one
 * question and its answer. Every struct has one layout for 32-bit and 64-bit programs. */
#ifndef LAYER_LIVE_FIND_PROTOCOL_H
#define LAYER_LIVE_FIND_PROTOCOL_H

#include <assert.h>
#include <stdint.h>

#define WIRE_FOLDER ".game"
/* A socket's address holds about 100 bytes, so it is given through the descriptor of its folder. */
#define WIRE_ADDRESS_FORMAT "/proc/self/fd/%d/%.64s"

enum {
    WIRE_VERSION = 1,
    /* How long the layer waits for the frames that an answer needs. */
    WIRE_PATIENCE_MS = 8000,
};

typedef enum wire_topic {
    WIRE_STATUS,  /* nothing follows the answer */
    WIRE_DRAWN,   /* an array of wire_shader follows */
    WIRE_PICK,    /* the same */
    WIRE_PICTURE, /* a wire_picture follows, then its rows with no padding */
} wire_topic;

typedef struct wire_question {
    uint32_t version;
    uint32_t topic;
    uint32_t x;
    uint32_t y;
} wire_question;

typedef enum wire_outcome {
    WIRE_DONE,
    WIRE_NOT_UNDERSTOOD,
    WIRE_NO_SWAPCHAIN,
    WIRE_NOT_PRESENTING,
    WIRE_OUTSIDE,
    WIRE_UNREADABLE,
    WIRE_NO_MEMORY,
    WIRE_OUTCOME_COUNT,
} wire_outcome;

typedef struct wire_answer {
    uint32_t version;
    uint32_t outcome;
    uint64_t size; /* of what follows */
    uint64_t frames;
    uint32_t process;
    uint32_t width;
    uint32_t height;
    uint32_t ms_since_present; /* each is all ones for never */
    uint32_t ms_since_draw;
    char program[60];
} wire_answer;

enum {
    WIRE_DEPTH_ONLY = 1,
    WIRE_FULL_SCREEN = 2,
    WIRE_OTHER_SHAPE = 4,
    WIRE_UNTESTED = 8,
    WIRE_LIKELIEST = 16,
};

typedef struct wire_shader {
    uint64_t hash;
    uint32_t draws;
    uint32_t width;
    uint32_t height;
    uint32_t marks;
    char stage[8];
    char name[128];
} wire_shader;

typedef enum wire_encoding {
    WIRE_SRGB,
    WIRE_LINEAR,
    WIRE_HDR10,
} wire_encoding;

/* A pixel is a little-endian number, in which red, green and blue are fields. */
typedef struct wire_layout {
    uint8_t bytes;
    uint8_t is_float; /* with five bits of exponent, and a sign only in a field of 16 bits */
    uint8_t first_bit[3];
    uint8_t bits[3];
} wire_layout;

typedef struct wire_picture {
    uint32_t width;
    uint32_t height;
    uint32_t encoding;
    wire_layout layout;
} wire_picture;

static_assert(sizeof(wire_answer) == 104 && sizeof(wire_shader) == 160, "no padding");

#endif
