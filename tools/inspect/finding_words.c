// Puts Oclgrind's findings into words, the same for xray and for the host exercises.
#include "findings.h"

#include <inttypes.h>

enum { ITEM_SIZE = 96 };

static const char *const MEMORIES[] = {"global", "local", "private"};

static const char *name_item(char name[ITEM_SIZE], const Site *site, unsigned dimensions)
{
    const long *id = site->item;
    if (id[2] != 0 || dimensions == 3)
        snprintf(name, ITEM_SIZE, "work-item (%ld, %ld, %ld)", id[0], id[1], id[2]);
    else if (id[1] != 0 || dimensions == 2)
        snprintf(name, ITEM_SIZE, "work-item (%ld, %ld)", id[0], id[1]);
    else
        snprintf(name, ITEM_SIZE, "work-item %ld", id[0]);
    return site->has_item ? name : site->is_copy ? "an asynchronous copy" : "a work-item";
}

static void describe_overrun(Text *text, const Finding *finding, const char *who)
{
    char place[64] = "before its start";
    const bool is_element = finding->size == 4 || finding->size == 1;
    if (finding->offset >= 0)
        snprintf(place, sizeof place, "at %s %" PRId64, is_element ? "index" : "byte",
                 finding->offset / (is_element ? finding->size : 1));
    if (finding->length > 0)
        say(text, "An index is out of bounds: %s uses index %ld of an array of %ld.", who,
            finding->index, finding->length);
    else if (finding->sites[0].writes_image)
        say(text, "A write is out of bounds: %s goes outside an image.", who);
    else
        say(text, "A %s is out of bounds: %s goes outside an array in %s memory, %s.",
            finding->sites[0].use == USE_READ ? "read" : "write", who, MEMORIES[finding->memory],
            place);
}

const char *name_deed(char deed[DEED_SIZE], const Site *site, unsigned dimensions)
{
    char name[ITEM_SIZE];
    snprintf(deed, DEED_SIZE, "%s %s", name_item(name, site, dimensions),
             site->use == USE_READ    ? "reads"
             : site->use == USE_WRITE ? "writes"
                                      : "updates");
    return deed;
}

const char *memory_name(Memory memory)
{
    return MEMORIES[memory];
}

void describe_finding_at(Text *text, const Finding *finding, const Spot spots[2],
                         unsigned dimensions)
{
    char name[ITEM_SIZE], deed[DEED_SIZE];
    const char *who = name_item(name, &finding->sites[0], dimensions);
    if (finding->fault == FAULT_RACE)
        say(text,
            "A data race on %s memory: %s use the same place, and nothing decides which goes "
            "first.",
            MEMORIES[finding->memory],
            finding->sites[1].is_copy ? "a copy and other work" : "two work-items");
    else if (finding->fault == FAULT_OUT_OF_BOUNDS)
        describe_overrun(text, finding, who);
    else if (finding->fault == FAULT_UNINITIALISED)
        say(text, "An uninitialised value reaches this line in %s:", who);
    else if (finding->fault == FAULT_DIVERGENCE && finding->group_size > 0)
        say(text, "A divergent barrier: only %ld of the %ld work-items of a group reach it.",
            finding->arrived, finding->group_size);
    else if (finding->fault == FAULT_DIVERGENCE)
        say(text, "A divergent barrier: the work-items of a group wait at different places.");
    else
        say(text, "Oclgrind reports: %s", finding->heading);

    for (size_t i = 0; i < 2; i++) {
        if (finding->fault == FAULT_RACE)
            say(text, finding->sites[i].is_copy ? "And %s it." : "Here %s it:",
                name_deed(deed, &finding->sites[i], dimensions));
        quote_spot(text, spots[i]);
    }
}

void describe_finding(Text *text, const Finding *finding, Source kernel, unsigned dimensions)
{
    const Spot spots[] = {spot_of(kernel, finding->sites[0].line),
                          spot_of(kernel, finding->sites[1].line)};
    describe_finding_at(text, finding, spots, dimensions);
}

const char *kernel_advice(const Finding *finding)
{
    if (finding->sites[1].is_copy)
        return "Call wait_group_events before any work-item uses what the copy reads or writes. "
               "What they did there before the copy needs a barrier in front of it.";
    if (finding->sites[0].writes_image && finding->fault != FAULT_UNINITIALISED)
        return "Check the coordinates against the image's width and height, and give each pixel "
               "one work-item that writes it.";
    switch (finding->fault) {
    case FAULT_OUT_OF_BOUNDS:
        if (finding->length > 0 || finding->memory == MEMORY_PRIVATE)
            return "Check the index against the array's length.";
        if (finding->memory == MEMORY_LOCAL)
            return "Check the index against the array's length. A __local argument has the size "
                   "that clSetKernelArg gave it, in bytes: is that enough for the whole group?";
        return "Check the index, and remember the spare work-items of a range that was rounded up.";
    case FAULT_DIVERGENCE:
        return "Every work-item of a group must reach the same barrier, the same number of times. "
               "Look for a return before it, or an if or a loop around it.";
    case FAULT_RACE:
        return finding->memory == MEMORY_LOCAL
                   ? "Put barrier(CLK_LOCAL_MEM_FENCE) between the two, also from one round of a "
                     "loop to the next; or, where many must update one place, use an atomic "
                     "function."
                   : "Let one work-item alone write each place or, where many must update it, use "
                     "an atomic function. A barrier orders only the items of one group.";
    case FAULT_UNINITIALISED:
        return "Variables and local memory start with whatever was there before. Give each a value "
               "before it is read.";
    default:
        return "";
    }
}
