// The plugin and its reader. What a GPU's counters can confirm is in counts.bats; the figures here
// are worked out from the rules.
#include "support/support.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "counts_file.h"
#include "oclgrind_home.h"
#include "process.h"
#include "request_picture.h"

#define KERNEL(body)                                           \
    "__kernel void k(__global int *in, __global int *out) {\n" \
    "const int id = get_global_id(0);\n" body "\n}\n"

static char folder[PATH_SIZE], file[PATH_SIZE], plugin[PATH_SIZE], launcher[PATH_SIZE];
static Counts counts;

static void write_bytes(const char *name, Bytes bytes)
{
    char path[PATH_SIZE];
    make_path(path, "%s/%s", folder, name);
    remove(path);
    assert_true(create_file(path, bytes));
}

// `script` is for the shell, in which "$@" starts Oclgrind and $0 is tests/counts/launch.
static void run(const char *script, unsigned warp, Hook hook)
{
    remove(file);
    CountingEnvironment environment = counting_environment(plugin, file, warp);
    const char *const argv[] = {"sh", "-c", script, launcher, "env", "LC_ALL=C", oclgrind_program(),
                                NULL};
    const Process process = run_process(&(Command){
        (char *const *)argv, folder, environment.variables, .cpu_seconds = 60, .hook = hook});
    if (!succeeded(&process) && hook.tick == NULL)
        fail_msg("%s", process.output.data);
    free(process.output.data);
    free_counting_environment(&environment);
    free_counts(&counts);
    assert_true(read_counts(file, &counts));
}

static const Work *count(const char *source, unsigned global, unsigned local, unsigned warp)
{
    write_bytes("k.cl", bytes_of(source));
    char script[PATH_SIZE];
    snprintf(script, sizeof script, "\"$@\" \"$0\" k.cl k %u %u", global, local);
    run(script, warp, (Hook){0});
    assert_true(counts.is_complete);
    assert_int_equal(counts.kernel_count, 1);
    return &counts.kernels[0].work;
}

static const LineCounts *line_at(size_t kernel, const char *name, size_t number)
{
    for (size_t i = 0; i < counts.kernels[kernel].line_count; i++) {
        const LineCounts *line = &counts.kernels[kernel].lines[i];
        if (line->line == number && strcmp(line->file, name) == 0)
            return line;
    }
    fail_msg("%s:%zu has no counts", name, number);
    abort();
}

#define assert_tally(tally, ...) \
    assert_memory_equal(&(tally), (&(Tally){__VA_ARGS__}), sizeof(Tally))

static void atomics_collide_on_one_address_and_move_their_bytes_twice(void **state)
{
    (void)state;
    const Work *work = count(KERNEL("__local int cells[64]; cells[id] = 0;\n"
                                    "atomic_inc(cells + id);\n"
                                    "atomic_add(out + id % 4, 1); atomic_cmpxchg(in + id, 7, 8);"),
                             64, 64, 32);
    assert_tally(work->access[LOCAL_ATOMIC], 2, 64, 64, 512);
    assert_tally(work->access[GLOBAL_ATOMIC], 4, 128, 8 + 64, 1024);
    assert_int_equal(wasted(&work->access[GLOBAL_ATOMIC]), 56);
    assert_int_equal(global_bytes(work), 1024);
}

static void constant_reads_stand_apart_and_the_compilers_own_do_not_count(void **state)
{
    (void)state;
    const Work *work = count("__constant int table[8] = {1, 2};\n" KERNEL(
                                 "int own[3] = {1, 2, 3}; if (id == 0) printf(\"%s\", \"text\");\n"
                                 "out[id] = own[id % 3] + table[id % 4] + vload2(0, table).y;"),
                             32, 32, 32);
    assert_tally(work->access[CONSTANT_LOAD], 3, 4 + 1 + 1, 3, 3 * 128);
    assert_int_equal(constant_bytes(work), 3 * 128);
    assert_int_equal(global_bytes(work), 128);
}

