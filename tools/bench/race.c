// Runs every contender on one problem: the same inputs, warm-up, clock and check for all.
#include "bench.h"

#include <time.h>

#include "check_product.h"
#include "day02_matvec/ladder.h"
#include "day03_matmul/ladder.h"
#include "day04_reduction/ladder.h"

const char *const OP_NAMES[3] = {[MATMUL] = "matmul", [MAX] = "max", [MATVEC] = "matvec"};

enum { ROUNDS = 5, RUNS_A_TURN = 100, FIRST_SAMPLE = 1 << 24 };

// All in seconds. A race of one named rung against the first peer has short turns and a limit.
static const double TURN = 0.25, SHORT_TURN = 0.1;  // of timed runs, for a contender in a round
static const double LONGEST_RACE = 10;              // after this, no new round begins
static const double RUNG_LIMIT = 1, PEER_LIMIT = 4; // for one run; what needs more is left out
static const double GPU_LIMIT = 0.5; // the same on a GPU: after 2, Windows assumes that it hangs

typedef struct {
    const Contender *contender;
    Trial trial;
    bool repeats; // false if only the run that is checked is timed
    double seconds[ROUNDS * RUNS_A_TURN];
    size_t runs;
} Entry;

static double run_once(const Contender *contender, Trial *trial)
{
    const double start = now_seconds();
    contender->run(trial);
    return now_seconds() - start;
}

// Returns 0 for a contender that cannot start, which enter() then reports.
static double time_first_rows(const Contender *contender, Problem part, size_t rows)
{
    part.m = rows;
    Trial trial = {.problem = &part, .rung = contender->rung};
    if (!contender->start(&trial))
        return 0;
    contender->run(&trial);
    const double seconds = run_once(contender, &trial);
    contender->finish(&trial);
    return seconds;
}

// Returns the estimated seconds of a run if that is too long to wait for, and otherwise 0.
static double estimate_if_slow(const Contender *contender, const Problem *p)
{
    const double cpu_limit = contender->role == PEER ? PEER_LIMIT : RUNG_LIMIT;
    const double limit = is_cpu(p->device) ? cpu_limit : GPU_LIMIT;
    // A few rows overstate the whole, since a launch has a cost of its own. So try more and more,
    // until the whole looks quick enough or the rows took a tenth of a second.
    for (size_t rows = round_up(FIRST_SAMPLE / (p->k * p->n) + 1, 16); rows < p->m; rows *= 4) {
        const double seconds = time_first_rows(contender, *p, rows);
        const double estimate = seconds * (double)p->m / (double)rows;
        if (estimate <= limit)
            break;
        if (seconds >= 0.1)
            return estimate;
    }
    return 0;
}

// Exits if the problem's result is wrong. Returns its relative error.
static double check_result(const Contender *contender, const Problem *p)
{
    ProductCheck check;
    if (p->op == MAX) {
        check = (ProductCheck){.expected = max_on_host(p->a, p->m),
                               .actual = *(const cl_uint *)p->result};
        check.is_wrong = check.actual != check.expected;
    } else {
        // The tensor rung rounds each term more coarsely, so its short sums get more room.
        const size_t terms = contender->role == VENDOR && p->k < 64 ? 64 : p->k;
        check = check_product(p->a, p->b, p->result, p->m, p->k, p->n,
                              sum_tolerance(terms, TYPICAL_PRODUCT));
    }
    if (check.is_wrong) // poison_result() leaves a huge number
        fail(EXIT_FAILURE, "%s: wrong result at index %zu: expected %.10g, got %.10g%s",
             contender->name, check.index, check.expected, check.actual,
             check.actual >= UINT32_MAX ? ", so it may never have been written" : "");
    return check.error;
}

// Returns false, and says why, if the contender stays out.
static bool enter(Entry *entry, const Contender *contender, const Problem *problem,
                  bool has_named_rung, bool once, bool csv)
{
    *entry =
        (Entry){.contender = contender, .trial = {.problem = problem, .rung = contender->rung}};
    show_progress("preparing", contender->name);
    const bool always_runs = contender->role == BEST || has_named_rung || once;
    const double estimate = always_runs ? 0 : estimate_if_slow(contender, problem);
    if (estimate > 0)
        snprintf(entry->trial.note, sizeof entry->trial.note,
                 "too slow at this size, about %.1f s a run", estimate);
    if (estimate > 0 || !contender->start(&entry->trial)) {
        if (has_named_rung && contender->role != PEER)
            fail(EXIT_FAILURE, "%s cannot run here: %s", contender->name, entry->trial.note);
        report_skipped(contender->name, entry->trial.note, csv);
        return false;
    }
    if (!once) // this first run may include compiling, so it is not kept
        entry->repeats = run_once(contender, &entry->trial) < LONGEST_RACE;
    return true;
}

