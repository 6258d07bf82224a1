// Each job that uses OpenCL runs in a child, and this process never does: see run_in_child().
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

static void check_code(const void *code)
{
    CHECK(*(const cl_int *)code, "clExample");
}

static void a_failed_call_is_named_with_file_line_cause_and_cure(void **state)
{
    (void)state;
    assert_int_equal(run_in_child(check_code, &(cl_int){CL_SUCCESS}).status, 0);
    const ChildResult result = run_in_child(check_code, &(cl_int){-45});
    assert_int_equal(result.status, 1);
    assert_string_equal(result.out, "");
    assert_contains(result.err,
                    "tests/test_errors.c:9: clExample failed: CL_INVALID_PROGRAM_EXECUTABLE (-45)");
    assert_contains(result.err, "Likely cause: clBuildProgram failed earlier");
    assert_contains(result.err, "Try: check what clBuildProgram returns");
    assert_contains(run_in_child(check_code, &(cl_int){-4711}).err, "an unknown error (-4711)");
}

static void the_errors_of_beginners_each_have_advice_of_their_own(void **state)
{
    (void)state;
    const int codes[] = {-1,  -4,  -5,  -7,  -11, -30, -36, -38, -45, -46,  -48,
                         -49, -50, -51, -52, -53, -54, -55, -61, -63, -1001};
    for (size_t i = 0; i < COUNT(codes); i++) {
        const ErrorInfo *info = error_info(codes[i]);
        assert_int_equal(info->code, codes[i]);
        assert_null(strstr(info->cure, "specification"));
        for (size_t j = 0; j < i; j++) {
            assert_string_not_equal(info->cause, error_info(codes[j])->cause);
            assert_string_not_equal(info->cure, error_info(codes[j])->cure);
        }
    }
}

static void the_causes_that_are_easy_to_miss_are_named(void **state)
{
    (void)state;
    assert_contains(error_info(CL_INVALID_WORK_GROUP_SIZE)->cure, "reqd_work_group_size");
    assert_contains(error_info(CL_OUT_OF_RESOURCES)->cause, "watchdog");
    assert_contains(error_info(CL_INVALID_COMMAND_QUEUE)->cause, "watchdog");
}

static void read_file(const void *name)
{
    free(read_kernel_file(name));
}

static void a_missing_kernel_file_shows_the_paths_tried(void **state)
{
    (void)state;
    const ChildResult result = run_in_child(read_file, "day09/none.cl");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "/tests/day09/none.cl\n");
    assert_contains(result.err, "/../share/opencl-in-five-days/day09/none.cl\n");
    assert_contains(result.err, "  ./day09/none.cl\n");
}

static void allocate_too_much(const void *unused)
{
    (void)unused;
    free(allocate(SIZE_MAX / 2, 4));
}

static void an_allocation_that_overflows_stops_the_program(void **state)
{
    (void)state;
    const ChildResult result = run_in_child(allocate_too_much, NULL);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "no memory left");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_call_is_named_with_file_line_cause_and_cure),
        cmocka_unit_test(the_errors_of_beginners_each_have_advice_of_their_own),
        cmocka_unit_test(the_causes_that_are_easy_to_miss_are_named),
        cmocka_unit_test(a_missing_kernel_file_shows_the_paths_tried),
        cmocka_unit_test(an_allocation_that_overflows_stops_the_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
