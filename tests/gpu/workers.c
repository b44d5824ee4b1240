/* Tests files in worker processes. */
#include "gpu/workers.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SECONDS_FOR_A_FILE = 120
};

/* Shared by all the processes. */
struct board {
    const struct job *job;
    atomic_int next_file;
    atomic_bool failed;
    struct worker {
        pid_t process;
        int file; /* the one that it is running, or -1 */
    } workers[MAX_WORKERS];
};

static void record(struct board *board, int file, enum outcome outcome, const char *reason)
{
    const char *path = board->job->files[file];
    if (outcome == OUTCOME_SKIP)
        printf("skip %s\t%s\n", path, reason);
    else
        printf("%s %s\n", outcome == OUTCOME_PASS ? "pass" : "fail", path);
    fflush(stdout);
    if (outcome == OUTCOME_FAIL)
        board->failed = true;
}

static int work(struct board *board, struct worker *worker)
{
    const struct job *job = board->job;
    for (int file; (file = board->next_file++) < job->file_count;) {
        char reason[REASON_BYTES] = "";
        worker->file = file;
        alarm(SECONDS_FOR_A_FILE);
        enum outcome outcome = job->test(job->state, job->files[file], reason);
        worker->file = -1;
        record(board, file, outcome, reason);
    }
    return job->finish(job->state) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static void start_worker(struct board *board, struct worker *worker)
{
    worker->file = -1;
    pid_t process = fork();
    if (process == 0)
        exit(work(board, worker));
    if (process < 0) {
        perror("fork");
        board->failed = true;
    }
    worker->process = process;
}

static void replace_worker(struct board *board, struct worker *worker, int status)
{
    const char *reason = "the runner ended with a fault";
    if (WIFSIGNALED(status))
        reason = WTERMSIG(status) == SIGALRM ? "out of time" : strsignal(WTERMSIG(status));
    board->failed = true;
    if (worker->file < 0) {
        fprintf(stderr, "after the last file: %s\n", reason);
        puts("fail after the last file");
        fflush(stdout);
        return;
    }
    fprintf(stderr, "%s: %s\n", board->job->files[worker->file], reason);
    record(board, worker->file, OUTCOME_FAIL, reason);
    start_worker(board, worker);
}

bool run_in_workers(const struct job *job)
{
    struct board *board =
        mmap(NULL, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (board == MAP_FAILED) {
        perror("mmap");
        return false;
    }
    board->job = job;
    struct worker *workers = board->workers;
    for (long i = 0; i < job->worker_count && i < job->file_count; i++)
        start_worker(board, &workers[i]);
    int status;
    for (pid_t ended; (ended = wait(&status)) > 0;)
        for (long i = 0; i < job->worker_count; i++)
            if (workers[i].process == ended && (status != 0 || workers[i].file >= 0))
                replace_worker(board, &workers[i], status);
    return !board->failed;
}
