// From a line of a kernel's text to the file that holds it. A driver gets only text. Unless a #line
// directive names the file, the text is looked for in the sources that lie round the program.
#include <ctype.h>

#include "clues.h"

enum { MAX_FILES = 2000, MAX_PATHS = 20000, ANCHOR = 8, SURE_MATCH = 160, LEAST_MATCH = 24 };

// ---- the same text, in a file of its own or in a string of any language ----

static const char *end_of_comment(const char *at)
{
    const char *end = at[1] == '*' ? after(at + 2, "*/") : NULL;
    while (end == NULL && *at != '\0' && *at != '\n' && !(at[0] == '\\' && at[1] == 'n'))
        at++;
    return end != NULL ? end : at;
}

// Past the comments, the spaces, and what makes strings of lines: quotes, \n, and + or , between.
static const char *skip_filler(const char *at)
{
    for (bool is_new_line = false; *at != '\0'; at++) {
        is_new_line |= *at == '\n';
        const bool is_escape = at[0] == '\\' && (at[1] == 'n' || at[1] == 'r' || at[1] == 't');
        if (is_escape || (is_new_line && at[1] == '"' && strchr("bfr", *at))) // Python's b"..."
            at++;
        else if (at[0] == '/' && (at[1] == '/' || at[1] == '*'))
            at = end_of_comment(at) - 1;
        else if (isgraph((unsigned char)*at) && strchr("\"'\\+,", *at) == NULL)
            break;
    }
    return at;
}

// The text without its filler. *index becomes the place there of `mark`, which may be NULL.
static char *squeeze(const char *text, const char *mark, size_t *index)
{
    char *squeezed = allocate(strlen(text) + 1, 1);
    size_t length = 0;
    for (const char *at = skip_filler(text); *at != '\0'; at = skip_filler(at + 1)) {
        squeezed[length++] = *at;
        if (mark != NULL && at < mark)
            *index = length;
    }
    return squeezed;
}

static long line_of_index(const char *text, size_t index)
{
    const char *at = skip_filler(text);
    while (index-- > 0)
        at = skip_filler(at + 1);
    long line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return line;
}

static bool is_source_name(const char *path)
{
    static const char *const endings[] = {".cl",   ".ocl", ".clh", ".c",   ".h",  ".cc",
                                          ".cpp",  ".cxx", ".hpp", ".inc", ".py", ".rs",
                                          ".java", ".go",  ".jl",  ".js"};
    for (size_t i = 0; i < COUNT(endings); i++)
        if (ends_with(path, endings[i]))
            return true;
    return false;
}

static void add_folder_of(Strings *paths, const char *file)
{
    if (!is_system_file(file) && strchr(file, '/') != NULL)
        add_string(paths, "%.*s", (int)(strrchr(file, '/') - file), file);
}

// The likeliest first: the code that made the programs, the command line's files, their folders.
static void gather_files(Clues *clues)
{
    Strings paths = {0};
    for (size_t i = 0; i < clues->program_count; i++)
        locate_call(clues, clues->programs[i].site);
    for (size_t i = 0; i < clues->command_files.count; i++)
        known_file(clues, clues->command_files.items[i]);
    add_string(&paths, "%s", clues->folder);
    for (size_t i = 0; i < clues->file_count; i++)
        if (exists(clues->files[i].path))
            add_folder_of(&paths, clues->files[i].path);
    for (size_t i = 0; i < paths.count && clues->file_count < MAX_FILES; i++) {
        if (is_source_name(paths.items[i]))
            known_file(clues, paths.items[i]);
        Strings inside = paths.count < MAX_PATHS ? list_folder(paths.items[i]) : (Strings){0};
        for (size_t j = 0; j < inside.count; j++)
            add_string(&paths, "%s", inside.items[j]);
        free_strings(&inside);
    }
    free_strings(&paths);
    clues->has_searched = true;
}

typedef struct {
    size_t file, index, length;
} Match;

// The longest stretch round wanted[index] that a file has too.
static void match_file(const char *text, size_t file, const char *wanted, size_t index, Match *best)
{
    char anchor[ANCHOR + 1];
    snprintf(anchor, sizeof anchor, "%s", wanted + index);
    for (const char *at = strstr(text, anchor); at != NULL; at = strstr(at + 1, anchor)) {
        const size_t start = (size_t)(at - text);
        size_t before = 0, onward = 0;
        while (before < start && before < index &&
               text[start - before - 1] == wanted[index - before - 1])
            before++;
        while (at[onward] != '\0' && at[onward] == wanted[index + onward])
            onward++;
        const size_t length = before + onward;
        const bool is_whole_file = before == start && at[onward] == '\0';
        if (length > best->length && length >= LEAST_MATCH &&
            (length >= SURE_MATCH || is_whole_file || 2 * length >= strlen(wanted)))
            *best = (Match){file, start, length};
    }
}

