/* Commands that fill buffers and check them. */
#include "commands.h"
#include "resources.h"

static const struct scalar word_type = {SCALAR_UINT, 4};

static void make_buffer(struct test *test, struct words *words, UNUSED unsigned variant)
{
    const char *name = take_word(words);
    const struct format *format = has_word(words) ? find_format(*words->next) : NULL;
    if (format)
        take_word(words);
    struct bytes bytes = take_values(words, format ? format->scalar : word_type);
    struct buffer *buffer = create_buffer(test, bytes.data, bytes.size);
    buffer->format = format;
    bind_buffer(test, name, buffer);
}

static void write_or_probe(struct test *test, struct words *words, unsigned is_probe)
{
    struct buffer *buffer = find_buffer(test, take_word(words));
    struct scalar scalar = buffer->format ? buffer->format->scalar : word_type;
    uint32_t offset = take_uint(words);
    if (is_probe)
        check_values(words, scalar, bytes_of(buffer), offset);
    else
        write_buffer(test, buffer, offset, take_values(words, scalar));
}

static struct buffer *take_unit(struct words *words, struct buffer **units, uint32_t count)
{
    struct buffer *buffer = units[take_below(words, count)];
    if (!buffer)
        fail(words->test, "no buffer is bound there");
    return buffer;
}

static struct scalar take_scalar(struct words *words)
{
    struct scalar scalar;
    if (!accept_scalar(words, &scalar))
        fail(words->test, "a type is missing");
    return scalar;
}

static void storage_buffer(struct test *test, struct words *words, UNUSED unsigned variant)
{
    struct words start = *words;
    uint32_t unit = take_below(words, UNIT_COUNT);
    if (!accept(words, "subdata")) {
        test->storage_units[unit] = create_buffer(test, NULL, take_uint(words));
        return;
    }
    struct scalar scalar = take_scalar(words);
    uint32_t offset = take_uint(words);
    write_buffer(test, take_unit(&start, test->storage_units, UNIT_COUNT), offset,
                 take_values(words, scalar));
}

static void counter_buffer(struct test *test, struct words *words, unsigned names_unit)
{
    uint32_t unit = names_unit ? take_below(words, UNIT_COUNT) : 0;
    test->counter_units[unit] = create_buffer(test, NULL, 4 * (size_t)take_uint(words));
}

static void set_counter(struct test *test, struct words *words, UNUSED unsigned variant)
{
    struct buffer *buffer = take_unit(words, test->counter_units, UNIT_COUNT);
    size_t index = take_uint(words);
    write_buffer(test, buffer, 4 * index, take_values(words, word_type));
}

static void stream_buffer(struct test *test, struct words *words, UNUSED unsigned variant)
{
    uint32_t unit = take_below(words, STREAM_BUFFER_COUNT);
    test->stream_buffers[unit] = create_buffer(test, NULL, take_uint(words));
}

static void compare(struct words *words, const struct buffer *buffer, size_t offset,
                    struct scalar scalar)
{
    struct test *test = words->test;
    if (!buffer || offset + scalar.size > buffer->memory.size)
        fail(test, "no buffer has that byte");
    if (accept(words, "==")) {
        check_values(words, scalar, bytes_of(buffer), offset);
        return;
    }
    uint32_t relation = take_choice(words, "!= > >= < <=");
    double actual = decode_number(load_bits(bytes_of(buffer).data + offset, scalar), scalar);
    double other = decode_number(parse_value(test, take_word(words), scalar), scalar);
    bool holds[] = {actual != other, actual > other, actual >= other, actual < other,
                    actual <= other};
    if (!holds[relation])
        fail(test, "the value is %.10g", actual);
    test->checks++;
}

static void probe_storage(struct test *test, struct words *words, UNUSED unsigned variant)
{
    struct scalar scalar = take_scalar(words);
    struct buffer *buffer = take_unit(words, test->storage_units, UNIT_COUNT);
    compare(words, buffer, take_uint(words), scalar);
}

static void probe_counter(struct test *test, struct words *words, unsigned names_unit)
{
    struct buffer *buffer = test->counter_units[names_unit ? take_below(words, UNIT_COUNT) : 0];
    compare(words, buffer, 4 * (size_t)take_uint(words), word_type);
}

static void probe_stream(struct test *test, struct words *words, UNUSED unsigned variant)
{
    struct scalar scalar = take_scalar(words);
    struct buffer *buffer = take_unit(words, test->stream_buffers, STREAM_BUFFER_COUNT);
    size_t index = take_uint(words);
    check_values(words, scalar, bytes_of(buffer), index * scalar.size);
}

const struct command buffer_commands[] = {
    {"buffer", make_buffer, 0},
    {"write", write_or_probe, false},
    {"probe buffer", write_or_probe, true},
    {"ssbo", storage_buffer, 0},
    {"probe ssbo", probe_storage, 0},
    {"atomic counters", counter_buffer, false},
    {"atomic counter buffer", counter_buffer, true},
    {"atomic counter", set_counter, 0},
    {"probe atomic counter buffer", probe_counter, true},
    {"probe atomic counter", probe_counter, false},
    {"xfb buffer object", stream_buffer, 0},
    {"probe xfb buffer", probe_stream, 0},
    {0},
};
