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
    cl_mem out = clCreateBuffer(given_context(), CL_MEM_WRITE_ONLY, sizeof(int), NULL, &err);
    CHECK(err, "clCreateBuffer");
    cl_kernel kernel = given_kernel("tick");
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &out));

    const double milliseconds = time_kernel(given_context(), given_device(), kernel, 32);
    require_that(layer_activity.launches == 1,
                 "The kernel was launched %d times; it should be once.", layer_activity.launches);
    require_that(layer_activity.global[0] == 32, "The launch should have global_size work-items.");
    require_that(layer_activity.local[0] == 0,
                 "The device should choose the groups: pass NULL for the local size.");
    *(float *)case_array("milliseconds") = (float)milliseconds;
}
