// Finds two commands that use the same bytes of a buffer with nothing to order them, and a kernel
// that uses bytes which the host has mapped.
#include "objects.h"

static bool conflict(Access one, Access other)
{
    return one.bytes.from < other.bytes.to && other.bytes.from < one.bytes.to &&
           (one.writes || other.writes) && !(one.has_gaps && other.has_gaps);
}

static void report_unordered(cl_event one, cl_event other)
{
    const Site later = (one->number > other->number ? one : other)->object.made;
    const Site earlier = (one->number > other->number ? other : one)->object.made;
    HostFinding finding = {HOST_ORDER, .site = later, .other = earlier,
                           .other_words = "The other one"};
    snprintf(finding.advice, FINDING_TEXT_SIZE,
             "%s Put the first one's event in the second one's wait list.",
             one->queue == other->queue ? "This queue is out of order."
                                        : "They are on different queues.");
    report_finding(finding,
                   "Nothing makes this %s wait for the %s that uses the same buffer. They may run "
                   "in either order, or at once.",
                   later.call, earlier.call);
}

static void check_mappings(cl_mem memory, Access access)
{
    for (const Mapping *map = memory->storage->mappings; map != NULL; map = map->next) {
        const size_t start = start_of_row(&map->side, 0, 0);
        const Access mapped = {.bytes = {start, start + span_of(&map->side, map->box)},
                               .writes = map->writes};
        if (map->map->status == CL_COMPLETE && conflict(access, mapped))
            report_finding((HostFinding){HOST_ORDER, .site = access.command->object.made,
                                         .other = map->map->object.made,
                                         .other_words = "It was mapped here"},
                           "This launch uses a buffer that is still mapped. Call "
                           "clEnqueueUnmapMemObject first: until then the buffer belongs to the "
                           "host.");
    }
}

void note_access(cl_mem memory, Access access)
{
    Storage *storage = memory->storage;
    if (access.bytes.to == 0)
        return;
    if (access.command->launch != NULL)
        check_mappings(memory, access);
    for (size_t i = 0; i < storage->access_count && i < KEPT_ACCESSES; i++) {
        const Access earlier = storage->accesses[i];
        if (earlier.command != access.command && conflict(earlier, access) &&
            !comes_after(access.command, earlier.command))
            report_unordered(access.command, earlier.command);
    }
    storage->accesses[storage->access_count++ % KEPT_ACCESSES] = access;
}

static bool uses(cl_event command, const Storage *storage)
{
    if (command->transfer != NULL)
        return command->transfer->from.memory != NULL &&
               command->transfer->from.memory->storage == storage;
    for (size_t i = 0; command->launch != NULL && i < command->launch->argument_count; i++)
        if (command->launch->arguments[i].memory != NULL &&
            command->launch->arguments[i].memory->storage == storage)
            return true;
    return false;
}

// The fault is then the order, which shows once the other has run, and not that values are unset.
void note_overtaking(cl_event command, cl_event other)
{
    cl_mem written = other->transfer != NULL ? other->transfer->to.memory : NULL;
    if (written != NULL && uses(command, written->storage))
        written->storage->counts_as_written = true;
    for (size_t i = 0; other->launch != NULL && i < other->launch->argument_count; i++)
        if (may_write(other->launch, i) &&
            uses(command, other->launch->arguments[i].memory->storage))
            other->launch->arguments[i].memory->storage->counts_as_written = true;
}
