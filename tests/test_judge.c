// The judge's parsers on hostile input, and its hook for untrusted steps.
#include "support/support.h"

#include <string.h>
#include <unistd.h>

#include "evidence.h"

static int32_t start_values[2];
static double expected_values[2] = {1, 2};
static const Case PAIR = {.label = "a pair",
                          .dimensions = 1,
                          .argument_count = 1,
                          .arguments = {{.name = "out",
                                         .role = ROLE_OUTPUT,
                                         .type = INT,
                                         .rows = 1,
                                         .cols = 2,
                                         .data = start_values,
                                         .expected = expected_values}}};
static const Exercise KERNEL = {.name = "pair", .kind = KIND_KERNEL};
static const Exercise HOST = {.name = "pair", .kind = KIND_HOST};
static const Source SOURCE = {"a.cl", "one\ntwo\n"};

static Run *run_from(const void *records, size_t size)
{
    Run *run = allocate(1, sizeof *run);
    run->case_count = 1;
    run->results[0].item = &PAIR;
    read_records(run, (Bytes){(char *)records, size});
    return run;
}

static bool finishes(const void *records, size_t size)
{
    Run *run = run_from(records, size);
    const bool is_finished = run->finished == 1;
    free_run(run);
    return is_finished;
}

static void a_case_counts_only_with_its_whole_output(void **state)
{
    (void)state;
    struct {
        Record output;
        int32_t values[2];
        Record end;
    } sent = {{.kind = RECORD_OUTPUT, .size = 8}, {1, 2}, {.kind = RECORD_CASE_END}};
    assert_true(finishes(&sent, sizeof sent));
    for (size_t size = 0; size < sizeof sent; size++)
        assert_false(finishes(&sent, size));
    assert_false(finishes(&sent.end, sizeof sent.end));
    sent.output.size = UINT32_MAX;
    assert_false(finishes(&sent, sizeof sent));
}

static void assert_harmless(const Text *text)
{
    assert_int_equal(text->length, strlen(text->chars));
    for (const char *c = text->chars; *c != '\0'; c++)
        assert_true((*c >= ' ' && *c != 0x7F) || *c == '\n' || (unsigned char)*c >= 0x80);
}

static void random_records_and_logs_give_harmless_feedback(void **state)
{
    (void)state;
    static const char *const pieces[] = {
        "\n",          "\t",      "\n\t  ",  "-1",   "2",        "99999999999999999999",
        ":1:2: ",      "error: ", "\033[2J", "%s%n", "\xE2\x80", "(",
        "undeclared ", "'clSVM",  "'layer_"};
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        uint32_t words[24];
        for (size_t i = 0; i < COUNT(words); i++)
            words[i] =
                next_random(&seed) % 8 > 0 ? next_random(&seed) % RECORD_KINDS : next_random(&seed);
        Run *run = run_from(words, sizeof words);
        Bytes log = {allocate(1024, 1), 0};
        for (int i = 0; i < 30; i++)
            log.size += (size_t)sprintf(log.data + log.size, "%s",
                                        pieces[next_random(&seed) % COUNT(pieces)]);

        run->process = not_started(0);
        Check check = {.judge = &(Judge){.has_clang = true},
                       .exercise = &HOST,
                       .answer = SOURCE,
                       .verdict = {.outcome = OUTCOME_FAILED, .fault = FAULT_BUILD},
                       .build = {.compiler = {.output = log}}};
        Text text = {0};
        write_feedback(&check, &text);
        assert_harmless(&text);
        check.run = run;
        check.failing = run->results;
        check.verdict.fault = round % 2 ? FAULT_API : FAULT_RULE;
        write_feedback(&check, memset(&text, 0, sizeof text));
        assert_harmless(&text);

        // The words of a finding come from the answer's process too.
        free(run->notes[0].kernel_finding.text);
        run->notes[0].kernel_finding.text = log.data;
        check.is_kernel_finding = true;
        write_feedback(&check, memset(&text, 0, sizeof text));
        assert_harmless(&text);
        free_run(run);
    }
}

