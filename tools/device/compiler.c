// Runs clang, in the program's own working directory, so that its -I options mean what they say.
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "objects.h"

enum { TEXT_LIMIT = 64 << 20 };

// ---- options ----

// Words end at white space, unless that is between quotation marks.
static char *take_word(const char **rest)
{
    const char *at = *rest + strspn(*rest, " \t\r\n");
    if (*at == '\0')
        return NULL;
    char *word = allocate(strlen(at) + 1, 1), *end = word;
    for (bool is_quoted = false; *at != '\0' && (is_quoted || !strchr(" \t\r\n", *at)); at++) {
        if (*at == '"')
            is_quoted = !is_quoted;
        else if (at[0] == '\\' && (at[1] == '"' || at[1] == ' '))
            *end++ = *++at;
        else
            *end++ = *at;
    }
    *rest = at;
    return word;
}

static bool translate_option(const char *word, Strings *words)
{
    static const char *const passed[] = {"-D",
                                         "-U",
                                         "-I",
                                         "-w",
                                         "-W",
                                         "-cl-std=CL1.",
                                         "-cl-std=CL2.0",
                                         "-cl-single-precision-constant"};
    // These only permit a compiler something, or belong to the linker.
    static const char *const ignored[] = {"-cl-", "-g", "-O", "-create-library",
                                          "-enable-link-options"};
    if (strcmp(word, "-cl-fast-relaxed-math") == 0)
        add_string(words, "-D__FAST_RELAXED_MATH__=1");
    if (strcmp(word, "-cl-std=CL3.0") == 0) {
        add_words(words, "-cl-std=CL3.0 -Xclang -cl-ext=+__opencl_c_fp64,+__opencl_c_int64,"
                         "+__opencl_c_images,+__opencl_c_3d_image_writes");
        return true;
    }
    bool is_known = false;
    for (size_t i = 0; i < COUNT(passed); i++)
        is_known |= starts_with(word, passed[i]);
    for (size_t i = 0; i < COUNT(ignored) && !is_known; i++)
        if (starts_with(word, ignored[i]) && !starts_with(word, "-cl-std="))
            return true;
    add_string(words, "%s", word);
    return is_known;
}

bool translate_options(const char *options, Strings *words)
{
    bool is_known = true, is_value = false;
    for (char *word; is_known && (word = take_word(&options)) != NULL; free(word)) {
        if (is_value)
            add_string(words, "%s", word);
        else
            is_known = translate_option(word, words);
        is_value = !is_value && strlen(word) == 2 && strchr("DUI", word[1]) != NULL;
    }
    return is_known && !is_value;
}

bool has_option(cl_program program, const char *option)
{
    bool is_there = false;
    const char *rest = program->options;
    for (char *word; !is_there && (word = take_word(&rest)) != NULL; free(word))
        is_there = strcmp(word, option) == 0;
    return is_there;
}

// ---- running clang ----

// Returns 0, or errno. A program that ignores SIGCHLD hides the exit status, so nothing rests on
// it.
static int run_to_end(char *const *argv, const char *log)
{
    posix_spawn_file_actions_t files;
    pid_t child;
    int error = posix_spawn_file_actions_init(&files);
    if (error != 0)
        return error;
    if ((error = posix_spawn_file_actions_addopen(&files, STDERR_FILENO, log,
                                                  O_WRONLY | O_CREAT | O_APPEND, 0600)) == 0 &&
        (error = posix_spawnp(&child, argv[0], &files, NULL, argv, environ)) == 0)
        while (waitpid(child, NULL, 0) < 0 && errno == EINTR)
            continue;
    posix_spawn_file_actions_destroy(&files);
    return error;
}

// Compiles `input` into the folder's file `output`, which is missing if clang has failed. Returns
// false if it could not even run.
static bool run_clang(const char *folder, Strings *argv, const char *input, const char *output)
{
    char path[PATH_SIZE], log[PATH_SIZE];
    make_path(path, "%s/%s.input", folder, output);
    make_path(log, "%s/log", folder);
    add_words(argv, "-fno-caret-diagnostics -fno-crash-diagnostics -o");
    add_string(argv, "%s/%s", folder, output);
    add_string(argv, "%s", path);
    const int error = create_file(path, bytes_of(input)) ? run_to_end(argv->items, log) : errno;
    if (error != 0) {
        char *what = format_text("working compiler (%s: %s)", argv->items[0], strerror(error));
        report_unsupported(CL_COMPILER_NOT_AVAILABLE, what);
        free(what);
    }
    free_strings(argv);
    return error == 0;
}