static void an_asynchronous_copy_counts_on_the_line_that_asks_for_it(void **state)
{
    (void)state;
    count(KERNEL("__local int a[100], b[32]; event_t events[2];\n"
                 "events[0] = async_work_group_copy(a, in, 100, 0);\n"
                 "events[1] = async_work_group_strided_copy(b, in, 32, 8, 0);\n"
                 "wait_group_events(2, events);\n"
                 "events[0] = async_work_group_copy(out, b, 32, 0); wait_group_events(1, events);"),
          64, 64, 32);
    assert_tally(line_at(0, UNNAMED_SOURCE, 4)->work.access[GLOBAL_LOAD], 4, 13, 13, 400);
    assert_tally(line_at(0, UNNAMED_SOURCE, 4)->work.access[LOCAL_STORE], 4, 4, 4, 400);
    assert_tally(line_at(0, UNNAMED_SOURCE, 5)->work.access[GLOBAL_LOAD], 1, 32, 4, 128);
    assert_int_equal(line_at(0, UNNAMED_SOURCE, 6)->use_count, 0);
    assert_tally(line_at(0, UNNAMED_SOURCE, 7)->work.access[GLOBAL_STORE], 1, 4, 4, 128);
}

static void accesses_far_outside_a_buffer_spoil_no_other_count(void **state)
{
    (void)state;
    const Work *work = count(KERNEL("__local int a[8]; out[id - 8] = 1;\n"
                                    "event_t e = async_work_group_copy(a, out - 8, 8, 0);\n"
                                    "wait_group_events(1, &e);"),
                             32, 32, 32);
    assert_tally(work->access[GLOBAL_STORE], 1, 3, 3, 96);
}

static void steps_flops_lanes_and_barriers_follow_the_source(void **state)
{
    (void)state;
    const Work *work = count(KERNEL("float4 v = 1.0f; float sum = 0.0f;\n"
                                    "if (id == 5)\n"
                                    "    for (int i = 0; i < 10; i++)\n"
                                    "        sum = sum * 2.0f + dot(v, v + v) + fmax(sum, 1.0f);\n"
                                    "barrier(CLK_LOCAL_MEM_FENCE);"),
                             128, 64, 32);
    assert_int_equal(work->flops, 10 * (2 + 7 + 4 + 1 + 1));
    assert_int_equal(work->barriers, 2);
    assert_int_equal(work->busiest_steps, 3 + (11 + 10) + 10 * (3 + 2 * 4));
    assert_int_equal(work->steps, 127 * 3 + work->busiest_steps);
    assert_int_equal(work->warp_steps, 3 * 3 + work->busiest_steps);
    assert_int_equal(line_at(0, UNNAMED_SOURCE, 6)->work.busiest_steps, 110);
    assert_true(active_share(&line_at(0, UNNAMED_SOURCE, 6)->work, 32) == 1.0 / 32);
}

static void the_warp_has_the_width_that_is_asked_for(void **state)
{
    (void)state;
    const char *source = KERNEL("__local int cells[64]; cells[id] = in[id];");
    assert_tally(count(source, 64, 64, 64)->access[GLOBAL_LOAD], 1, 8, 8, 256);
    assert_tally(counts.kernels[0].work.access[LOCAL_STORE], 1, 2, 2, 256);
    assert_tally(count(source, 64, 64, 1)->access[GLOBAL_LOAD], 64, 64, 64, 256);
}

static void the_worst_request_and_the_cells_outlast_smaller_launches(void **state)
{
    (void)state;
    write_bytes("k.cl", bytes_of(KERNEL("out[id] = in[id / 32 == 3 ? 8 * id : id / 2];")));
    run("\"$@\" \"$0\" k.cl k 1 1 k.cl k 192 64 k.cl k 2 2", 32, (Hook){0});
    const ArrayUse *use = &line_at(0, UNNAMED_SOURCE, 3)->uses[0];
    assert_string_equal(use->array, "in");
    assert_true(use->worst.launch == 1 && use->worst.group == 1 && use->worst.first_item == 32);
    assert_true(use->worst.cost == 32 && use->worst.fewest == 4 && use->worst.active == UINT32_MAX);
    assert_int_equal(use->worst.offsets[1], 4 * 8 * 97);
    assert_true(use->footprint.launch == 1 && use->footprint.group == 0);
    assert_int_equal(use->footprint.count, 32);
    assert_true(use->footprint.cells[31].offset == 124 && use->footprint.cells[31].touches == 2);
}