static Spot search(Clues *clues, const char *source, const char *mark)
{
    if (!clues->has_searched)
        gather_files(clues);
    size_t index = 0;
    char *wanted = squeeze(source, mark, &index);
    const size_t length = strlen(wanted);
    Match best = {0};
    for (size_t i = 0; index < length && best.length < length && i < clues->file_count; i++) {
        KnownFile *file = &clues->files[i];
        if (file->text != NULL && file->squeezed == NULL)
            file->squeezed = squeeze(file->text, NULL, NULL);
        if (file->text != NULL)
            match_file(file->squeezed, i, wanted, index, &best);
    }
    free(wanted);
    if (best.length == 0)
        return (Spot){0};
    const KnownFile *file = &clues->files[best.file];
    return spot_in(clues, file->path, line_of_index(file->text, best.index));
}

// ---- what the compiler says ----

static Spot search_listing(Clues *clues, const Listing *listing, long line, long column)
{
    char *text = NULL;
    size_t size = 0, mark = 0;
    FILE *stream = open_memstream(&text, &size);
    for (size_t i = 0; stream != NULL && i < listing->line_count; i++) {
        if (listing->first_line + i == (size_t)line)
            mark = (size_t)ftell(stream) +
                   strnlen(listing->lines[i], column > 0 ? (size_t)column - 1 : 0);
        fprintf(stream, "%s\n", listing->lines[i]);
    }
    if (stream == NULL || fclose(stream) != 0)
        fail(EXIT_FAILURE, "the host has no memory left");
    const Spot spot = search(clues, text, text + mark);
    free(text);
    return spot;
}

static Spot listed_spot(Clues *clues, const Listing *listing, long line, long column)
{
    const char *text = listed_line(listing, (size_t)line);
    if (strcmp(listing->file, UNNAMED_SOURCE) != 0)
        return make_spot(clues, listing->file, line, text);
    const Spot found = text[0] != '\0' ? search_listing(clues, listing, line, column) : (Spot){0};
    return found.line != 0 ? found : make_spot(clues, NO_FILE, line, text);
}

// The compiler gives its path without the start that this shares with the working directory.
static Spot included_line(Clues *clues, const char *working_folder, const char *file, long line)
{
    char folder[PATH_SIZE], path[PATH_SIZE];
    make_path(folder, "%s/", working_folder);
    for (char *end; file[0] != '/' && (end = strrchr(folder, '/')) != NULL;) {
        *end = '\0';
        make_path(path, "%s/%s", folder, file);
        if (exists(path))
            return spot_in(clues, path, line);
    }
    return spot_in(clues, file, line);
}

Spot locate_kernel_line(Clues *clues, const ProgramText *program, const char *file, long line,
                        long column)
{
    if (line <= 0)
        return (Spot){0};
    Listings listings = {0};
    add_listings(&listings, UNNAMED_SOURCE, program->source);
    const Listing *listing = find_listing(&listings, file, (size_t)line);
    const Spot spot = listing != NULL ? listed_spot(clues, listing, line, column)
                                      : included_line(clues, program->folder, file, line);
    free_listings(&listings);
    return spot;
}

// ---- the counts' listings ----

// It takes a file's name if all its counted lines are there, and as far apart.
static void name_listing(Clues *clues, KernelCounts *kernel, Listing *listing)
{
    const char *name = NULL;
    long shift = 0;
    for (size_t i = 0; i < kernel->line_count; i++) {
        const long line = (long)kernel->lines[i].line;
        if (kernel->lines[i].file != listing->file || line == 0)
            continue;
        const Spot spot = listed_spot(clues, listing, line, 0);
        const bool fits =
            name == NULL || (strcmp(name, spot.file) == 0 && spot.line - line == shift);
        name = fits ? spot.file : NO_FILE;
        shift = fits ? spot.line - line : 0;
        if (!fits)
            break;
    }
    if (name == NULL)
        return;
    char *old_name = listing->file;
    listing->file = format_text("%s", name);
    for (; (long)listing->first_line + shift < 1 && listing->line_count > 0;
         listing->first_line++) {
        free(listing->lines[0]); // the program put it in front of the file's own
        memmove(listing->lines, listing->lines + 1, --listing->line_count * sizeof(char *));
    }
    listing->first_line += (size_t)shift;
    for (size_t i = 0; i < kernel->line_count; i++) {
        LineCounts *line = &kernel->lines[i];
        if (line->file != old_name)
            continue;
        line->file = listing->file;
        line->line += line->line != 0 ? (size_t)shift : 0;
    }
    free(old_name);
}

void name_listings(Clues *clues, KernelCounts *kernel, Listings *listings)
{
    for (size_t i = 0; i < listings->count; i++)
        name_listing(clues, kernel, &listings->items[i]);
}
