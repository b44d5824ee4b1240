/* Huge and hostile shaders, under caps on the stack and the address space. Honest ones compile, and
 * the others get a diagnostic. Each runs in a child, and its time is printed. */
#include "samples.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Sanitizers take address space of their own, and make every frame larger. */
enum {
    STACK_BYTES = SANITIZED ? 2 << 20 : 128 << 10,
    ADDRESS_SPACE_BYTES = 1 << 30,
    HANG_SECONDS = 60,
    SANITIZED_REPEATS = 300,
};

typedef enum outcome {
    COMPILES,
    EITHER,
    IS_REFUSED, /* for passing a limit */
    JSON_IS_REFUSED,
} outcome;

typedef struct shape {
    const char *name;
    outcome outcome;
    unsigned count;
    const char *parts[PART_COUNT];
} shape;

#define TOP                                         \
    "#version 450\n#pragma shader_stage(compute)\n" \
    "layout(binding = 0) buffer B { float f; int k; float v[64]; };\n"
#define MAIN "void main() {\n"
#define HUNDRED "#define X(a) a a a a a a a a a a\n#define C(a) X(X(a))\n"
#define LISTING "cs_5_0\ndcl_uav_raw u0\ndcl_temps 1\ndcl_thread_group 1, 1, 1\n"
#define LOAD "ld_raw r0.x, l(0), u0.xxxx\n"
#define STORE "store_raw u0.x, l(0), r0.x\n"

static const shape shapes[] = {
#include "limits.def"
};

static bool include_deeper(void *user, const char *path, bool angled, const char *includer,
                           scl_include *found)
{
    (void)user, (void)angled;
    /* Each has a new name, so that they are no cycle. */
    static char name[1024];
    snprintf(name, sizeof name, "%s+", includer);
    static const char deep[] = "#include <deep>\n";
    static const char empty[] = "";
    *found = strcmp(path, "deep") == 0 ? (scl_include){name, deep, sizeof deep - 1}
                                       : (scl_include){path, empty, 0};
    return true;
}

/* Any other fault would mean that the shape never reached what it is meant to try. */
static bool names_a_limit(const scl_result *result)
{
    const scl_diagnostic *each = NULL;
    for (size_t i = 0; (each = scl_result_diagnostic(result, i)); i++)
        if (strcmp(each->id, "SCL-1002") == 0 || strcmp(each->id, "SCL-1003") == 0)
            return true;
    return false;
}

/* Gives NULL if all went as it should. */
static void *try_shape(void *argument)
{
    const shape *wanted = argument;
    sample input = sample_generate(wanted->parts, wanted->count);
    scl_options *options =
        options_from(wanted->outcome == JSON_IS_REFUSED ? "--reflect" : "", NULL);
    scl_options_set_include_callback(options, include_deeper, NULL);
    scl_options_set_reflection(options, true);
    clock_t start = clock();
    scl_result *result = scl_compile(input.code, input.size, "shader", options);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;

    scl_status status = scl_result_status(result);
    const scl_diagnostic *first = scl_result_diagnostic(result, 0);
    bool is_right = status == SCL_STATUS_SUCCESS
                        ? wanted->outcome < IS_REFUSED
                        : wanted->outcome != COMPILES && names_a_limit(result);
    printf("%s %.2f s  %s: %.100s\n", is_right ? "pass" : "FAIL", seconds, wanted->name,
           status != SCL_STATUS_SUCCESS && first ? first->message : "compiled");
    fflush(stdout);
    return is_right ? NULL : argument;
}

static _Noreturn void run_capped(const shape *wanted)
{
    if (!SANITIZED)
        setrlimit(RLIMIT_AS, &(struct rlimit){ADDRESS_SPACE_BYTES, ADDRESS_SPACE_BYTES});
    setrlimit(RLIMIT_CPU, &(struct rlimit){HANG_SECONDS, HANG_SECONDS});
    pthread_attr_t attributes;
    pthread_t thread;
    void *fault = NULL;
    bool has_run = pthread_attr_init(&attributes) == 0 &&
                   pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                   pthread_create(&thread, &attributes, try_shape, (void *)wanted) == 0 &&
                   pthread_join(thread, &fault) == 0;
    _exit(!has_run || fault);
}

/* A sanitizer is too slow for the full sizes. It gets few repeats, which still pass every limit on
 * nesting, and none of the small texts that ask for a great deal. */
static bool scale_down(shape *wanted)
{
    if (wanted->count <= SANITIZED_REPEATS)
        return wanted->outcome == COMPILES;
    wanted->count = SANITIZED_REPEATS;
    if (wanted->outcome == IS_REFUSED)
        wanted->outcome = EITHER;
    return true;
}

/* An argument picks the shapes whose names hold it. */
int main(int argc, char **argv)
{
    int faults = 0;
    for (const shape *each = shapes; each < shapes + COUNT_OF(shapes); each++) {
        shape wanted = *each;
        if ((argc > 1 && !strstr(each->name, argv[1])) || (SANITIZED && !scale_down(&wanted)))
            continue;
        pid_t child = fork();
        if (child == 0)
            run_capped(&wanted);
        int status = 1;
        waitpid(child, &status, 0);
        if (WIFSIGNALED(status))
            printf("FAIL %s: %s\n", each->name, strsignal(WTERMSIG(status)));
        fflush(stdout);
        faults += status != 0;
    }
    return faults != 0;
}
