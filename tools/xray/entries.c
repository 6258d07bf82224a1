// Lists the faults and the notes in words: the kernels' first, and last what shows only at the end.
#include "xray.h"

// The same line may be built into several programs, or be reached by several processes.
static void add_entry(Entries *entries, Entry entry, const Text *text)
{
    for (const Entry *known = entries->items; known < entries->items + entries->count; known++) {
        const Spot one = known->spots[0], other = entry.spots[0];
        const bool is_same_line = one.line != 0 && one.line == other.line &&
                                  strcmp(one.file, other.file) == 0 &&
                                  strcmp(one.text, other.text) == 0;
        if (strcmp(known->text, text->chars) == 0 ||
            (is_same_line && entry.kernel != NULL && known->fault == entry.fault))
            return;
    }
    entry.text = format_text("%s", text->chars);
    *NEW_ELEMENT(entries->items, entries->count) = entry;
    entries->fault_count += entry.fault != FAULT_NONE;
}

// ---- kernels ----

static void add_kernel_fault(Entries *entries, Trace *trace, const Kernel *kernel,
                             const KernelFinding *found)
{
    const SimFinding *finding = &found->finding;
    for (size_t i = 0; i < kernel->finding_count; i++)
        if (follows_from_another(finding, &kernel->findings[i].finding))
            return;
    Entry entry = {fault_of_finding(finding->kind), .kernel = kernel->counts.name};
    for (size_t i = 0; i < 2; i++)
        entry.spots[i] =
            locate_kernel_line(kernel->program, finding->sites[i].file, finding->sites[i].line);
    entry.race = entry.fault == FAULT_RACE ? found : NULL;
    Text text = {0};
    say_finding_at(&text, finding, entry.spots, found->launch.range.dimensions);
    advise_on_kernel(&text, trace, found);
    add_entry(entries, entry, &text);
}

// ---- the compiler ----

// Returns whether this line of the log is an error or a warning of that severity, with a place.
static bool say_diagnostic(Text *text, Program *program, char *line, const char *severity,
                           Spot *spot)
{
    long number;
    size_t file_length;
    const char *message = after(read_diagnostic(line, &number, &file_length), severity);
    if (message == NULL)
        return false;
    line[file_length] = '\0';
    *spot = locate_kernel_line(program, line, number);
    quote_spot(text, *spot);
    const char *option = strstr(message, " [-W");
    say(text, "    %.*s", option != NULL ? (int)(option - message) : line_length(message), message);
    say_non_ascii(text, (Source){"", spot->line != 0 ? spot->text : ""}, 1);
    say_kernel_cure(text, message);
    return true;
}

// Returns the place of the first.
static Spot say_diagnostics(Text *text, const BuildSeen *seen)
{
    const bool has_failed = seen->build.has_failed;
    char *log = format_text("%s", seen->build.log), *rest = log;
    Spot first = {0}, spot;
    size_t count = 0;
    say(text, has_failed ? "The kernel does not compile:" : "The compiler warns:");
    for (char *line; count < SHOWN_ERRORS && (line = take_line(&rest)) != NULL;) {
        Text one = {0};
        if (!say_diagnostic(&one, seen->program, line,
                            has_failed ? "error: " : "warning: ", &spot) ||
            ends_with(text->chars, one.chars)) // as for each argument of one call
            continue;
        for (const char *row = one.chars; *row != '\0'; row = after(row, "\n"))
            say_line(text, "%.*s", line_length(row), row);
        first = count++ == 0 ? spot : first;
    }
    if (count == 0)
        say(text, "    %.400s", seen->build.log);
    free(log);
    return first;
}

static bool is_ignored_build(const HostFinding *finding, const BuildSeen *seen)
{
    return finding->site.place == seen->build.site.place && seen->build.has_failed;
}

// A build that has failed is a fault if the program does too. One that it has ignored has its
// entry.
static void add_build(Entries *entries, Trace *trace, const BuildSeen *seen)
{
    for (size_t i = 0; i < trace->finding_count; i++)
        if (is_ignored_build(&trace->findings[i].finding, seen))
            return;
    if (seen->build.log[0] == '\0')
        return;
    const bool is_fault =
        seen->build.has_failed && !succeeded(&trace->process) && trace->lacked == NULL;
    Text text = {0};
    const HostCall call = locate_call(trace, seen->build.site);
    Spot spot = say_diagnostics(&text, seen);
    if (spot.line == 0) { // the log names no line of the kernel
        spot = call.spot;
        quote_call(&text, call);
    }
    add_entry(entries, (Entry){is_fault ? FAULT_BUILD : FAULT_NONE, {spot}, .call = call.name},
              &text);
}

// ---- the host ----

static void add_host_finding(Entries *entries, Trace *trace, const HostFinding *finding)
{
    static const Fault faults[] = {
        [HOST_API] = FAULT_API,       [HOST_HANDLE] = FAULT_API, [HOST_ORDER] = FAULT_ORDER,
        [HOST_ACCESS] = FAULT_ACCESS, [HOST_LEAK] = FAULT_LEAK,  [HOST_NOTE] = FAULT_NONE};
    const bool counts = !finding->needs_success || succeeded(&trace->process) ||
                        (finding->explains_failure && trace->process.ending == ENDED_EXIT);
    if (!counts || finding->kind > HOST_NOTE)
        return;
    const HostCall call = locate_call(trace, finding->site),
                   other = locate_call(trace, finding->other);
    Text text = {0};
    say(&text, "%s", finding->what);
    quote_call(&text, call);
    if (other.spot.line != 0 || (other.name != NULL && finding->code != CL_SUCCESS))
        say(&text, "%s%s", finding->other_words, other.spot.line != 0 ? ":" : ".");
    quote_call(&text, other);
    const BuildSeen *build = trace->builds;
    while (build < trace->builds + trace->build_count &&
           (!is_ignored_build(finding, build) || build->build.log[0] == '\0'))
        build++;
    if (build < trace->builds + trace->build_count)
        say_diagnostics(&text, build);
    else
        say(&text, "%s", finding->advice);
    add_entry(entries, (Entry){faults[finding->kind], {call.spot, other.spot}, .call = call.name},
              &text);
}

Entries list_entries(Trace *trace)
{
    Entries entries = {0};
    for (size_t i = 0; i < trace->build_count; i++)
        add_build(&entries, trace, &trace->builds[i]);
    for (size_t i = 0; i < trace->kernel_count; i++)
        for (size_t j = 0; j < trace->kernels[i]->finding_count; j++)
            add_kernel_fault(&entries, trace, trace->kernels[i], &trace->kernels[i]->findings[j]);
    for (int is_late = 0; is_late < 2; is_late++)
        for (size_t i = 0; i < trace->finding_count; i++)
            if (trace->findings[i].finding.needs_success == is_late)
                add_host_finding(&entries, trace, &trace->findings[i].finding);
    return entries;
}
