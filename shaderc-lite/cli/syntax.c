/* Reads a command line by a syntax's tables. */
#include "syntax.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct kept_text {
    struct kept_text *next;
    char *text;
};

__attribute__((format(printf, 2, 0))) static const char *keep(command *line, const char *format,
                                                              va_list arguments)
{
    struct kept_text *kept = malloc(sizeof *kept);
    if (!kept || vasprintf(&kept->text, format, arguments) < 0) {
        free(kept);
        line->fault = "out of memory";
        return "";
    }
    kept->next = line->kept;
    line->kept = kept;
    return kept->text;
}

const char *reader_print(reader *r, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = keep(r->line, format, arguments);
    va_end(arguments);
    return text;
}

void reader_fail(reader *r, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = keep(r->line, format, arguments);
    va_end(arguments);
    if (!r->line->fault)
        r->line->fault = text;
}

const char *reader_take(reader *r, const flag *row)
{
    if (r->words < r->end && **r->words)
        return *r->words++;
    reader_fail(r, "%s needs a %s after it", row->about.spelling, row->about.arguments);
    return "";
}

/* Returns how many words it took. */
static size_t pass_one(reader *r, const char *const *words, size_t count)
{
    size_t taken = 1;
    const char *fault = scl_options_parse_words(r->line->options, words, count, &taken);
    if (fault)
        reader_fail(r, "%s (see --help)", fault);
    return taken;
}

void reader_pass(reader *r, const char *const *words, size_t count)
{
    for (size_t at = 0; at < count && !r->line->fault;)
        at += pass_one(r, words + at, count - at);
}

scl_stage stage_named(const char *name, size_t length)
{
    for (scl_stage stage = SCL_STAGE_VERTEX; stage <= SCL_STAGE_CALLABLE; stage++) {
        const char *names[] = {scl_stage_name(stage), scl_stage_extension(stage)};
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (strlen(names[i]) == length && strncmp(names[i], name, length) == 0)
                return stage;
    }
    return SCL_STAGE_UNKNOWN;
}

bool is_number(const char *word)
{
    return *word && !word[strspn(word, "0123456789")];
}

/* ---- Actions -------------------------------------------------------------------------------- */

static bool ends_in_equals(const char *spelling)
{
    return spelling[strlen(spelling) - 1] == '=';
}

void pass_on(reader *r, const flag *row, const char *argument)
{
    const char *spelling = row->text ? row->text : row->about.spelling;
    if (!argument)
        READER_PASS(r, spelling);
    else if (ends_in_equals(spelling))
        READER_PASS(r, reader_print(r, "%s%s", spelling, argument));
    else
        READER_PASS(r, spelling, argument);
}

void set_text(reader *r, const flag *row, const char *argument)
{
    memcpy((char *)r->line + row->datum, &argument, sizeof argument);
}

void note_text(reader *r, const flag *row, const char *argument)
{
    memcpy((char *)r + row->datum, &argument, sizeof argument);
}

void turn_on(reader *r, const flag *row, UNUSED const char *argument)
{
    *(bool *)((char *)r->line + row->datum) = true;
}

void note(reader *r, const flag *row, UNUSED const char *argument)
{
    *(bool *)((char *)r + row->datum) = true;
}

void set_product(reader *r, const flag *row, const char *argument)
{
    if (r->line->product < PRODUCT_HELP)
        r->line->product = (product)row->datum;
    if (row->text)
        pass_on(r, row, argument);
}

void set_optimizer(reader *r, const flag *row, const char *argument)
{
    r->line->optimizer = (optimizer)row->datum;
    pass_on(r, row, argument);
}

void set_linking(reader *r, const flag *row, UNUSED const char *argument)
{
    if (r->line->linking < (linking)row->datum)
        r->line->linking = (linking)row->datum;
}

void take_no_notice(UNUSED reader *r, UNUSED const flag *row, UNUSED const char *argument)
{
}

void refuse(reader *r, const flag *row, UNUSED const char *argument)
{
    reader_fail(r, "%s is not supported: %s", row->about.spelling, row->text);
}

/* ---- Reading -------------------------------------------------------------------------------- */