// OpenBLAS's threads spin for a while after a call, on the cores that the next contender needs.
static void wait_for_idle_threads(void)
{
    const long nap = 5; // milliseconds
    for (int naps = 0; naps < 100; naps++) {
        const clock_t before = clock(); // counts the time that all our threads spend on a core
        nanosleep(&(struct timespec){.tv_nsec = nap * 1000000}, NULL);
        if ((double)(clock() - before) / CLOCKS_PER_SEC < (double)nap / 1000 / 10)
            return;
    }
}

static void time_one_round(Entry *entry, double turn)
{
    show_progress("timing", entry->contender->name);
    if (is_cpu(entry->trial.problem->device))
        wait_for_idle_threads();
    // The caches are still the last contender's. That does not matter to a run longer than a turn.
    const double first = run_once(entry->contender, &entry->trial);
    if (first > turn) {
        entry->seconds[entry->runs++] = first;
        return;
    }
    double spent = 0;
    for (size_t i = 0; i < RUNS_A_TURN && spent < turn; i++) {
        entry->seconds[entry->runs] = run_once(entry->contender, &entry->trial);
        spent += entry->seconds[entry->runs++];
    }
}

static Row check_and_finish(Entry *entry)
{
    const Contender *contender = entry->contender;
    show_progress("checking", contender->name);
    poison_result(entry->trial.problem);
    const double seconds = run_once(contender, &entry->trial);
    if (entry->runs == 0)
        entry->seconds[entry->runs++] = seconds;
    contender->finish(&entry->trial);
    show_progress(NULL, NULL);
    const double error = check_result(contender, entry->trial.problem);
    return (Row){contender, summarise_times(entry->seconds, entry->runs), error, entry->trial.note};
}

static Problem random_problem(Op op, size_t m, size_t k, size_t n, cl_device_id device)
{
    void *a = op == MAX ? (void *)random_uints(m, VALUE_LIMIT) : (void *)random_floats(m * k, 1);
    return open_problem(op, m, k, n, device, a, random_floats(k * n, 2));
}

// A user's kernel can be right for round sizes only, so this checks it at an odd one.
static void check_at_odd_size(Op op, cl_device_id device, Contender contender)
{
    static const char *const SIZES[] = {
        [MATMUL] = MATMUL_ODD_SIZE, [MAX] = REDUCE_ODD_SIZE, [MATVEC] = MATVEC_ODD_SIZE};
    size_t size[3];
    read_size(op, SIZES[op], size);
    Problem problem = random_problem(op, size[0], size[1], size[2], device);
    contender.name = "mine, at a small odd size";
    Entry entry;
    if (enter(&entry, &contender, &problem, true, true, true))
        check_and_finish(&entry);
    close_problem(&problem);
}

// Compares the named rung, or else the best, with each peer and with the kernel of --file.
static Outcome compare_rows(const Row *rows, size_t count, bool has_named_rung, bool csv)
{
    const Row *rung = NULL;
    for (const Row *row = rows; row < rows + count; row++) {
        const Role role = row->contender->role;
        const bool is_named = has_named_rung && role != PEER && (role != OWN || rung == NULL);
        if (role == BEST || is_named)
            rung = row;
    }
    if (rung == NULL)
        return (Outcome){0};

    Outcome outcome = {.rung = rung->contender->name, .rung_seconds = rung->timing.median};
    for (const Row *row = rows; row < rows + count; row++) {
        const Role role = row->contender->role;
        if (row != rung && (role == PEER || role == OWN))
            report_ratio(rung, row, csv);
        if (role == PEER && outcome.peer == NULL) {
            outcome.peer = row->contender->name;
            outcome.peer_seconds = row->timing.median;
        }
    }
    return outcome;
}

Outcome race(Op op, const size_t size[3], cl_device_id device, const RungOptions *wanted, bool csv)
{
    const bool has_named_rung = wanted->kernel != NULL;
    Problem problem = random_problem(op, size[0], size[1], size[2], device);
    report_problem(&problem, csv);

    Contender contenders[MAX_CONTENDERS];
    const size_t listed = list_contenders(&problem, wanted, contenders);
    Entry *entries = allocate(listed, sizeof *entries);
    size_t count = 0;
    for (size_t i = 0; i < listed; i++) {
        if (contenders[i].role == OWN)
            check_at_odd_size(op, device, contenders[i]);
        if (enter(&entries[count], &contenders[i], &problem, has_named_rung, wanted->once != NULL,
                  csv))
            count++;
    }

    // They take turns, so that a machine whose speed drifts treats all alike.
    const double start = now_seconds();
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < count; i++)
            if (entries[i].repeats)
                time_one_round(&entries[i], has_named_rung ? SHORT_TURN : TURN);
        if (has_named_rung && now_seconds() - start > LONGEST_RACE)
            break;
    }

    Row rows[MAX_CONTENDERS];
    for (size_t i = 0; i < count; i++) {
        rows[i] = check_and_finish(&entries[i]);
        report_row(&problem, &rows[i], csv);
    }
    const Outcome outcome = compare_rows(rows, count, has_named_rung, csv);
    free(entries);
    close_problem(&problem);
    return outcome;
}
