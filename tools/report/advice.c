// Advises on a kernel's fault: only where there is evidence, and in words that the learner has met
// by the exercise's day.
#include "feedback.h"

#define EVERY_ITEM                                                                            \
    "Every work-item of a group must reach the same barrier, the same number of times. Look " \
    "for a return before it, or an if or a loop around it."

// For the kinds that have only one cure.
static const char *const CURES[SIM_FINDING_KINDS] = {
    [SIM_INDEX_OUT_OF_BOUNDS] = "Check each index against the length of its own dimension.",
    [SIM_MISALIGNED] = "A pointer to a vector must be aligned to the whole vector. vload4 and "
                       "vstore4 need only the alignment of one element.",
    [SIM_WRITE_TO_READ_ONLY] = "That is one of the inputs. Keep what you work out in a variable, "
                               "and store only to the outputs.",
    [SIM_PIXEL_OUT_OF_BOUNDS] = "Check the coordinates against the image's width and height.",
    [SIM_BAD_SAMPLER] =
        "read_imagei and read_imageui need CLK_FILTER_NEAREST, not CLK_FILTER_LINEAR. "
        "So do integer coordinates, which cannot be normalised or repeat either.",
    [SIM_DIVISION_BY_ZERO] = "Work out the divisor by hand for this work-item, and test it first.",
    [SIM_BARRIER_MISSED] = EVERY_ITEM,
    [SIM_DIFFERENT_BARRIERS] = EVERY_ITEM,
    [SIM_DIFFERENT_TURNS] = "In each turn, either all work-items must reach it or none. Move it "
                            "out of the if.",
    [SIM_COPY_NOT_AWAITED] = "Keep the event that it returns, and pass that to wait_group_events.",
    [SIM_ENDLESS_SWAP] =
        "Its compare-and-swap keeps expecting the same value, and keeps failing. "
        "The loop never takes the new value: after a failure, expect what the swap "
        "returned. A lock hangs like this too, as its holder waits for its warp.",
    [SIM_ENDLESS_LOOP] = "Does each turn bring it nearer to its end? If so, it has far too many.",
    [SIM_TOO_MANY_STEPS] = "Look for work that every work-item repeats.",
};

static const char *const CLUES[] = {
    [CLUE_OUTPUT_NOT_ZERO] = "An output does not start at 0, and your kernel is right only if it "
                             "does. Give every cell its value with =, and add up in a variable.",
    [CLUE_NO_SUCH_DIMENSION] = "This range has only dimension 0. In any other, get_global_id "
                               "gives 0 to every work-item.",
    [CLUE_NOT_LOCAL] = "The kernel waits at barriers, but never uses local memory. An array "
                       "without __local is private: each work-item has its own, and sees "
                       "nothing that the others store.",
    [CLUE_WRAPPED_UNSIGNED] = "A size_t or a uint cannot be negative: -1 becomes a huge number, "
                              "whose remainder is not the one you meant. Keep the index in an int.",
    [CLUE_SHARED_OUTPUT] =
        "Each place needs one work-item that alone writes it. Look at the index, "
        "and at the condition that decides who writes.",
};

static bool share_local_id(const SimSite sites[2], const Case *item)
{
    for (unsigned d = 0; d < item->dimensions; d++)
        if (item->local[d] == 0 ||
            sites[0].item[d] % item->local[d] != sites[1].item[d] % item->local[d])
            return false;
    return true;
}

// Two work-items have stored in one place, and may so have left another without a value.
static void say_shared_output(Text *text, const Answer *answer, const KernelVerdict *verdict)
{
    const SimFinding *race = verdict->finding;
    const Case *item = verdict->failing->item;
    say(text, "Two work-items take the same place, %s[%lld]: a data race on global memory.",
        race->name, (long long)race->index);
    const Spot spots[] = {spot_of(answer->source, race->sites[0].line),
                          spot_of(answer->source, race->sites[1].line)};
    say_race_parties(text, race, spots, item->dimensions);
    const Mismatch mismatch = compare_case(verdict->failing);
    if (mismatch.unwritten > 0 && mismatch.argument->role == ROLE_OUTPUT) {
        size_t first = mismatch.first;
        while (!is_unwritten(mismatch.argument, mismatch.actual, first))
            first++;
        say(text, "And nobody wrote %s[%zu]%s.", mismatch.argument->name, first,
            mismatch.unwritten > 1 ? ", nor some after it" : "");
        if (share_local_id(race->sites, item))
            say(text,
                "These two have the same local id: get_local_id starts again at 0 in each group.");
    }
}

void say_clue(Text *text, const Answer *answer, const KernelVerdict *verdict)
{
    if (verdict->clue == CLUE_SHARED_OUTPUT)
        say_shared_output(text, answer, verdict);
    if (verdict->clue == CLUE_WRAPPED_UNSIGNED)
        say_sim_finding(text, find_finding(failing_run(verdict), SIM_WRAPPED_UNSIGNED),
                        answer->source, verdict->failing->item->dimensions);
    say(text, "%s", CLUES[verdict->clue]);
}

