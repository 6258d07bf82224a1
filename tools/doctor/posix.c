// What lies around OpenCL: the system, PoCL's cache, and the programs that the tools use.
#include "doctor.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/utsname.h>

#include "process.h"

Child run_child(const Checkup *checkup, Command command)
{
    command.wall_seconds = checkup->time_limit;
    const Process process = run_process(&command);
    Child child = {.status = process.code,
                   .outcome = succeeded(&process)                   ? PASSED
                              : process.ending == ENDED_SIGNAL      ? CRASHED
                              : process.ending == ENDED_TIMEOUT     ? HUNG
                              : process.ending == ENDED_NOT_STARTED ? NOT_STARTED
                                                                    : FAILED};
    snprintf(child.output, sizeof child.output, "%s", process.output.data);
    free(process.output.data);
    return child;
}

Child run_probe(const Checkup *checkup, const char *name, const char *argument)
{
    char *const argv[] = {checkup->program, "--probe", (char *)name, (char *)argument, NULL};
    const Child child =
        run_child(checkup, (Command){.argv = argv, .environment = checkup->settings});
    if (child.outcome == NOT_STARTED)
        fail(EXIT_FAILURE, "cannot start %s again to run the tests", checkup->program);
    return child;
}

static void print_system(const struct utsname *system)
{
    printf("System:   %s %s, %s\n", system->sysname, system->release, system->machine);
    const Bytes release = read_bytes("/etc/os-release", OUTPUT_SIZE);
    const char *name = after(release.data, "PRETTY_NAME=\"");
    if (name != NULL)
        printf("          %.*s\n", (int)strcspn(name, "\"\n"), name);
    free(release.data);
    Dl_info loader;
    if (dladdr(dlsym(RTLD_DEFAULT, "clGetPlatformIDs"), &loader) != 0)
        printf("Loader:   %s\n", loader.dli_fname);
}

bool check_pocl_cache(bool blocks)
{
    char folder[PATH_SIZE];
    // If the folder is missing, the attempt to make it tells why.
    if (can_write_pocl_cache(folder) || (errno == ENOENT && make_parents(folder)))
        return true;
    add_finding(blocks, POCL_CACHE_ADVICE, folder, strerror(errno));
    return false;
}

// Prints the first line of a program's --version. Returns false if the program does not work.
static bool print_version(const Checkup *checkup, const char *label, const char *program)
{
    char *const argv[] = {(char *)program, "--version", NULL};
    const Child child = run_child(checkup, (Command){.argv = argv});
    const char *text = child.outcome == PASSED ? child.output : how_it_ended(&child);
    printf("%s: %.*s\n", label, line_length(text), text);
    return child.outcome == PASSED;
}

static void check_clang(const Checkup *checkup)
{
    char *const compile[] = {(char *)clang_name(), "-x", "cl", "-target",   "spir64", "-S",
                             "-emit-llvm",         "-o", "-",  "/dev/null", NULL};
    print_version(checkup, "Kernel compiler", clang_name());
    if (run_child(checkup, (Command){.argv = compile}).outcome != PASSED)
        add_finding(false, "xray and the coach need a clang that compiles OpenCL C, 14 or later.\n"
                           "Cure: ./setup.sh, or name one in the variable CLANG");
}

void check_machine(Checkup *checkup)
{
    struct utsname system;
    if (uname(&system) < 0)
        system = (struct utsname){.sysname = "unknown"};
    print_system(&system);
    check_drivers(checkup, check_devices(checkup));
    if (!checkup->has_gpu && (getenv("WSL_DISTRO_NAME") || strstr(system.release, "microsoft")))
        add_finding(false,
                    "This is WSL2, where NVIDIA offers no OpenCL, even if nvidia-smi works.\n"
                    "The whole course runs on the CPU. To use the GPU, build the lessons in\n"
                    "Windows itself, with MSYS2 (docs/setup.md).");
    if (!print_version(checkup, "Compiler", "cc"))
        add_finding(false, "The exercises in C need the compiler cc.\nCure: ./setup.sh");
    check_clang(checkup);
}
