// Finds the source lines that a report quotes. The host's come from addr2line, which comes with
// the compiler.
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "xray.h"

enum { SOURCE_LIMIT = 4 << 20, LOOKUP_SECONDS = 30 };

// Returns NULL if it cannot be read.
static const char *text_of(const char *path)
{
    static struct {
        const char *path, *text;
    } * files;
    static size_t count;
    for (size_t i = 0; i < count; i++)
        if (strcmp(files[i].path, path) == 0)
            return files[i].text;
    struct stat facts;
    char problem[PROBLEM_SIZE];
    NEW_ELEMENT(files, count);
    files[count - 1].path = format_text("%s", path);
    if (stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size <= SOURCE_LIMIT)
        files[count - 1].text = load_text(path, path, problem);
    return files[count - 1].text;
}

// A file below our working directory is named from there. A name that leads nowhere stays.
static char *shown_name(const char *folder, const char *file)
{
    char whole[PATH_SIZE], here[PATH_SIZE];
    char *path = file[0] == '/' ? format_text("%s", file) : format_text("%s/%s", folder, file);
    const bool is_there = realpath(path, whole) != NULL && getcwd(here, sizeof here) != NULL;
    free(path);
    if (!is_there)
        return format_text("%s", file);
    const bool is_below = starts_with(whole, here) && whole[strlen(here)] == '/';
    return format_text("%s", is_below ? whole + strlen(here) + 1 : whole);
}

// ---- kernels ----

static void add_text(Program *program, const char *file, const char *text)
{
    Listings *listings = &program->listings;
    const size_t before = listings->count;
    add_listings(listings, file, text);
    for (size_t i = before > 0 ? before + 1 : 0; i < listings->count; i++)
        listings->items[i].file = shown_name(program->folder, listings->items[i].file);
}

Spot locate_kernel_line(Program *program, const char *file, long line)
{
    if (line <= 0)
        return (Spot){0};
    if (program->listings.count == 0)
        add_text(program, UNNAMED_SOURCE, program->source);
    const char *shown = shown_name(program->folder, file);
    if (find_listing(&program->listings, shown, (size_t)line) == NULL && text_of(shown) != NULL)
        add_text(program, shown, text_of(shown)); // it was included
    const Listing *listing = find_listing(&program->listings, shown, (size_t)line);
    return (Spot){shown, line, listing != NULL ? listed_line(listing, (size_t)line) : ""};
}

// ---- the host ----

static bool is_system_file(const char *path)
{
    static const char *const folders[] = {"/usr/include/", "/usr/lib", "/usr/local/include/",
                                          "/usr/bin/", "/lib/"};
    for (size_t i = 0; i < COUNT(folders); i++)
        if (starts_with(path, folders[i]))
            return true;
    return strstr(path, "/CL/") != NULL; // a project's own copy of the bindings
}

// Asks about all of a module's frames at once, since it is the start that takes time.
static void look_up(const Trace *trace, const char *module)
{
    Strings argv = {0};
    add_words(&argv, "addr2line --addresses --inlines --exe");
    add_string(&argv, "%s", module);
    Frame **asked = NULL;
    size_t asked_count = 0, answered = 0;
    for (const Stack *stack = trace->stacks; stack < trace->stacks + trace->stack_count; stack++) {
        for (Frame *frame = stack->frames; frame < stack->frames + stack->frame_count; frame++) {
            if (strcmp(frame->module, module) != 0)
                continue;
            frame->is_looked_up = true;
            *(Frame **)NEW_ELEMENT(asked, asked_count) = frame;
            add_string(&argv, "%" PRIx64, frame->address);
        }
    }
    Process process = run_process(&(Command){.argv = argv.items, .cpu_seconds = LOOKUP_SECONDS});
    char *rest = succeeded(&process) ? process.output.data : NULL;
    for (const char *line; (line = take_line(&rest)) != NULL;)
        if (starts_with(line, "0x"))
            answered++;
        else if (answered > 0 && answered <= asked_count)
            add_string(&asked[answered - 1]->lines, "%s", line);
    free(process.output.data);
    free(asked);
    free_strings(&argv);
}

// A line whose source is gone counts only in the module that made the call. Further out, it would
// be that of an interpreter.
static Spot own_spot(const char *answer, bool may_be_gone)
{
    const char *colon = strrchr(answer, ':');
    const long line = colon != NULL ? strtol(colon + 1, NULL, 10) : 0;
    if (line <= 0 || is_system_file(answer))
        return (Spot){0};
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%.*s", (int)(colon - answer), answer);
    if (!may_be_gone && text_of(path) == NULL)
        return (Spot){0};
    const char *text = find_line(text_of(path), line);
    return (Spot){shown_name(".", path), line, text != NULL ? text : ""};
}

HostCall locate_call(Trace *trace, Site site)
{
    const Stack *stack = trace->stacks;
    while (stack < trace->stacks + trace->stack_count && stack->place != site.place)
        stack++;
    if (stack == trace->stacks + trace->stack_count)
        return (HostCall){0};
    HostCall call = {.name = stack->call};
    const char *calling_module = NULL; // the first that is not the loader
    for (size_t f = 0; f < stack->frame_count && call.caller.line == 0; f++) {
        const Frame *frame = &stack->frames[f];
        if (starts_with(base_name(frame->module), "libOpenCL."))
            continue;
        calling_module = calling_module != NULL ? calling_module : frame->module;
        if (!frame->is_looked_up && !is_system_file(frame->module))
            look_up(trace, frame->module);
        for (size_t i = 0; i < frame->lines.count && call.caller.line == 0; i++) {
            const Spot spot =
                own_spot(frame->lines.items[i], strcmp(frame->module, calling_module) == 0);
            if (call.spot.line == 0)
                call.spot = spot;
            else
                call.caller = spot;
        }
    }
    return call;
}

void quote_call(Text *text, HostCall call)
{
    quote_spot(text, call.spot);
    if (call.caller.line != 0)
        say_line(text, "  called from %s:%ld", call.caller.file, call.caller.line);
}