static Strings kernel_command(const char *folder)
{
    Strings argv = {0};
    add_string(&argv, "%s", clang_name());
    add_words(&argv, SIM_CLANG_FLAGS);
    add_string(&argv, "-I%s", folder);
    add_words(&argv, "-fdebug-compilation-dir=/"); // or it would shorten the files' names
    return argv;
}

static bool open_folder(char folder[PATH_SIZE])
{
    const char *parent = device_settings.folder;
    const bool is_made = parent != NULL ? make_scratch_in(parent, folder) : make_scratch(folder);
    if (is_made && create_in(folder, SIM_HEADER_NAME, bytes_of(SIM_HEADER), false))
        return true;
    report_unsupported(CL_OUT_OF_HOST_MEMORY, "room in the temporary folder (see TMPDIR)");
    return false;
}

// If two headers share a name, the first one counts.
static bool save_header(const char *folder, Header header)
{
    char path[PATH_SIZE];
    make_path(path, "%s/%s", folder, header.name);
    if (strstr(header.name, "..") == NULL && make_parents(path) &&
        (exists(path) || create_file(path, bytes_of(header.text))))
        return true;
    report_unsupported(CL_INVALID_VALUE, "place for a header of such a name");
    return false;
}

// Takes paths, one on each line, and returns them with the hash of each file in front. It leaves
// out those in `folder`.
static char *list_with_hashes(char *paths, const char *folder)
{
    char *list = format_text("%s", "");
    for (const char *path; (path = take_line(&paths)) != NULL;) {
        if (starts_with(path, folder))
            continue;
        char *longer = format_text("%s%" PRIx64 " %s\n", list, hash_file(EMPTY_HASH, path), path);
        free(list);
        list = longer;
    }
    return list;
}

bool can_be_compiled_again(cl_program program)
{
    for (const char *line = program->headers; *line != '\0'; line = strchr(line, '\n') + 1) {
        char *rest, path[PATH_SIZE];
        const uint64_t hash = strtoull(line, &rest, 16);
        const char *end = strchr(rest, '\n');
        if (*rest != ' ' || end == NULL)
            return false;
        make_path(path, "%.*s", (int)(end - rest - 1), rest + 1);
        if (hash_file(EMPTY_HASH, path) != hash)
            return false;
    }
    return true;
}

static bool take_results(cl_program program, const char *folder)
{
    free(program->ir);
    program->ir = read_untrusted(folder, "ir", TEXT_LIMIT).data;
    char *log = read_untrusted(folder, "log", TEXT_LIMIT).data;
    if (log != NULL) {
        free(program->log);
        program->log = log;
    }
    remove_tree(folder);
    return program->ir != NULL;
}

bool compile_source(cl_program program, const Header *headers, size_t header_count)
{
    char folder[PATH_SIZE];
    if (!open_folder(folder))
        return false;
    bool are_saved = true;
    for (size_t i = 0; i < header_count && are_saved; i++)
        are_saved = save_header(folder, headers[i]);
    if (are_saved) {
        Strings argv = kernel_command(folder);
        add_words(&argv, "-I. -Xclang -header-include-file -Xclang");
        add_string(&argv, "%s/included", folder);
        translate_options(program->options, &argv);
        run_clang(folder, &argv, program->named_source, "ir");
    }
    char *included = read_untrusted(folder, "included", TEXT_LIMIT).data;
    free(program->headers);
    program->headers =
        included != NULL ? list_with_hashes(included, folder) : format_text("%s", "");
    free(included);
    return take_results(program, folder);
}

// clang links only bitcode, and only into a source, which may be empty.
bool link_parts(cl_program program, const cl_program *parts, size_t count)
{
    char folder[PATH_SIZE], name[NAME_SIZE];
    if (!open_folder(folder))
        return false;
    Strings link = kernel_command(folder);
    program->headers = format_text("linked"); // its parts each had their own options
    for (size_t i = 0; i < count; i++) {
        Strings argv = {0};
        add_string(&argv, "%s", clang_name());
        add_words(&argv, "-x ir -target spir64 -c -emit-llvm -fno-discard-value-names "
                         "-Xclang -disable-llvm-passes");
        snprintf(name, sizeof name, "%zu.bc", i);
        run_clang(folder, &argv, parts[i]->ir, name);
        add_words(&link, "-Xclang -mlink-bitcode-file -Xclang");
        add_string(&link, "%s/%s", folder, name);
    }
    run_clang(folder, &link, "", "ir");
    return take_results(program, folder);
}