static void lines_keep_their_file_and_text_across_programs_and_processes(void **state)
{
    (void)state;
    write_bytes("part.h", bytes_of("\r\nint twice(int x) { return 2 * x; }\r\n"));
    write_bytes("a\"b.cl", bytes_of("\n\n\n\n\n\nnot what the program passed\n"));
    write_bytes("one.cl", bytes_of("#line 20 \"a\\042b.cl\"\n#include \"part.h\"\n"
                                   "/*\n#line 1\n*/\n" KERNEL("out[id] = twice(id);\n#line 7\n"
                                                              "in[id] = 1;")));
    write_bytes("two.cl", bytes_of(KERNEL("out[id] = 2;")));
    run("\"$@\" \"$0\" one.cl k 8 8 two.cl k 8 8 & \"$@\" \"$0\" one.cl k 8 8 && wait $!", 32,
        (Hook){0});
    assert_int_equal(counts.kernel_count, 2);
    assert_true(counts.kernels[0].launches == 2 && counts.kernels[1].launches == 1);
    assert_string_equal(line_at(0, "./part.h", 2)->text, "int twice(int x) { return 2 * x; }");
    assert_string_equal(line_at(0, "a\"b.cl", 26)->text, "out[id] = twice(id);");
    assert_string_equal(line_at(0, "a\"b.cl", 7)->text, "in[id] = 1;");
    assert_string_equal(line_at(1, UNNAMED_SOURCE, 3)->text, "out[id] = 2;");
}

static uint64_t hash_of_counts(void)
{
    uint64_t hash = EMPTY_HASH;
    for (size_t i = 0; i < counts.kernels[0].line_count; i++) {
        LineCounts *line = &counts.kernels[0].lines[i];
        hash = add_to_hash(hash, (Bytes){(char *)&line->work, sizeof line->work});
        hash = add_to_hash(hash, (Bytes){(char *)line->uses, line->use_count * sizeof(ArrayUse)});
    }
    return hash;
}

static void neither_threads_nor_checks_change_anything(void **state)
{
    (void)state;
    // The first group is the slowest. In the second kernel, addresses depend on who comes first.
#define DAWDLE "int x = 0; for (int i = 0; i < (id < 32 ? 500 : 5); i++) x += i;\n"
    const char *const sources[] = {KERNEL(DAWDLE "out[id] = in[id * 3] + x;"),
                                   KERNEL(DAWDLE "out[atomic_inc(in) * (1 + id / 32)] = x;")};
    for (size_t i = 0; i < COUNT(sources); i++) {
        write_bytes("k.cl", bytes_of(sources[i]));
        run("\"$@\" --num-threads 1 \"$0\" k.cl k 512 32", 32, (Hook){0});
        const uint64_t expected = hash_of_counts();
        run("\"$@\" --num-threads 7 \"$0\" k.cl k 512 32", 32, (Hook){0});
        assert_int_equal(hash_of_counts(), expected);
        run("\"$@\" --data-races --uninitialized \"$0\" k.cl k 512 32", 32, (Hook){0});
        assert_int_equal(hash_of_counts(), expected);
    }
}

static void a_group_that_oclgrind_gives_up_holds_up_no_other(void **state)
{
    (void)state;
    write_bytes("k.cl", bytes_of(KERNEL("atomic_inc(in); if (id == 0) __builtin_unreachable();")));
    run("\"$@\" --num-threads 2 \"$0\" k.cl k 4 1", 32, (Hook){0});
    assert_false(counts.is_complete);
    assert_int_equal(counts.kernels[0].groups_done, 3);
}

static void kill_after_three_groups(const Command *command, void *progress)
{
    (void)command;
    if (!read_launch_progress(file, progress) || ((LaunchProgress *)progress)->groups_done < 3)
        return;
    const Bytes pid = read_untrusted(folder, "pid", 32);
    kill((pid_t)strtol(pid.data, NULL, 10), SIGKILL);
    free(pid.data);
}

