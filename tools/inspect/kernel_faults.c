// Boils the entries of Oclgrind's log down to distinct faults. One mistake sets off an entry for
// every work-item, and more on other lines, and more in the kernels that get its results.
#include "clues.h"

static KernelLog *latest_launch(const Clues *clues, const char *name)
{
    KernelLog *latest = NULL;
    for (size_t i = 0; i < clues->kernel_count; i++) {
        KernelLog *kernel = &clues->kernels[i];
        if ((name == NULL || strcmp(kernel->name, name) == 0) &&
            (latest == NULL || kernel->last_launch > latest->last_launch))
            latest = kernel;
    }
    return latest;
}

const char *take_launch(Clues *clues, const char *name, int64_t program)
{
    size_t i = 0;
    while (i < clues->kernel_count &&
           (clues->kernels[i].program != program || strcmp(clues->kernels[i].name, name) != 0))
        i++;
    if (i == clues->kernel_count)
        *(KernelLog *)APPEND(clues->kernels, clues->kernel_count) =
            (KernelLog){.name = keep_text(clues, name), .program = program};
    KernelLog *kernel = &clues->kernels[i];
    kernel->last_launch = ++clues->launches;
    kernel->buffer_count = 0;
    return kernel->name;
}

static bool is_poisoned(const Clues *clues, int64_t buffer)
{
    for (size_t i = 0; i < clues->poisoned_count; i++)
        if (clues->poisoned[i] == buffer)
            return true;
    return false;
}

void take_buffer(Clues *clues, int64_t buffer, bool is_writable)
{
    KernelLog *kernel = latest_launch(clues, NULL);
    if (kernel == NULL)
        return;
    kernel->gets_poison |= is_poisoned(clues, buffer);
    if (is_writable)
        *(int64_t *)APPEND(kernel->buffers, kernel->buffer_count) = buffer;
}

static bool is_same_line(const Site *one, const Site *other)
{
    return one->line == other->line && strcmp(one->file, other->file) == 0;
}

static bool is_same_fault(const Finding *one, const Finding *other)
{
    if (one->fault != other->fault)
        return false;
    if (one->fault == FAULT_DIVERGENCE || one->fault == FAULT_UNINITIALISED)
        return true; // it goes on to show at every later barrier, or wherever the value goes
    if (one->fault != FAULT_RACE)
        return is_same_line(&one->sites[0], &other->sites[0]);
    bool share_a_line = false; // as those do that come from one missing barrier
    for (size_t i = 0; i < 4; i++)
        share_a_line |= is_same_line(&one->sites[i / 2], &other->sites[i % 2]);
    return share_a_line && one->memory == other->memory;
}

// Groups run on several threads. The lowest work-item gives the same example every time.
static bool is_better_example(const Finding *one, const Finding *other)
{
    for (size_t i = 0; i < 2; i++)
        if (!is_same_line(&one->sites[i], &other->sites[i]))
            return false;
    for (size_t d = COUNT(one->sites[0].item); d-- > 0;)
        if (one->sites[0].item[d] != other->sites[0].item[d])
            return one->sites[0].item[d] < other->sites[0].item[d];
    return false;
}

static void add_finding(KernelLog *kernel, const Finding *finding)
{
    for (size_t i = 0; i < kernel->finding_count; i++)
        if (is_same_fault(finding, &kernel->findings[i])) {
            if (is_better_example(finding, &kernel->findings[i]))
                kernel->findings[i] = *finding;
            return;
        }
    if (finding->fault != FAULT_UNINITIALISED || !kernel->gets_poison)
        *(Finding *)APPEND(kernel->findings, kernel->finding_count) = *finding;
}

