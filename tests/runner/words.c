/* Cuts a section into lines, and a line into words. */
#include "words.h"

#include <stdlib.h>
#include <string.h>

static char *copy_line(struct test *test, struct section *section)
{
    const char *start = section->text;
    char *end = section->text;
    for (bool continued = true; continued && *end;) {
        end += strcspn(end, "\n");
        continued = end > start && end[-1] == '\\';
        end += *end == '\n';
        section->line++;
    }
    section->text = end;
    return print(test, "%.*s", (int)(end - start), start);
}

bool next_line(struct test *test, struct section *section, struct words *words)
{
    static const char separators[] = " \t\r\n(),;\\";
    while (section->text && *section->text) {
        test->line = section->line;
        char *line = copy_line(test, section);
        line[strcspn(line, "#")] = '\0';
        const char **list = allocate(test, strlen(line) / 2 + 2, sizeof *list);
        size_t count = 0;
        char *rest;
        for (char *word = strtok_r(line, separators, &rest); word;
             word = strtok_r(NULL, separators, &rest))
            list[count++] = word;
        *words = (struct words){test, list};
        if (count)
            return true;
    }
    return false;
}

bool has_word(const struct words *words)
{
    return *words->next;
}

/* If `list` starts with `word`, returns the rest of it. */
static const char *after_word(const char *list, const char *word)
{
    size_t length = strcspn(list, " ");
    if (!word || strlen(word) != length || strncmp(list, word, length) != 0)
        return NULL;
    return list + length + (list[length] == ' ');
}

bool accept(struct words *words, const char *phrase)
{
    const char **next = words->next;
    while (*phrase) {
        phrase = after_word(phrase, *next++);
        if (!phrase)
            return false;
    }
    words->next = next;
    return true;
}

bool find_command(struct test *test, const char *phrase, struct words *words)
{
    struct section section = test->commands;
    while (next_line(test, &section, words))
        if (accept(words, phrase))
            return true;
    return false;
}

const char *take_word(struct words *words)
{
    if (!has_word(words))
        fail(words->test, "the line ends too soon");
    return *words->next++;
}

static long long take_integer(struct words *words, long long lowest, long long highest)
{
    const char *word = take_word(words);
    char *end;
    long long value = strtoll(word, &end, 0);
    if (*end || value < lowest || value > highest)
        fail(words->test, "'%s' is not an integer from %lld to %lld", word, lowest, highest);
    return value;
}

int32_t take_int(struct words *words)
{
    return (int32_t)take_integer(words, INT32_MIN, INT32_MAX);
}

uint32_t take_below(struct words *words, uint32_t limit)
{
    return (uint32_t)take_integer(words, 0, (long long)limit - 1);
}

uint32_t take_uint(struct words *words)
{
    return (uint32_t)take_integer(words, 0, UINT32_MAX);
}

float take_float(struct words *words)
{
    const char *word = take_word(words);
    char *end;
    float value = strtof(word, &end);
    if (end == word)
        fail(words->test, "'%s' is not a number", word);
    return value;
}

void take_floats(struct words *words, float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = take_float(words);
}

uint32_t take_choice(struct words *words, const char *choices)
{
    const char *word = take_word(words);
    uint32_t index = 0;
    for (const char *choice = choices; *choice; index++) {
        if (after_word(choice, word))
            return index;
        choice += strcspn(choice, " ");
        choice += *choice == ' ';
    }
    fail(words->test, "'%s' is not one of: %s", word, choices);
}