static void build_logs_of_other_drivers_are_understood(void **state)
{
    (void)state;
    static const char *const logs[] = {
        "<kernel>:2:14: error: no such thing\n", "1:2:14: error: no such thing\n",
        "error: /tmp/a b/t.cl:2:14 <Spelling=/x.h:9:1>: no such thing\n",
        "./exercise.h:30:1: error: no such thing\nanswer.c:2:5: note: in expansion of macro\n"};
    for (size_t i = 0; i < COUNT(logs); i++) {
        BuildError errors[SHOWN_ERRORS];
        assert_int_equal(read_build_log(logs[i], errors), 1);
        assert_int_equal(errors[0].line, 2);
        assert_string_equal(errors[0].message, "no such thing");
    }
}

static void an_empty_build_log_sends_the_learner_to_doctor(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2; i++) {
        Run run = {.stop = {.text = "failed"}, .build_log = i == 0 ? " \n" : "no such thing\n"};
        const Check check = {.judge = &(Judge){.has_clang = true},
                             .exercise = &KERNEL,
                             .run = &run,
                             .failing = run.results,
                             .verdict = {.outcome = OUTCOME_FAILED, .fault = FAULT_BUILD}};
        Text text = {0};
        write_feedback(&check, &text);
        assert_contains(text.chars, i == 0 ? "./doctor" : "no such thing");
        assert_int_equal(strstr(text.chars, "./doctor") != NULL, i == 0);
    }
}

// ---- the hook ----

typedef struct {
    int compilations, runs;
    bool is_broken;
} Sandbox;

static void exec_unless_broken(const Command *step, void *context)
{
    if (((const Sandbox *)context)->is_broken)
        _exit(1); // as a sandbox does that cannot start
    execvp(step->argv[0], step->argv);
}

static void inspect_step(const Command *step, void *context)
{
    Sandbox *sandbox = context;
    const bool compiles =
        strcmp(step->argv[0], "cc") == 0 || strcmp(step->argv[0], clang_name()) == 0;
    ++*(compiles ? &sandbox->compilations : &sandbox->runs);
    char path[PATH_SIZE];
    make_path(path, "%s/%s", step->folder, CASES_FILE);
    FILE *file = fopen(path, "rb");
    assert_int_equal(file != NULL, !compiles);
    for (Case item; file != NULL && read_case(file, &item); free_case(&item))
        for (size_t i = 0; i < item.argument_count; i++)
            assert_true(item.arguments[i].expected == NULL && item.arguments[i].mistake_count == 0);
    if (file != NULL)
        fclose(file);
}

static Verdict judge_part(Judge *judge, const Catalog *catalog, const char *name, const char *stem)
{
    char path[PATH_SIZE];
    exercise_file(catalog_find(catalog, name), stem, NULL, path);
    return judge_answer(judge, catalog_find(catalog, name), path, stem);
}

static void every_untrusted_step_goes_through_the_hook(void **state)
{
    (void)state;
    char problem[PROBLEM_SIZE];
    Catalog catalog = {0};
    assert_true(catalog_add_course(&catalog, problem));
    Sandbox sandbox = {0};
    const Hook hook = {.exec = exec_unless_broken, .after = inspect_step, .context = &sandbox};
    Judge *judge = &(Judge){.options = {.seed = 7, .hook = hook}};
    assert_null(judge_prepare(judge, KIND_HOST));

    sandbox = (Sandbox){0};
    assert_int_equal(judge_part(judge, &catalog, "early_query", "solution").outcome,
                     OUTCOME_PASSED);
    assert_int_equal(sandbox.compilations, 2); // the second one links
    assert_int_equal(sandbox.runs, 1);
    const Verdict costly = judge_part(judge, &catalog, "column_sums", "starter");
    assert_int_equal(costly.outcome, OUTCOME_OVER_BUDGET);
    assert_int_equal(costly.score.measures[0].counted, 4 * (3 * 32 * 16 + 16));

    assert_int_equal(sandbox.compilations, 3);
    assert_int_equal(sandbox.runs, 1);

    sandbox.is_broken = true;
    assert_int_equal(judge_part(judge, &catalog, "early_query", "solution").outcome,
                     OUTCOME_MACHINE_FAULT);
    assert_int_equal(judge_part(judge, &catalog, "fill", "solution").outcome,
                     OUTCOME_MACHINE_FAULT);
    catalog_free(&catalog);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_case_counts_only_with_its_whole_output),
        cmocka_unit_test(random_records_and_logs_give_harmless_feedback),
        cmocka_unit_test(an_empty_build_log_sends_the_learner_to_doctor),
        cmocka_unit_test(build_logs_of_other_drivers_are_understood),
        cmocka_unit_test(every_untrusted_step_goes_through_the_hook),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
