// Estimates how long a right answer would take at a real size. No verdict depends on it.
#include <string.h>

#include "core.h"

// A sample aims at the first number of steps. It is stopped at about the second number of steps of
// its warps, since those are what takes the simulator's time.
enum { SAMPLE_STEPS = 2000000, MOST_WARP_STEPS = 1500000 };

// Returns the array at its real size, which the caller frees; or NULL if there is no room.
static void *repeat_array(const Argument *argument, size_t size)
{
    uint8_t *bytes = calloc(size, 1);
    if (bytes == NULL || argument->role == ROLE_OUTPUT)
        return bytes;
    const size_t period = byte_count(argument);
    for (size_t at = 0; at < size; at += period)
        memcpy(bytes + at, argument->data, size - at < period ? size - at : period);
    if (argument->step != 0) {
        uint32_t *numbers = (uint32_t *)bytes;
        const size_t back = element_count(argument);
        for (size_t i = back; i < argument->real_count; i++)
            numbers[i] = numbers[i - back] + (uint32_t)argument->step;
    }
    return bytes;
}

// The cases that have run show how many lanes of a warp this answer keeps busy.
static uint64_t step_limit(const KernelVerdict *verdict)
{
    uint64_t steps = 1, warp_steps = 1;
    for (size_t i = 0; i < verdict->count; i++) {
        steps += verdict->runs[i].counts.work.steps;
        warp_steps += verdict->runs[i].counts.work.warp_steps;
    }
    return MOST_WARP_STEPS * steps / warp_steps;
}

static bool is_of_use(const SimResult *run, double solution_seconds)
{
    if (run->refusal.kind != SIM_ACCEPTED)
        return false;
    const SimFinding *fault = first_fault(run);
    if (fault == NULL)
        return true;
    // A run that was stopped gives a lower bound, which says nothing if it is below the solution.
    return fault_of_finding(fault->kind) == FAULT_TIMEOUT &&
           run->counts.estimate.seconds > solution_seconds;
}

void estimate_real_size(const KernelTask *task, KernelVerdict *verdict)
{
    const Case *item = &task->plan->real_size;
    const size_t alike = find_case_built_like(task->plan, item);
    if (alike == task->plan->count)
        return;

    Case whole = *item;
    bool has_room = true;
    for (size_t i = 0; i < item->argument_count; i++) {
        Argument *argument = &whole.arguments[i];
        if (argument->real_count == 0)
            continue;
        argument->rows = 1;
        argument->cols = argument->real_count;
        argument->data = repeat_array(&item->arguments[i], byte_count(argument));
        has_room = has_room && argument->data != NULL;
    }
    if (has_room) {
        SimLaunch settings = launch_settings(task, false);
        settings.step_limit = step_limit(verdict);
        SimResult run = estimate_case(verdict->kernels[alike], &whole, settings, SAMPLE_STEPS);
        if (is_of_use(&run, item->solution_seconds))
            verdict->timing =
                (RealSizeTiming){item, run.counts.estimate, first_fault(&run) != NULL};
        sim_free_result(&run);
    }
    for (size_t i = 0; i < item->argument_count; i++)
        if (whole.arguments[i].real_count > 0)
            free(whole.arguments[i].data);
}
