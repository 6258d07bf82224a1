// Stops a launch that goes on for too long. The limit is one of steps, so that the verdict does not
// depend on the machine or on its load.
#include "machine.h"

enum { STEPS_BETWEEN_CHECKS = 1 << 20, HOPELESS_SWAPS = 1000 };

void give_up(Machine *machine, SimRefusalKind kind, const char *name)
{
    sim_refuse(&machine->result->refusal, kind, name, 0);
    machine->is_stopped = true;
}

void note_swap(Machine *machine, uint64_t expected, bool has_succeeded)
{
    const bool fails_again = !has_succeeded && expected == machine->expected_by_swap;
    machine->failed_swaps = fails_again ? machine->failed_swaps + 1 : 0;
    machine->expected_by_swap = expected;
}

// A loop that ends may lie within one that does not. The one to blame is the innermost that has
// been going round for at least half of the limit. Returns 0 if there is none.
static uint32_t find_endless_loop(const Machine *machine, uint32_t loop)
{
    const uint64_t half = machine->launch->step_limit / 2;
    while (loop != 0 && machine->effort - machine->loop_starts[loop] < half)
        loop = machine->kernel->loops[loop].outer;
    return loop;
}

static void report_limit(const Warp *warp, const Block *block, uint64_t limit)
{
    Machine *machine = warp->machine;
    const SimKernel *kernel = machine->kernel;
    const uint32_t loop = find_endless_loop(machine, block->loop);
    const uint32_t item = warp->first_item + lowest_one(warp->active);
    SimFindingKind kind = SIM_TOO_MANY_STEPS;
    if (loop != 0)
        kind = machine->failed_swaps >= HOPELESS_SWAPS ? SIM_ENDLESS_SWAP : SIM_ENDLESS_LOOP;
    const SimSite site = site_of(machine, machine->group, item, kernel->loops[loop].line);
    add_finding(machine, kind, site, (SimSite){0})->limit = limit;
}

void check_limit(const Warp *warp, const Block *block)
{
    Machine *machine = warp->machine;
    const SimLaunch *launch = machine->launch;
    const uint64_t limit =
        launch->step_limit > 0 ? launch->step_limit + machine->free_effort : UINT64_MAX;
    machine->next_check = smaller(machine->effort + STEPS_BETWEEN_CHECKS, limit);
    const SimProgress progress = {machine->result->progress.groups, machine->effort};
    if (launch->is_cancelled != NULL && launch->is_cancelled(launch->context, progress)) {
        give_up(machine, SIM_CANCELLED, "");
    } else if (machine->effort >= limit) {
        report_limit(warp, block, limit);
        machine->is_stopped = true;
    }
}
