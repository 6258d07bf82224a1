// Everything that takes the C compiler: an exercise's cases, its driver, a host answer.
#include <errno.h>
#include <inttypes.h>

#include "api_calls.h"
#include "evidence.h"

extern const unsigned char host_runtime[], check_runtime[]; // build.mk makes these
extern const unsigned host_runtime_size, check_runtime_size;

static Strings compiler_command(const char *source, const char *signature, const char *words)
{
    char kit[PATH_SIZE], real[PATH_SIZE];
    find_course_file("exercises/kit", kit);
    Strings command = {0};
    add_words(&command, "cc -std=gnu11 -pipe -Werror=implicit-function-declaration " KIT_HEADERS);
    // A sandbox hides the kit, so an answer, which is named by a relative path, has copies beside
    // it.
    add_string(&command, "-I%s", source[0] == '/' && realpath(kit, real) != NULL ? real : ".");
    add_string(&command, "-DEXERCISE_SIGNATURE=%s", signature);
    add_string(&command, "%s", source);
    add_words(&command, words);
    return command;
}

static Process run_in(const char *folder, Strings command, Hook hook, int cpu_seconds)
{
    const Process process =
        run_step(&(Command){.argv = command.items,
                            .folder = folder,
                            .environment = (char *[]){"LC_ALL=C", "TMPDIR=.", NULL},
                            .cpu_seconds = cpu_seconds,
                            .memory_mib = DEFAULT_MEMORY_MIB,
                            .hook = hook});
    free_strings(&command);
    return process;
}

// For a step that no answer has a say in. On failure `problem` says what it printed.
static bool run_trusted(const char *folder, Strings command, Hook hook, const char *what,
                        char problem[PROBLEM_SIZE])
{
    const Process process = run_in(folder, command, hook, TRUSTED_CPU_SECONDS);
    if (process.ending == ENDED_NOT_STARTED)
        report(problem,
               "cannot compile and run %s: %s. The coach needs the C compiler cc, and a temporary "
               "folder (TMPDIR) where programs may run.",
               what, why_step_is_lost(&process));
    else if (!succeeded(&process))
        report(problem, "cannot compile and run %s:\n%.1000s", what,
               process.ending == ENDED_SIGNAL ? strsignal(process.code) : process.output.data);
    free(process.output.data);
    return succeeded(&process);
}

static bool add_file(const char *folder, const char *name, Bytes bytes, char problem[PROBLEM_SIZE])
{
    return create_in(folder, name, bytes, false) ||
           report(problem, "cannot put %s in %s: %s", name, folder, strerror(errno));
}

static bool write_plan(const char *folder, const char *source, uint64_t seed,
                       char problem[PROBLEM_SIZE])
{
    if (!add_file(folder, "runtime.o", (Bytes){(char *)check_runtime, check_runtime_size},
                  problem) ||
        !run_trusted(folder, compiler_command(source, "", "runtime.o -o check -lm"), (Hook){0},
                     source, problem))
        return false;
    Strings command = {0};
    add_words(&command, "./check " CASES_FILE);
    add_string(&command, "%" PRIu64, seed);
    return run_trusted(folder, command, (Hook){0}, source, problem);
}

Plan *make_plan(const Exercise *exercise, uint64_t seed, char problem[PROBLEM_SIZE])
{
    char folder[PATH_SIZE], source[PATH_SIZE], path[PATH_SIZE];
    if (!open_scratch(folder, problem))
        return NULL;
    exercise_file(exercise, exercise->uses_hidden_cases ? "hidden" : "check", ".c", source);
    make_path(path, "%s/%s", folder, CASES_FILE);
    report(problem, "%s ended without writing its cases", source);
    FILE *file = write_plan(folder, source, seed, problem) ? fopen(path, "rb") : NULL;
    remove_tree(folder);
    if (file == NULL)
        return NULL;
    Plan *plan = allocate(1, sizeof *plan);
    for (Case item; read_case(file, &item);) {
        if (item.is_real_size)
            plan->real_size = item;
        else if (plan->count < MAX_CASES)
            plan->cases[plan->count++] = item;
    }
    fclose(file);
    return plan;
}

void free_plan(Plan *plan)
{
    if (plan == NULL)
        return;
    for (size_t i = 0; i < plan->count; i++)
        free_case(&plan->cases[i]);
    free_case(&plan->real_size);
    free(plan);
}

bool lacks_budget(const Exercise *exercise, Stake stake)
{
    char problem[PROBLEM_SIZE];
    Plan *plan = exercise->kind != KIND_QUIZ ? make_plan(exercise, DEFAULT_SEED, problem) : NULL;
    bool lacks = plan != NULL || exercise->kind == KIND_QUIZ;
    for (size_t i = 0; plan != NULL && i < plan->count; i++)
        for (size_t b = 0; b < plan->cases[i].budget_count; b++)
            lacks = lacks && plan->cases[i].budgets[b].stake != stake;
    free_plan(plan);
    return lacks;
}

#define WITH_LINE(function) \
    "#define " #function "(...) (layer_at(__LINE__), " #function "(__VA_ARGS__))",
#define REFUSED(function) "#define " #function " " #function "_"

