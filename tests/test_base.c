#include "support/support.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "ini.h"
#include "process.h"
#include "screen.h"

static char folder[PATH_SIZE];

static void shown_text_keeps_good_characters_and_replaces_the_rest(void **state)
{
    (void)state;
    Text text = {0};
    say_line(&text, "%s", "caf\xC3\xA9\t\033\xFF\xC0\x80\xC2\x9B\xED\xA0\x80\U0001F600\xE2\x82");
    assert_string_equal(text.chars, "caf\xC3\xA9 ?????????\U0001F600??\n");
}

static void a_value_loses_its_comment_and_its_quotes_only(void **state)
{
    (void)state;
    static const char *const lines[][2] = {{"k = a b ; note", "a b"},
                                           {"k=a # note", "a"},
                                           {"K : Lab #2", "Lab #2"},
                                           {"k = f(int a);", "f(int a);"},
                                           {"k = ; note", ""},
                                           {"k =", ""},
                                           {"k = \"a ; b\" ; note", "a ; b"},
                                           {"k = \"a\" or \"b\"", "\"a\" or \"b\""},
                                           {"k = \"", "\""},
                                           {"k = a = b: c", "a = b: c"}};
    char path[PATH_SIZE], problem[PROBLEM_SIZE];
    make_path(path, "%s/a.ini", folder);
    for (size_t i = 0; i < COUNT(lines); i++) {
        char *text = format_text("; note\n[ One ] ; note\n\n  %s\nlong = %0500d", lines[i][0], 7);
        Settings settings;
        assert_true(create_file(path, bytes_of(text)));
        assert_true(read_settings(&settings, path, problem));
        assert_int_equal(settings.count, 2);
        assert_string_equal(settings.all[0].section, "one");
        assert_string_equal(settings.all[0].key, "k");
        assert_string_equal(settings.all[0].value, lines[i][1]);
        assert_int_equal(settings.all[0].line, 4);
        assert_int_equal(strlen(settings.all[1].value), 500);
        assert_int_equal(unlink(path), 0);
        free_settings(&settings);
        free(text);
    }
}

static void assert_ends(const char *script, Ending ending, int code, const char *output)
{
    const Process process =
        run_process(&(Command){.argv = (char *[]){"sh", "-c", (char *)script, NULL},
                               .folder = folder,
                               .environment = (char *[]){"A=1", "HOME", NULL},
                               .cpu_seconds = 1});
    assert_int_equal(process.ending, ending);
    assert_int_equal(process.code, code);
    assert_string_equal(process.output.data, output);
    free(process.output.data);
}

static void each_way_to_end_is_told_apart(void **state)
{
    (void)state;
    assert_ends("echo $A$HOME; echo two >&2; exit 139", ENDED_EXIT, 139, "1\ntwo\n");
    assert_ends("kill -SEGV $$", ENDED_SIGNAL, SIGSEGV, "");
    assert_ends("while :; do :; done", ENDED_TIMEOUT, 1, "");
    const Process missing = run_process(&(Command){.argv = (char *[]){"./no-such-program", NULL}});
    assert_int_equal(missing.ending, ENDED_NOT_STARTED);
    assert_int_equal(missing.code, ENOENT);
    free(missing.output.data);
}

static void spin(double cpu_seconds)
{
    for (const clock_t start = clock(); (double)(clock() - start) < cpu_seconds * CLOCKS_PER_SEC;)
        continue;
}

// At the lowest priority and on the hog's one core, it gets a seventieth of the time.
static void starve(const Command *command, void *context)
{
    (void)command;
    (void)context;
    const double end = now_seconds() + 4;
    errno = 0;
    if (nice(19) == -1 && errno != 0)
        return;
    while (now_seconds() < end)
        continue;
    _exit(EXIT_SUCCESS);
}

static void a_child_that_waits_for_a_processor_has_not_timed_out(void **state)
{
    (void)state;
    cpu_set_t all, one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    assert_int_equal(
        sched_getaffinity(0, sizeof all, &all) | sched_setaffinity(0, sizeof one, &one), 0);
    const pid_t hog = fork();
    if (hog == 0) {
        spin(5);
        _exit(EXIT_SUCCESS);
    }
    assert_true(hog > 0);
    const Process process = run_process(&(Command){.cpu_seconds = 1, .hook = {.exec = starve}});
    assert_int_equal(kill(hog, SIGKILL) | sched_setaffinity(0, sizeof all, &all), 0);
    assert_int_equal(waitpid(hog, NULL, 0), hog);
    assert_true(succeeded(&process));
    free(process.output.data);
    assert_ends("sleep 60", ENDED_TIMEOUT, 1, "");
}

static bool fails_on_1_and_dies_on_3(size_t index, void *context)
{
    (void)context;
    return index == 3 ? raise(SIGKILL) == 0 : index != 1;
}

static void note_result(size_t index, bool has_succeeded, void *results)
{
    ((char *)results)[index] = has_succeeded ? 'y' : 'n';
}

static void the_pool_does_every_piece_whatever_becomes_of_one(void **state)
{
    (void)state;
    char results[] = ".....";
    assert_int_equal(run_pool(5, 2, (Chore){fails_on_1_and_dies_on_3, note_result, results}), 3);
    assert_string_equal(results, "ynyny");
}

static void a_tree_goes_however_deep_or_locked_but_not_what_it_links_to(void **state)
{
    (void)state;
    assert_ends("mkdir tree kept && touch kept/file && cd tree && ln -s ../kept link && "
                "d=$(printf '%0200d/' $(seq 15)) && mkdir -p a/$d b/$d && mv b a/$d && chmod 0 a",
                ENDED_EXIT, 0, "");
    char path[PATH_SIZE];
    make_path(path, "%s/tree", folder);
    remove_tree(path);
    assert_ends("ls * ", ENDED_EXIT, 0, "file\n");
}

static void colour_needs_a_terminal_and_no_objection(void **state)
{
    (void)state;
    const int master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    FILE *terminal = fdopen(open(ptsname(master), O_WRONLY | O_NOCTTY), "w"), *file = tmpfile();
    assert_true(terminal != NULL && file != NULL);

    assert_true(unsetenv("NO_COLOR") == 0 && setenv("TERM", "xterm", 1) == 0);
    assert_true(use_colour(terminal));
    assert_false(use_colour(file));
    assert_true(setenv("TERM", "dumb", 1) == 0 && !use_colour(terminal));
    assert_true(setenv("NO_COLOR", "1", 1) == 0 && setenv("TERM", "xterm", 1) == 0);
    assert_false(use_colour(terminal));
    assert_true(fclose(file) == 0 && fclose(terminal) == 0 && close(master) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shown_text_keeps_good_characters_and_replaces_the_rest),
        cmocka_unit_test(a_value_loses_its_comment_and_its_quotes_only),
        cmocka_unit_test(each_way_to_end_is_told_apart),
        cmocka_unit_test(a_child_that_waits_for_a_processor_has_not_timed_out),
        cmocka_unit_test(the_pool_does_every_piece_whatever_becomes_of_one),
        cmocka_unit_test(a_tree_goes_however_deep_or_locked_but_not_what_it_links_to),
        cmocka_unit_test(colour_needs_a_terminal_and_no_objection),
    };
    if (!make_scratch(folder))
        return EXIT_FAILURE;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    remove_tree(folder);
    return failures > 0;
}
