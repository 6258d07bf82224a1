// What the two programs that run answers share: run_kernel.c for kernels, run_host.c for host code.
#ifndef RUNTIME_RUNNER_H
#define RUNTIME_RUNNER_H

#include "opencl_1_2.h"
#include "wire.h"

// Arrays are followed by this many bytes of a known value, so that a write past the end shows.
enum { GUARD_BYTES = 16384, GUARD_OF_INPUT = 0x7B, GUARD_OF_OUTPUT = 0x5C };

// Each of the two programs defines this. It ends by sending each output.
void runner_run_case(const Case *item);

cl_device_id runner_device(void);
bool runner_is_simulated(void);
const char *runner_kernel_name(void);
const char *runner_kernel_source(void);

void *runner_allocate(size_t size);
void *runner_guarded_copy(const Argument *argument); // its data, then the guard
void runner_send_output(const Argument *argument, const void *guarded);
void runner_send(Record record, const void *payload);
void runner_send_text(Record record, const char *text);
void runner_send_build_log(cl_program program);
_Noreturn void runner_stop(Record record, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void runner_check(cl_int code, const char *call); // stops unless the code is CL_SUCCESS

// "clEnqueueNDRangeKernel", and on a second line the sizes and their limits. Valid until next time.
const char *runner_describe_launch(cl_uint dimensions, const size_t *global, const size_t *local,
                                   size_t limit);

#endif