static bool takes_argument(const flag *row)
{
    return *row->about.arguments && *row->about.arguments != '[';
}

static bool may_be_joined(const flag *row)
{
    const char *spelling = row->about.spelling;
    return ends_in_equals(spelling) ||
           (takes_argument(row) && (strlen(spelling) == 2 || spelling[1] == 'M'));
}

/* A flag's whole spelling wins over another flag with an argument joined to it. */
static const flag *find_flag(const command_syntax *syntax, const char *word)
{
    const flag *joined = NULL;
    for (const flag *const *table = syntax->tables; *table; table++) {
        for (const flag *row = *table; row->apply; row++) {
            size_t length = strlen(row->about.spelling);
            if (strncmp(word, row->about.spelling, length) != 0)
                continue;
            if (!word[length])
                return row;
            if (!joined && may_be_joined(row))
                joined = row;
        }
    }
    return joined;
}

static void read_flag(reader *r)
{
    const char *word = *r->words;
    const flag *row = find_flag(r->line->syntax, word);
    if (!row && r->line->syntax->takes_library_flags) {
        r->words += pass_one(r, r->words, (size_t)(r->end - r->words));
        return;
    }
    r->words++;
    if (!row) {
        reader_fail(r, "unknown flag '%.200s' (see --help)", word);
        return;
    }
    const char *argument = word + strlen(row->about.spelling);
    if (!*argument && ends_in_equals(row->about.spelling))
        reader_fail(r, "%s needs a %s after it", word, row->about.arguments);
    else if (!*argument)
        argument = takes_argument(row) ? reader_take(r, row) : NULL;
    if (!r->line->fault)
        row->apply(r, row, argument);
}

void command_read(command *line, const command_syntax *syntax, const char *const *words,
                  size_t count, file_reader read_file)
{
    *line = (command){
        .syntax = syntax,
        .options = scl_options_create(NULL),
        .inputs = calloc(count + 1, sizeof(input)),
    };
    if (!line->options || !line->inputs || scl_options_parse(line->options, syntax->first_flags))
        line->fault = "out of memory";
    reader r = {.line = line,
                .words = words,
                .end = words + count,
                .read_file = read_file,
                .stage = SCL_STAGE_UNKNOWN};
    bool only_files = false;
    while (r.words < r.end && !line->fault) {
        const char *word = *r.words;
        if (only_files || word[0] != '-' || !word[1]) {
            syntax->add_input(&r, *r.words++);
        } else if (strcmp(word, "--") == 0) {
            only_files = true;
            r.words++;
        } else {
            read_flag(&r);
        }
    }
    if (!line->fault && line->product < PRODUCT_HELP)
        syntax->settle(&r);
    free(r.limits);
}

void command_free(command *line)
{
    for (struct kept_text *kept = line->kept, *next = NULL; kept; kept = next) {
        next = kept->next;
        free(kept->text);
        free(kept);
    }
    scl_options_free(line->options);
    free(line->inputs);
}

/* ---- Help ----------------------------------------------------------------------------------- */

static void print_flag(const scl_flag *about)
{
    enum {
        INDENT = 30,
        WIDTH = 100
    };
    int column =
        printf("  %s%s%s", about->spelling,
               strchr(about->spelling, '=') || !*about->arguments ? "" : " ", about->arguments);
    bool is_first = true;
    for (const char *word = about->help; *word; word += strspn(word, " ")) {
        int length = (int)strcspn(word, " ");
        if (column + 1 + length > WIDTH || (is_first && column >= INDENT)) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s %.*s", column < INDENT ? INDENT - column : 0, "", length, word);
        word += length;
        is_first = false;
    }
    putchar('\n');
}

void syntax_print_help(const command_syntax *syntax)
{
    puts(syntax->usage);
    for (const flag *const *table = syntax->tables; *table; table++)
        for (const flag *row = *table; row->apply; row++)
            if (row->about.help)
                print_flag(&row->about);
    if (!syntax->takes_library_flags)
        return;
    putchar('\n');
    scl_flag about;
    for (size_t i = 0; scl_describe_flag(i, &about); i++)
        print_flag(&about);
}
