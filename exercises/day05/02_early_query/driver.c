#include "driver.h"

void drive_case(void)
{
    // This clock has run for weeks, as a real one may have: too many digits for a float.
    layer_machine.clock[0] = 4000000000000000U;
    for (int i = 1; i < 4; i++)
        layer_machine.clock[i] =
            layer_machine.clock[i - 1] + (cl_ulong)((const int *)case_array("nanoseconds"))[i - 1];
    layer_machine.clock[3] += (cl_ulong)case_int("seconds") * 1000000000;
    cl_int err;
    cl_command_queue queue =
        clCreateCommandQueue(given_context(), given_device(), CL_QUEUE_PROFILING_ENABLE, &err);
    CHECK(err, "clCreateCommandQueue");

    const size_t bytes = (size_t)case_int("n") * sizeof(int);
    const cl_ulong duration = time_upload(queue, case_buffer("buffer"), case_array("data"), bytes);
    *(int *)case_array("whole_seconds") = (int)(duration / 1000000000);
    *(int *)case_array("duration") = (int)(duration % 1000000000);
    CHECK(clFinish(queue));
}
