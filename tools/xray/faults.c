// The faults and the notes, for people and for programs.
#include <inttypes.h>

#include "counts_json.h"

static void print_entry(const char *colour, const Text *heading, const Entry *entry)
{
    const bool is_coloured = use_colour(stdout);
    printf("\n%s%s%s%s", is_coloured ? colour : "", heading->chars, is_coloured ? "\033[0m" : "",
           entry->text);
}

// The faults come last, where the eye is when the program ends.
void print_entries(const Entries *entries)
{
    const Entry *end = entries->items + entries->count;
    size_t notes = 0, faults = 0;
    bool lacks_a_line = false;
    for (const Entry *entry = entries->items; entry < end; entry++) {
        Text heading = {0};
        lacks_a_line |= entry->kernel == NULL && entry->spots[0].line == 0;
        if (entry->fault != FAULT_NONE)
            continue;
        say_line(&heading, "Note %zu of %zu", ++notes, entries->count - entries->fault_count);
        print_entry("\033[1;33m", &heading, entry);
    }
    for (const Entry *entry = entries->items; entry < end; entry++) {
        Text heading = {0};
        if (entry->fault == FAULT_NONE)
            continue;
        const char *where = entry->fault == FAULT_BUILD ? "in a build" : "on the host";
        say_line(&heading, "Fault %zu of %zu, %s%s", ++faults, entries->fault_count,
                 entry->kernel != NULL ? "in kernel " : where,
                 entry->kernel != NULL ? entry->kernel : "");
        print_entry("\033[1;31m", &heading, entry);
    }
    if (lacks_a_line)
        puts("\nThe host's lines are named only in compiled code that has debug information (-g).");
}

static json_t *source_json(Spot spot)
{
    if (spot.line == 0)
        return null_json();
    char *line = format_text("%.*s", line_length(spot.text), spot.text);
    json_t *json = text_json(trim(line));
    free(line);
    return json;
}

static void put_race(json_t *json, const KernelFinding *race)
{
    const SimFinding *finding = &race->finding;
    const unsigned dimensions = race->launch.range.dimensions;
    put(json, "items",
        json_pack("[ss]", name_access(&finding->sites[0], dimensions).text,
                  name_access(&finding->sites[1], dimensions).text));
    put(json, "cell",
        json_sprintf("%s memory, byte %" PRId64, finding->space == SIM_LOCAL ? "local" : "global",
                     finding->index * (int64_t)finding->element_size));
}

static json_t *entry_json(const Entry *entry)
{
    const Spot spot = entry->spots[0], other = entry->spots[1];
    json_t *json = object_json();
    put(json, "kind", json_string(entry->fault != FAULT_NONE ? fault_name(entry->fault) : "note"));
    put(json, "file", spot.line != 0 ? text_json(spot.file) : null_json());
    put(json, "line", json_integer(spot.line));
    put(json, "text", json_stringn(entry->text, strlen(entry->text) - 1)); // without the last '\n'
    put(json, "source", source_json(spot));
    if (other.line != 0) {
        put(json, "other_file", text_json(other.file));
        put(json, "other_line", json_integer(other.line));
    }
    if (entry->kernel != NULL)
        put(json, "kernel", text_json(entry->kernel));
    else if (entry->call != NULL)
        put(json, "call", text_json(entry->call));
    if (entry->race != NULL)
        put_race(json, entry->race);
    return json;
}

json_t *entries_json(const Entries *entries, bool are_notes)
{
    json_t *list = array_json();
    for (const Entry *entry = entries->items; entry < entries->items + entries->count; entry++)
        if ((entry->fault == FAULT_NONE) == are_notes)
            push(list, entry_json(entry));
    return list;
}
