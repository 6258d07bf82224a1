// The whole feedback on a kernel.
#include "feedback.h"

enum { PRINTED_LINES = 4, PICTURE_LINES = 2 }; // the judge takes those to say where pictures are

void say_heading(Text *text, const char *name, Fault fault, int stars)
{
    if (fault != FAULT_NONE)
        say(text, "%s: failed: %s", name, fault_phrase(fault));
    else if (stars > 0)
        say(text, "%s: passed, with %d of 3 stars", name, stars);
    else
        say(text, "%s: passed", name);
}

void say_not_checked_heading(Text *text, const char *name)
{
    say(text, "%s: not checked. The fault is not in the answer.", name);
}

void say_printed(Text *text, const char *output)
{
    size_t shown = 0;
    for (const char *line = output; line != NULL && shown < PRINTED_LINES;
         line = after(line, "\n")) {
        char copy[SCREEN_COLUMNS - 4];
        snprintf(copy, sizeof copy, "%.*s", line_length(line), line);
        if (copy[0] == '\0' || strstr(copy, " generated.") != NULL) // a driver's compiler says so
            continue;
        if (shown++ == 0)
            say(text, "What it printed:");
        say_line(text, "  | %s", copy);
    }
}

// ---- a kernel that never ran; a driver's error is named too, as the learner will meet that ----

void say_kernel_build_log(Text *text, const char *log, Source source)
{
    say(text, "OpenCL calls this CL_BUILD_PROGRAM_FAILURE (-11). From the build log:");
    if (!say_build_log(text, log, source, say_kernel_cure))
        say(text, "Try: mend the first error first; the others often follow from it.");
}

static void say_wanted_signature(Text *text, const Answer *answer)
{
    say(text, "The exercise asks for: __kernel void %s", answer->signature);
}

static void say_kernel_name(Text *text, const Answer *answer, const char *kernels)
{
    char slip[WORD_SIZE];
    say(text, "There is no __kernel function called %s.", answer->name);
    if (find_closest(answer->name, kernels, slip))
        say(text, "Yours is called %s. Did you mean %s?", slip, answer->name);
    say_wanted_signature(text, answer);
    say(text, "OpenCL calls this CL_INVALID_KERNEL_NAME (-46).");
}

void say_refusal(Text *text, Source source, const SimRefusal *refusal)
{
    const char *name = refusal->name;
    switch (refusal->kind) {
    case SIM_NO_SUCH_KERNEL:
        say(text, "There is no kernel of that name. There is: %s", name);
        break;
    case SIM_UNDEFINED:
        say(text, "%s is declared, but never defined. A kernel has no library to link with.", name);
        break;
    case SIM_RECURSION:
        say(text, "%s calls itself, but OpenCL C has no recursion. Write a loop.", name);
        break;
    case SIM_BAD_RANGE:
        say(text, "The launch fails with CL_INVALID_WORK_GROUP_SIZE (-54): it needs %s.", name);
        break;
    case SIM_BAD_ARGUMENT:
        say(text, "The parameter %s does not fit what it is given.", name);
        break;
    case SIM_UNSUPPORTED:
        say(text, "The simulator cannot run this: %s.", name);
        break;
    case SIM_TOO_LARGE:
        say(text, "The simulator has no room for this kernel's %s.", name);
        break;
    case SIM_CANCELLED:
        say(text, "The check was stopped before it had finished.");
        break;
    default:
        say(text,
            "The simulator cannot read what clang has made: it looked for %s on line %u. It "
            "knows clang 14 to 22.",
            name, refusal->line);
        return;
    }
    quote_line(text, source, refusal->line);
}

static void say_misfit(Text *text, const Answer *answer, const Misfit *misfit)
{
    const char *name = misfit->item->arguments[misfit->index].name;
    if (misfit->kind == MISFIT_COUNT)
        say(text, "The kernel takes %zu arguments, but it is given %zu.", misfit->count,
            misfit->item->argument_count);
    else if (misfit->kind == MISFIT_KIND)
        say(text, "Argument %zu, %s, must be %s.", misfit->index, name, misfit->wanted);
    else
        say(text,
            "Argument %zu, %s, is declared as %s *, and should be %s *. So the kernel takes its "
            "bytes for other numbers than they are.",
            misfit->index, name, misfit->given, misfit->wanted);
    say_wanted_signature(text, answer);
}

// ---- one that ran ----

void say_kernel_heading(Text *text, const Answer *answer, const KernelVerdict *verdict)
{
    if (verdict->outcome == OUTCOME_MACHINE_FAULT)
        say_not_checked_heading(text, answer->name);
    else if (verdict->clue == CLUE_SHARED_OUTPUT)
        say(text, "%s: failed: wrong values, and a data race", answer->name);
    else
        say_heading(text, answer->name, verdict->fault, verdict->score.stars);
}