void take_entry(Clues *clues, const char *entry)
{
    Finding finding = read_finding(entry);
    const bool is_fatal = clues->is_next_fatal;
    clues->is_next_fatal = announces_fatal_error(entry);
    clues->is_misled |= announces_misleading(entry);
    clues->inspection->uninitialised_gave_out |=
        uninitialised_check_gave_out(entry) ||
        (clues->is_misled && finding.fault == FAULT_UNINITIALISED);
    if (is_fatal && clues->inspection->gave_up == NULL)
        clues->inspection->gave_up = keep_text(clues, finding.heading);
    if (is_fatal || clues->is_next_fatal)
        return;
    if (latest_launch(clues, finding.kernel) == NULL) // a loader without layers
        take_launch(clues, finding.kernel, 0);
    KernelLog *kernel = latest_launch(clues, finding.kernel);
    if (!is_real_fault(&finding, &kernel->blind_swaps))
        return;
    add_finding(kernel, &finding);

    // A read from outside an array gives an uninitialised value.
    kernel->gets_poison |= finding.fault == FAULT_OUT_OF_BOUNDS &&
                           (finding.sites[0].use == USE_READ || finding.memory != MEMORY_GLOBAL);
    for (size_t i = 0; finding.fault == FAULT_UNINITIALISED && i < kernel->buffer_count; i++)
        if (!is_poisoned(clues, kernel->buffers[i]))
            *(int64_t *)APPEND(clues->poisoned, clues->poisoned_count) = kernel->buffers[i];
}

// These causes may be logged after their effects.
static bool follows_from(const Finding *effect, const Finding *cause)
{
    if (effect->fault == FAULT_UNINITIALISED)
        return cause->fault == FAULT_RACE || cause->fault == FAULT_DIVERGENCE;
    if (effect->fault == FAULT_RACE && effect->sites[0].writes_image) // into the next row
        return cause->fault == FAULT_OUT_OF_BOUNDS && cause->sites[0].writes_image;
    return effect->fault == FAULT_RACE && effect->memory == MEMORY_LOCAL &&
           cause->fault == FAULT_DIVERGENCE;
}

// The same line may be built into several programs, or called by several kernels.
static bool is_listed(const Inspection *inspection, const KernelFinding *finding)
{
    for (size_t i = 0; i < inspection->kernel_count; i++) {
        const KernelFinding *listed = &inspection->kernel[i];
        if (listed->finding.fault == finding->finding.fault && finding->spots[0].line != 0 &&
            is_same_spot(listed->spots[0], finding->spots[0]) &&
            strcmp(listed->spots[0].text, finding->spots[0].text) == 0)
            return true;
    }
    return false;
}

// Without the layer, only the counts know a kernel's source.
static ProgramText program_of(const Clues *clues, const KernelLog *kernel)
{
    const ProgramText *noted = find_program(clues, kernel->program);
    const Counts *counts = &clues->inspection->counts;
    for (size_t i = 0; clues->site_count == 0 && i < counts->kernel_count; i++)
        if (strcmp(counts->kernels[i].name, kernel->name) == 0)
            return (ProgramText){.folder = clues->folder, .source = counts->sources[i].source};
    return noted != NULL ? *noted : (ProgramText){.folder = clues->folder, .source = ""};
}

static void list_finding(Clues *clues, const KernelLog *kernel, const Finding *finding)
{
    for (size_t i = 0; i < kernel->finding_count; i++)
        if (follows_from(finding, &kernel->findings[i]))
            return;
    const ProgramText program = program_of(clues, kernel);
    KernelFinding located = {.finding = *finding};
    for (size_t i = 0; i < 2; i++) {
        const Site *place = &finding->sites[i];
        located.spots[i] =
            locate_kernel_line(clues, &program, place->file, place->line, place->column);
    }
    Inspection *inspection = clues->inspection;
    if (!is_listed(inspection, &located))
        *(KernelFinding *)APPEND(inspection->kernel, inspection->kernel_count) = located;
}

void list_kernel_findings(Clues *clues)
{
    for (size_t k = 0; k < clues->kernel_count; k++)
        for (size_t i = 0; i < clues->kernels[k].finding_count; i++)
            list_finding(clues, &clues->kernels[k], &clues->kernels[k].findings[i]);
}
