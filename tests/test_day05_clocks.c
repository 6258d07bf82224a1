// Day 5's checks and timelines, on made-up timestamps.
#include "support/support.h"

#include "day05_profiling/experiments/helpers.c" // NOLINT(bugprone-suspicious-include)
#include "day05_profiling/timeline.c"            // NOLINT(bugprone-suspicious-include)

#define MS 1000000U
#define EPOCH 1800000000000000000U // beyond what a double holds to the nanosecond

static const Timestamps COMMANDS[] = {
    {"first", EPOCH, EPOCH + 10 * MS, EPOCH + 20 * MS, EPOCH + 30 * MS},
    {"second", EPOCH, EPOCH + 30 * MS, EPOCH + 60 * MS, EPOCH + 60 * MS}};

static void large_timestamps_keep_their_nanoseconds(void **state)
{
    (void)state;
    assert_true(seconds_between(EPOCH, EPOCH + 1) == 1e-9);
    assert_true(seconds_between(EPOCH + 1, EPOCH) == -1e-9);
}

static void a_faulty_clock_is_named(void **state)
{
    (void)state;
    assert_null(event_clock_problem(COMMANDS, 2));
    assert_string_equal(event_clock_problem(&(Timestamps){"", 0, 0, 0, 0}, 1), "reads zero");
    assert_string_equal(event_clock_problem(&(Timestamps){"", 0, 1, 2, 3}, 1), "reads zero");
    assert_string_equal(event_clock_problem(&(Timestamps){"", 0, 0, MS, 1}, 1), "runs backwards");
}

static void the_host_may_read_only_a_little_more(void **state)
{
    (void)state;
    assert_true(clocks_agree(0.060, 0.061));
    assert_false(clocks_agree(0.060, 0.030));
    assert_false(clocks_agree(0.060, 2.500));
}

static void draw(const void *commands)
{
    print_timeline(commands, 2, 0.060);
}

static void the_timeline_is_to_scale_and_hides_no_command(void **state)
{
    (void)state;
    const ChildResult result = run_in_child(draw, COMMANDS);
    assert_contains(result.out, "|..........----------##########                              |");
    assert_contains(result.out, "|..............................-----------------------------#|");
}

static void compare(const void *after)
{
    print_speedup("It", (Timing){10, 9, 11, 5}, *(const Timing *)after);
}

static void a_gain_is_claimed_only_beyond_the_noise(void **state)
{
    (void)state;
    assert_contains(run_in_child(compare, &(Timing){5, 4, 6, 5}).out, "It: 2.00 times as fast");
    assert_contains(run_in_child(compare, &(Timing){5, 4, 9, 5}).out, "no gain that stands out");
    assert_contains(run_in_child(compare, &(Timing){20, 19, 21, 5}).out, "2.00 times as long");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_timestamps_keep_their_nanoseconds),
        cmocka_unit_test(a_faulty_clock_is_named),
        cmocka_unit_test(the_host_may_read_only_a_little_more),
        cmocka_unit_test(the_timeline_is_to_scale_and_hides_no_command),
        cmocka_unit_test(a_gain_is_claimed_only_beyond_the_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