static const char *cure_of_overrun(const SimFinding *finding, const Case *item)
{
    const SimSite *site = &finding->sites[0];
    bool is_spare = false;
    for (unsigned d = 0; item != NULL && d < item->dimensions; d++)
        is_spare |= site->item[d] >= item->offset[d] + item->items[d];
    if (site->is_copy)
        return "Work out by hand where the copy starts, and how many elements it takes.";
    if (finding->is_three_wide)
        return "A vector of three takes the room of four: a float3 has 16 bytes. For three floats "
               "side by side, use vload3.";
    if (is_spare && finding->space == SIM_GLOBAL)
        return "That is one of the spare work-items of a range that was rounded up, so it has no "
               "element of its own. Check its id before it touches memory.";
    return "Work out the index by hand for this work-item.";
}

static bool is_between(const SimFinding *race, SimAccess one, SimAccess other)
{
    const SimSite *sites = race->sites;
    return (sites[0].access == one && sites[1].access == other) ||
           (sites[0].access == other && sites[1].access == one);
}

static const char *cure_of_local_race(const SimFinding *race, bool has_atomics)
{
    const bool is_one_line = race->sites[0].line == race->sites[1].line;
    if (!is_one_line && has_atomics)
        return "Put barrier(CLK_LOCAL_MEM_FENCE) between the two, also from one round of a loop to "
               "the next; or, where many must update one place, use an atomic function.";
    if (!is_one_line)
        return "Put barrier(CLK_LOCAL_MEM_FENCE) between the two, also from one round of a loop to "
               "the next.";
    if (is_single_variable(race))
        return "The whole group shares one __local variable. If each work-item needs its own, "
               "leave out __local. To combine their values, give each a place in a __local array.";
    if (is_between(race, SIM_READ, SIM_WRITE))
        return "If the two are in different rounds of a loop, put barrier(CLK_LOCAL_MEM_FENCE) "
               "between the rounds. If they are in the same round, split the line: read into a "
               "variable, wait at a barrier that every work-item reaches, and then write.";
    return "Look at the index: between two barriers, each place needs one work-item that alone "
           "writes it.";
}

static const char *cure_of_race(const Answer *answer, const SimFinding *race)
{
    const bool is_local = race->space == SIM_LOCAL;
    const bool has_atomics = has_met(answer, DAY_OF_ATOMICS);
    if (race->sites[0].is_copy || race->sites[1].is_copy)
        return "Call wait_group_events before any work-item uses what the copy reads or writes. "
               "What they did there before the copy needs a barrier in front of it.";
    if (race->between == SIM_WRONG_FLAG_BETWEEN)
        return is_local ? "The barrier is there, but its flag does not cover local memory. That "
                          "takes CLK_LOCAL_MEM_FENCE."
                        : "The barrier is there, but its flag does not cover global memory. That "
                          "takes CLK_GLOBAL_MEM_FENCE.";
    if (race->between == SIM_FENCE_BETWEEN)
        return "A mem_fence makes no work-item wait for another. That takes a barrier in its "
               "place.";
    if (is_between(race, SIM_BLIND_SWAP, SIM_READ))
        return "A compare-and-swap does nothing if the value has changed since it was read. Look "
               "at what it returns, and try again in a loop.";
    if (race->kind == SIM_SAME_VALUE_RACE && is_single_variable(race))
        return "Each place needs one work-item that alone writes it. Put the store under "
               "if (get_local_id(0) == 0).";
    if (race->kind == SIM_SAME_VALUE_RACE)
        return "Each place needs one work-item that alone writes it.";
    if (is_local)
        return cure_of_local_race(race, has_atomics);
    return has_atomics
               ? "Let one work-item alone write each place or, where many must update it, "
                 "use an atomic function. A barrier orders only the items of one group."
               : "Work-items run in any order, so each place needs one work-item that alone "
                 "writes it.";
}

// Returns NULL if it knows none. There may be no case.
static const char *find_cure(const Answer *answer, const SimFinding *finding, const Case *item)
{
    if (finding->is_sub_group)
        return "Every work-item of a sub-group must make the same call. Look for a return before "
               "it, or an if or a loop around it.";
    switch (finding->kind) {
    case SIM_TOO_MUCH_MEMORY:
        return finding->space != SIM_PRIVATE
                   ? NULL
                   : "Is a private array too large? Each work-item gets its own copy of an array "
                     "that the kernel declares. Most kernels need only a few variables.";
    case SIM_OUT_OF_BOUNDS:
        return cure_of_overrun(finding, item);
    case SIM_RACE:
    case SIM_SAME_VALUE_RACE:
        return cure_of_race(answer, finding);
    case SIM_UNSET:
        if (finding->origin != SIM_FROM_VARIABLE)
            return NULL;
        return has_met(answer, DAY_OF_LOCAL_MEMORY)
                   ? "Variables and local memory start with whatever was there before. Give each a "
                     "value before it is read."
                   : "A variable starts with whatever was there before. Give it a value before it "
                     "is read.";
    default:
        return CURES[finding->kind];
    }
}

void say_finding_advice(Text *text, const Answer *answer, const KernelVerdict *verdict)
{
    const char *cure = find_cure(answer, verdict->finding, verdict->failing->item);
    if (cure != NULL)
        say(text, "%s", cure);
}

void say_cure(Text *text, const SimFinding *finding)
{
    const char *cure = find_cure(&(Answer){0}, finding, NULL);
    if (cure != NULL)
        say(text, "%s", cure);
}