// The answer is compiled with this. It tells the runtime each call's line, and gives it the heap.
static const char *const LINES[] = {
    FOR_EACH_API_CALL(WITH_LINE)
    // The driver stores a size_t there, and C lets an int's address through with a warning.
    "#define LAYER_SIXTH(a, b, c, d, e, f, ...) __builtin_object_size(f, 0)",
    "#undef clGetProgramBuildInfo",
    ("#define clGetProgramBuildInfo(...) (layer_at(__LINE__), "
     "layer_size_room(LAYER_SIXTH(__VA_ARGS__, 0, 0, 0, 0, 0, 0)), "
     "clGetProgramBuildInfo(__VA_ARGS__))"),
    "#if __has_include(<malloc.h>)\n#include <malloc.h>\n#endif",
    "#define malloc(...) (layer_at(__LINE__), layer_malloc(__VA_ARGS__))",
    "#define calloc(...) (layer_at(__LINE__), layer_calloc(__VA_ARGS__))",
    "#define realloc(...) (layer_at(__LINE__), layer_realloc(__VA_ARGS__))",
    "#define free layer_free",
    // The course keeps to OpenCL 1.2, so these must not link even if an answer declares them.
    REFUSED(clCreateCommandQueueWithProperties), REFUSED(clCreateBufferWithProperties),
    REFUSED(clCreateImageWithProperties), REFUSED(clCreateSamplerWithProperties),
    REFUSED(clCreatePipe), REFUSED(clCreateProgramWithIL), REFUSED(clCloneKernel),
    REFUSED(clSVMAlloc)};

static bool add_lines(const char *folder, char problem[PROBLEM_SIZE])
{
    char *text = format_text("#include \"exercise.h\"\n");
    for (size_t i = 0; i < COUNT(LINES); i++) {
        char *longer = format_text("%s%s\n", text, LINES[i]);
        free(text);
        text = longer;
    }
    const bool is_added = add_file(folder, "lines.h", bytes_of(text), problem);
    free(text);
    return is_added;
}

static bool add_answer(const char *folder, const char *answer, char problem[PROBLEM_SIZE])
{
    static const char *const headers[] = {"exercises/kit/exercise.h", "exercises/kit/layer_calls.h",
                                          "exercises/kit/opencl_1_2.h"};
    bool is_added =
        add_file(folder, "answer.c", bytes_of(answer), problem) && add_lines(folder, problem);
    for (size_t i = 0; is_added && i < COUNT(headers); i++) {
        char path[PATH_SIZE];
        find_course_file(headers[i], path);
        const Bytes header = read_bytes(path, FILE_LIMIT);
        is_added = add_file(folder, base_name(path), header, problem);
        free(header.data);
    }
    return is_added;
}

#define ANSWER_FLAGS "-Werror=return-type -Werror=int-conversion -include lines.h "
// The host runtime has the functions that these make the compiler call, so no library is needed.
#define ANSWER_CHECKS "-finstrument-functions -fsanitize=bounds -fstack-protector-all "
#define DRIVER_FLAGS "-Dfree=layer_free -Drealloc=layer_realloc "
#define LINK_FLAGS "-o program -pthread -lm " KIT_OTHER_LIBS

static bool compiler_works(const Judge *judge, char problem[PROBLEM_SIZE])
{
    char folder[PATH_SIZE];
    if (!open_scratch(folder, problem))
        return false;
    const bool works =
        add_answer(folder, "int main(void) { return 0; }\n", problem) &&
        run_trusted(folder, compiler_command("answer.c", "", ANSWER_FLAGS LINK_FLAGS),
                    judge->options.hook, "a program that is known to be good", problem);
    remove_tree(folder);
    return works;
}

bool build_host_answer(const Judge *judge, const Exercise *exercise, const char *answer,
                       HostBuild *build, char problem[PROBLEM_SIZE])
{
    char folder[PATH_SIZE], driver[PATH_SIZE];
    if (!open_scratch(folder, problem))
        return false;
    exercise_file(exercise, "driver", ".c", driver);
    const char *signature = exercise->signature;
    const int seconds = time_limit(judge);
    const bool is_ready =
        add_answer(folder, answer, problem) &&
        add_file(folder, "runtime.o", (Bytes){(char *)host_runtime, host_runtime_size}, problem) &&
        run_trusted(folder, compiler_command(driver, signature, DRIVER_FLAGS "-c -o driver.o"),
                    (Hook){0}, driver, problem);
    Process *compiler = &build->compiler;
    if (is_ready)
        *compiler =
            run_in(folder, compiler_command("answer.c", signature, ANSWER_FLAGS ANSWER_CHECKS "-c"),
                   judge->options.hook, seconds);
    build->is_compiled = is_ready && succeeded(compiler);
    if (build->is_compiled) {
        Strings command = {0};
        add_words(&command, "cc answer.o runtime.o driver.o " LINK_FLAGS);
        free(compiler->output.data);
        *compiler = run_in(folder, command, judge->options.hook, seconds);
    }
    if (is_ready && succeeded(compiler))
        build->program = read_untrusted(folder, "program", FILE_LIMIT);
    remove_tree(folder);
    if (is_ready && compiler->ending == ENDED_NOT_STARTED)
        return report(problem, "the compiler could not run: %s", why_step_is_lost(compiler));
    return is_ready && (build->program.data != NULL || compiler_works(judge, problem));
}

void free_host_build(HostBuild *build)
{
    free(build->compiler.output.data);
    free(build->program.data);
}