static void say_failing_case(Text *text, const Answer *answer, const KernelVerdict *verdict)
{
    const CaseResult *failing = verdict->failing;
    const bool leads_with_values = verdict->finding == NULL || verdict->clue == CLUE_SHARED_OUTPUT;
    if (leads_with_values) {
        say_wrong_values(text, failing);
    } else {
        say(text, "Smallest failing case: %s", failing->item->label);
        say_sim_finding(text, verdict->finding, answer->source, failing->item->dimensions);
    }

    Patterns patterns = {0};
    if (leads_with_values)
        patterns = find_patterns((Results){verdict->results, verdict->count},
                                 compare_case(failing).argument);
    if (patterns.mistake != NULL && verdict->clue == CLUE_SHARED_OUTPUT)
        say(text, "%s", patterns.mistake);
    if (verdict->clue != CLUE_NONE)
        say_clue(text, answer, verdict);
    else if (verdict->finding != NULL)
        say_finding_advice(text, answer, verdict);
    else
        say_patterns(text, patterns);
    say_printed(text, failing_run(verdict)->printed);
}

static void say_remarks(Text *text, const Answer *answer, const KernelVerdict *verdict)
{
    const SimFinding *doubles = NULL;
    for (size_t i = 0; i < verdict->count && doubles == NULL; i++)
        doubles = find_finding(&verdict->runs[i], SIM_DOUBLE_ARITHMETIC);
    if (doubles == NULL)
        return;
    say_sim_finding(text, doubles, answer->source, 1);
    say(text, "Many GPUs are far slower at that, and some have no double. A number such as 0.5 is "
              "a double: write 0.5f.");
}

static void say_timing(Text *text, const RealSizeTiming *timing, bool has_missed)
{
    Phrase bound = {""};
    if (!timing->is_lower_bound)
        add_to_row(bound.text, ", bound by %s", name_bound(&timing->estimate).text);
    say(text, "Estimate for %s on %s: %s %s ms for yours%s; about %s ms for the solution.",
        timing->item->label, CARD.name, timing->is_lower_bound ? "at least" : "about",
        name_time(timing->estimate.seconds).text, bound.text,
        name_time(timing->item->solution_seconds).text);
    if (has_missed && timing->estimate.seconds < 1.1 * timing->item->solution_seconds)
        say(text, "The counts decide, since an estimate is too rough to show every loss.");
}

static bool has_left_out(const KernelVerdict *verdict)
{
    for (size_t i = 0; i < verdict->count; i++)
        if (verdict->results[i].is_left_out)
            return true;
    return false;
}

static bool has_picture(const KernelVerdict *verdict)
{
    for (size_t i = 0; i < verdict->count; i++)
        if (verdict->results[i].item->is_picture)
            return true;
    return false;
}

static void say_right_values(Text *text, const Answer *answer, const KernelVerdict *verdict,
                             bool has_room_for_table)
{
    const bool has_passed = verdict->outcome == OUTCOME_PASSED;
    if (has_passed)
        say(text, "Right in %zu cases on the simulator, which found no fault.", verdict->count);
    const Measure *miss = say_score(text, &verdict->score, has_passed && has_room_for_table);
    if (miss != NULL)
        say_where_missed(text, answer, &verdict->runs[miss->case_index].counts, miss->budget.kind);
    if (has_left_out(verdict))
        say(text, "It is too slow for the largest cases, so those were left out.");
    if (verdict->timing.item != NULL)
        say_timing(text, &verdict->timing, miss != NULL);
    if (has_passed)
        say_remarks(text, answer, verdict);
}

void say_kernel_verdict(Text *text, const Answer *answer, const KernelVerdict *verdict)
{
    if (verdict->refusal.kind == SIM_NO_SUCH_KERNEL) {
        say_kernel_name(text, answer, verdict->refusal.name);
    } else if (verdict->refusal.kind != SIM_ACCEPTED) {
        say_refusal(text, answer->source, &verdict->refusal);
        if (verdict->refusal.kind == SIM_BAD_RANGE)
            say(text, "The coach chooses the groups, so remove the kernel's reqd_work_group_size, "
                      "if it has one.");
    } else if (verdict->misfit.kind != FITS) {
        say_misfit(text, answer, &verdict->misfit);
    } else if (verdict->failing != NULL) {
        say_failing_case(text, answer, verdict);
    } else {
        // The table of counts gives way if it would push the estimate off the screen.
        const size_t room = FEEDBACK_LINES - (has_picture(verdict) ? PICTURE_LINES : 0);
        Text whole = *text;
        say_right_values(&whole, answer, verdict, true);
        if (verdict->timing.item == NULL || line_count(&whole) <= room)
            *text = whole;
        else
            say_right_values(text, answer, verdict, false);
    }
}
