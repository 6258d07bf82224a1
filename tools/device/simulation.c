// Gives a launch to the simulator, and passes on what that has seen.
#include "objects.h"

typedef struct { // what a SimArgument points to
    SimBuffer buffer;
    uint32_t sampler;
} Backing;

static SimPermission permission_of(cl_mem memory)
{
    if (memory->flags & CL_MEM_READ_ONLY)
        return SIM_READ_ONLY;
    return memory->flags & CL_MEM_WRITE_ONLY ? SIM_WRITE_ONLY : SIM_READ_WRITE;
}

static SimArgument make_argument(const Launch *launch, size_t index, Backing *backings,
                                 bool is_watched)
{
    const KernelArgument *argument = &launch->arguments[index];
    cl_mem memory = argument->memory;
    if (argument->sampler != NULL) {
        backings[index].sampler = sampler_bits(argument->sampler);
        return (SimArgument){.value = &backings[index].sampler, .size = sizeof(uint32_t)};
    }
    if (memory == NULL)
        return (SimArgument){.value = argument->value, .size = argument->size};

    size_t first = 0; // arguments in one buffer must share its SimBuffer
    while (launch->arguments[first].memory == NULL ||
           launch->arguments[first].memory->storage != memory->storage)
        first++;
    const Storage *storage = memory->storage;
    SimBuffer *buffer = &backings[first].buffer;
    *buffer = (SimBuffer){.data = storage->buffer.data, .size = storage->buffer.size};
    if (is_watched) {
        *buffer = storage->buffer;
        buffer->given = storage->counts_as_written ? NULL : storage->host_wrote;
    }
    return (SimArgument){NULL,           memory->size,          buffer,
                         memory->offset, permission_of(memory), memory->image};
}

SimResult simulate(const Launch *launch, SimLaunch settings, const SimSampling *sampling,
                   bool is_watched)
{
    Backing *backings = allocate(launch->argument_count, sizeof *backings);
    SimArgument *arguments = allocate(launch->argument_count, sizeof *arguments);
    for (size_t i = 0; i < launch->argument_count; i++)
        arguments[i] = make_argument(launch, i, backings, is_watched);
    const Range *range = &launch->facts.range;
    settings.dimensions = range->dimensions;
    memcpy(settings.global, range->global, sizeof settings.global);
    memcpy(settings.local, range->local, sizeof settings.local);
    memcpy(settings.offset, range->offset, sizeof settings.offset);
    settings.arguments = arguments;
    settings.argument_count = launch->argument_count;
    settings.warp = device_settings.warp;
    settings.has_slack = true;
    settings.flushes_denormals = has_option(launch->kernel->program, "-cl-denorms-are-zero");
    settings.has_fast_math = has_option(launch->kernel->program, "-cl-fast-relaxed-math");
    settings.ignores_races = !is_watched;
    settings.wants_estimate = is_watched;
    const SimKernel *kernel = launch->kernel->code->loaded;
    const SimResult result =
        sampling != NULL ? sim_run_sample(kernel, settings, *sampling) : sim_run(kernel, &settings);
    free(arguments);
    free(backings);
    return result;
}

// ---- findings ----

static KernelFinding describe_finding(const Launch *launch, const SimResult *result,
                                      const SimFinding *finding)
{
    KernelFinding described = {*finding, launch->facts, result->dimensions_asked, false, {0}};
    const SimParameter *parameters = launch->kernel->code->signature->parameters;
    for (size_t i = 0; i < launch->argument_count; i++) {
        cl_mem memory = launch->arguments[i].memory;
        if (parameters[i].space != finding->space || strcmp(parameters[i].name, finding->name) != 0)
            continue;
        described.is_argument = true;
        if (memory != NULL) {
            described.buffer = memory->object.made;
            memory->storage->has_unset_read |= finding->kind == SIM_UNSET;
        }
    }
    return described;
}

static void note_unasked_dimension(const Launch *launch, const SimResult *result)
{
    const Range *range = &launch->facts.range;
    const unsigned d = find_unasked_dimension(range, result->dimensions_asked);
    if (d < range->dimensions && result->progress.groups > 0)
        report_finding((HostFinding){HOST_NOTE, .site = launch->facts.site},
                       "The range has %zu work-items along dimension %u, but %s never asks for an "
                       "id in that dimension. So they all do the same work.",
                       range->global[d], d, launch->facts.kernel);
}

// Returns whether a buffer that could not be made explains a kernel's bad pointer.
static bool report_missing_buffer(const Launch *launch)
{
    for (size_t i = 0; i < launch->argument_count; i++) {
        const KernelArgument *argument = &launch->arguments[i];
        if (argument->not_made != NULL) {
            report_reliance(argument->not_made, argument->site);
            return true;
        }
    }
    return false;
}

// What a faulty kernel has left unwritten is not reported again, as unset.
void report_kernel_findings(const Launch *launch, const SimResult *result)
{
    bool has_fault = false;
    for (size_t i = 0; i < result->finding_count && result->findings[i].kind < SIM_FIRST_NOTE;
         i++) {
        const KernelFinding found = describe_finding(launch, result, &result->findings[i]);
        if (found.finding.kind >= SIM_ENDLESS_SWAP) { // it is only the watching that has stopped
            NOTIFY(on_unfinished_loop, &found);
            continue;
        }
        has_fault = true;
        if (found.finding.kind != SIM_BAD_POINTER || !report_missing_buffer(launch))
            NOTIFY(on_kernel_finding, &found);
    }
    for (size_t i = 0; i < launch->argument_count && has_fault; i++)
        if (may_write(launch, i))
            launch->arguments[i].memory->storage->counts_as_written = true;
    note_unasked_dimension(launch, result);
}

// ---- buffers ----

// Whether the kernel may keep only its own notes in this argument: it also reads it, and it has
// results in memory that is not the host's.
static bool is_scratch(const Launch *launch, const SimArgumentUse *uses, size_t index)
{
    bool has_other_output = false;
    for (size_t i = 0; i < launch->argument_count; i++)
        has_other_output |= uses[i].written.to > 0 && launch->arguments[i].memory->host_ptr == NULL;
    return uses[index].read.to > 0 && has_other_output;
}

void note_uses(cl_event command, const SimArgumentUse *uses, bool is_exact)
{
    const Launch *launch = command->launch;
    for (size_t i = 0; i < launch->argument_count; i++) {
        cl_mem memory = launch->arguments[i].memory;
        if (memory == NULL)
            continue;
        Storage *storage = memory->storage;
        const SimArgumentUse use = uses != NULL ? uses[i] : (SimArgumentUse){{0, 0}, {0, 0}};
        note_access(memory, (Access){command, use.read, false, false});
        note_access(memory, (Access){command, use.written, true, false});

        const bool has_written = use.written.to > 0 || (!is_exact && may_write(launch, i));
        storage->may_have_read_more |= !is_exact && permission_of(memory) != SIM_WRITE_ONLY;
        storage->may_have_written_more |= has_written && !is_exact;
        storage->counts_as_written |= has_written && !is_exact;
        storage->has_changed |= has_written;
        if (memory->host_ptr != NULL && use.read.to > 0)
            check_host_data(memory, launch->facts.site);
        if (memory->host_ptr != NULL && use.written.to > 0 && !is_scratch(launch, uses, i))
            storage->unread_launch = command;
        else if (use.read.to > 0 || !is_exact)
            storage->unread_launch = NULL;
        if (has_written)
            NOTIFY(on_kernel_output, launch->facts.site,
                   (char *)storage->buffer.data + memory->offset, memory->size);
    }
}
