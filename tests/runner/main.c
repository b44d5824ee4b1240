/* Runs .shader_test files in worker processes, so that a crash or a hang costs only its own file.
 */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "test.h"

enum {
    MAX_WORKERS = 64,
    SECONDS_FOR_A_FILE = 120,
    EXIT_USAGE = 2,
};

/* Shared by all the processes. */
struct board {
    atomic_int next_file;
    atomic_bool failed;
    struct worker {
        pid_t process;
        int file; /* the one that it is running, or -1 */
    } workers[MAX_WORKERS];
};

struct job {
    char **files;
    int file_count;
    long worker_count;
    const char *flags;
    struct board *board;
};

static void record(const struct job *job, int file, enum outcome outcome)
{
    static const char *const words[] = {"pass", "fail", "skip"};
    printf("%s %s\n", words[outcome], job->files[file]);
    fflush(stdout);
    if (outcome == OUTCOME_FAIL)
        job->board->failed = true;
}

static int work(const struct job *job, struct worker *worker)
{
    struct bench bench = {.extra_flags = job->flags};
    for (int file; (file = job->board->next_file++) < job->file_count;) {
        worker->file = file;
        alarm(SECONDS_FOR_A_FILE);
        enum outcome outcome = run_test(&bench, job->files[file]);
        worker->file = -1;
        record(job, file, outcome);
    }
    return close_bench(&bench) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static void start_worker(const struct job *job, struct worker *worker)
{
    worker->file = -1;
    pid_t process = fork();
    if (process == 0)
        exit(work(job, worker));
    if (process < 0) {
        perror("fork");
        job->board->failed = true;
    }
    worker->process = process;
}

static void replace_worker(const struct job *job, struct worker *worker, int status)
{
    const char *reason = "the runner ended with a fault";
    if (WIFSIGNALED(status))
        reason = WTERMSIG(status) == SIGALRM ? "out of time" : strsignal(WTERMSIG(status));
    job->board->failed = true;
    if (worker->file < 0) {
        fprintf(stderr, "after the last file: %s\n", reason);
        return;
    }
    fprintf(stderr, "%s: %s\n", job->files[worker->file], reason);
    record(job, worker->file, OUTCOME_FAIL);
    start_worker(job, worker);
}

static void supervise(const struct job *job)
{
    struct worker *workers = job->board->workers;
    for (long i = 0; i < job->worker_count && i < job->file_count; i++)
        start_worker(job, &workers[i]);
    int status;
    for (pid_t ended; (ended = wait(&status)) > 0;)
        for (long i = 0; i < job->worker_count; i++)
            if (workers[i].process == ended && (status != 0 || workers[i].file >= 0))
                replace_worker(job, &workers[i], status);
}

static bool parse_arguments(struct job *job, int count, char **arguments)
{
    for (int option; (option = getopt(count, arguments, "j:f:")) != -1;) {
        if (option == 'j')
            job->worker_count = strtol(optarg, NULL, 10);
        else if (option == 'f')
            job->flags = optarg;
        else
            return false;
    }
    job->files = arguments + optind;
    job->file_count = count - optind;
    return job->file_count > 0 && job->worker_count > 0 && job->worker_count <= MAX_WORKERS;
}

int main(int argc, char **argv)
{
    struct job job = {.worker_count = 1, .flags = ""};
    if (!parse_arguments(&job, argc, argv)) {
        fputs("usage: shader-test [-j WORKERS] [-f COMPILER-FLAGS] FILE...\n", stderr);
        return EXIT_USAGE;
    }
    job.board =
        mmap(NULL, sizeof *job.board, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (job.board == MAP_FAILED) {
        perror("mmap");
        return EXIT_FAILURE;
    }
    gpu_use_layer();
    supervise(&job);
    return job.board->failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