static void a_killed_run_leaves_its_progress_and_the_counts_so_far(void **state)
{
    (void)state;
    write_bytes("k.cl", bytes_of(KERNEL("out[id] = 1; while (id == 96 && in[0] == 0);")));
    LaunchProgress progress = {0};
    run("echo $$ >pid; exec \"$@\" --num-threads 1 \"$0\" k.cl k 256 32", 32,
        (Hook){.tick = kill_after_three_groups, .context = &progress});
    assert_string_equal(progress.kernel, "k");
    assert_true(progress.groups_done == 3 && progress.groups == 8 && progress.launches == 1);
    assert_false(counts.is_complete);
    assert_tally(counts.kernels[0].work.access[GLOBAL_STORE], 3, 12, 12, 384);
}

// Whatever the reader accepts must be fit to draw.
static bool is_accepted(void)
{
    free_counts(&counts);
    const bool is_read = read_counts(file, &counts);
    assert_in_range(counts.warp, 1, MAX_WARP);
    assert_true(is_read || (counts.kernel_count == 0 && !counts.is_complete));
    for (size_t i = 0; i < counts.kernel_count; i++) {
        for (size_t j = 0; j < counts.kernels[i].line_count; j++) {
            const LineCounts *line = &counts.kernels[i].lines[j];
            assert_in_range(line->work.steps + global_bytes(&line->work), 0, UINT64_C(1) << 50);
            for (size_t k = 0; k < line->use_count; k++) {
                Text text = {0};
                assert_in_range(line->uses[k].worst.size, 1, 16);
                assert_in_range(line->uses[k].footprint.count, 0, MAX_CELLS);
                draw_request(&text, &line->uses[k], counts.warp);
            }
        }
    }
    return is_read;
}

static void the_reader_survives_any_change_to_its_file(void **state)
{
    (void)state;
    count(KERNEL("__local int cells[32]; cells[id] = in[id];"), 32, 32, 32);
    const Bytes whole = read_bytes(file, MAX_FILE_BYTES);
    const uint64_t lies[] = {0, 3, 17, 4096, UINT64_MAX};
    size_t refused = 0;
    for (uint64_t *word = (uint64_t *)whole.data; (char *)word < whole.data + whole.size; word++) {
        const uint64_t truth = *word;
        for (size_t i = truth == 0 ? COUNT(lies) - 1 : 0; i < COUNT(lies); i++) {
            *word = lies[i];
            write_bytes("counts", whole);
            refused += !is_accepted();
        }
        *word = truth;
    }
    assert_true(refused > 100);
    write_bytes("counts", (Bytes){whole.data, whole.size - 8});
    assert_false(is_accepted());

    write_bytes("elsewhere", whole);
    free(whole.data);
    assert_true(remove(file) == 0 && is_accepted() && counts.kernel_count == 0);
    assert_true(symlink("elsewhere", file) == 0 && !is_accepted());
    assert_true(remove(file) == 0 && mkfifo(file, 0600) == 0 && !is_accepted());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(atomics_collide_on_one_address_and_move_their_bytes_twice),
        cmocka_unit_test(constant_reads_stand_apart_and_the_compilers_own_do_not_count),
        cmocka_unit_test(an_asynchronous_copy_counts_on_the_line_that_asks_for_it),
        cmocka_unit_test(accesses_far_outside_a_buffer_spoil_no_other_count),
        cmocka_unit_test(steps_flops_lanes_and_barriers_follow_the_source),
        cmocka_unit_test(the_warp_has_the_width_that_is_asked_for),
        cmocka_unit_test(the_worst_request_and_the_cells_outlast_smaller_launches),
        cmocka_unit_test(lines_keep_their_file_and_text_across_programs_and_processes),
        cmocka_unit_test(neither_threads_nor_checks_change_anything),
        cmocka_unit_test(a_group_that_oclgrind_gives_up_holds_up_no_other),
        cmocka_unit_test(a_killed_run_leaves_its_progress_and_the_counts_so_far),
        cmocka_unit_test(the_reader_survives_any_change_to_its_file),
    };
    if (realpath(BUILD "/runtime/plugin.so", plugin) == NULL ||
        realpath(BUILD "/tests/counts/launch", launcher) == NULL || !make_scratch(folder))
        fail(EXIT_FAILURE, "the plugin is not built, or there is no room for files");
    make_path(file, "%s/counts", folder);
    unsetenv("OPENCL_DEVICE");
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free_counts(&counts);
    remove_tree(folder);
    return failures > 0;
}
