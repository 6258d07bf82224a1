// Finds, reads and builds the .cl files. They are read at run time, so an edit needs no make.
#include "common.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

const char *path_beside(const char *file, const char *name)
{
    static char path[PATH_SIZE];
    size_t length = strlen(file);
    while (length > 0 && file[length - 1] != '/' && file[length - 1] != '\\')
        length--;
    snprintf(path, sizeof path, "%.*s%s", (int)length, file, name);
    return path;
}

void find_course_file(const char *name, char path[PATH_SIZE])
{
    if (name[0] == '/' || (name[0] != '\0' && name[1] == ':')) {
        snprintf(path, PATH_SIZE, "%s", name);
        return;
    }
    char folder[PATH_SIZE], tried[3 * PATH_SIZE] = "";
    const char *program = program_folder(folder) ? folder : ".";
    // Beside the program, then where `make install` puts it, then in the working directory.
    const char *const places[][2] = {
        {program, "/"}, {program, "/../share/opencl-in-five-days/"}, {".", "/"}};
    for (size_t i = 0; i < COUNT(places); i++) {
        const int length = snprintf(path, PATH_SIZE, "%s%s%s", places[i][0], places[i][1], name);
        if (length < PATH_SIZE && access(path, F_OK) == 0)
            return;
        const size_t used = strlen(tried);
        snprintf(tried + used, sizeof tried - used, "\n  %s", path);
    }
    fail(EXIT_FAILURE, "cannot find %s. Tried:%s", name, tried);
}

char *read_kernel_file(const char *name)
{
    char path[PATH_SIZE], problem[PROBLEM_SIZE];
    find_course_file(name, path);
    char *text = load_source(path, name, problem);
    if (text == NULL)
        fail(EXIT_FAILURE, "%s", problem);

    // A driver sees only text, so a #line directive tells it the file's name.
    snprintf(path, sizeof path, "%s", name);
    for (char *odd; (odd = strpbrk(path, "\\\"\n")) != NULL;) // these would end the quoted name
        *odd = *odd == '\\' ? '/' : '_';
    const size_t size = strlen(text) + strlen(path) + 16;
    char *named = allocate(size, 1);
    snprintf(named, size, "#line 1 \"%s\"\n%s", path, text);
    free(text);
    return named;
}

bool can_write_pocl_cache(char folder[PATH_SIZE])
{
    const char *own = getenv("POCL_CACHE_DIR"), *all = getenv("XDG_CACHE_HOME"),
               *home = getenv("HOME");
    if (own != NULL && own[0] != '\0')
        snprintf(folder, PATH_SIZE, "%s/", own);
    else if (all != NULL && all[0] != '\0')
        snprintf(folder, PATH_SIZE, "%s/pocl/kcache/", all);
    else if (home != NULL && home[0] != '\0')
        snprintf(folder, PATH_SIZE, "%s/.cache/pocl/kcache/", home);
    else
        snprintf(folder, PATH_SIZE, "/tmp/pocl/kcache/");
    char path[PATH_SIZE + 16];
    snprintf(path, sizeof path, "%swrite-test", folder);
    FILE *file = fopen(path, "wb");
    if (file == NULL)
        return false;
    const bool is_written = fprintf(file, "%*s", 2 << 20, "") > 0; // a build needs 1 to 2 MiB
    const bool is_closed = fclose(file) == 0;
    return remove(path) == 0 && is_written && is_closed;
}

// Some compilers ignore the directive: they count it as a line, and use a name of their own.
static void print_log_line(const char *line, const char *file)
{
    const char *const own_names[] = {"input.cl:", "<kernel>:", "<program source>:"};
    char *rest = (char *)line;
    for (size_t i = 0; i < COUNT(own_names) && file[0] != '\0'; i++)
        if (strncmp(line, own_names[i], strlen(own_names[i])) == 0)
            fprintf(stderr, "%s:%ld", file, strtol(line + strlen(own_names[i]), &rest, 10) - 1);
    fprintf(stderr, "%s\n", rest);
}

void print_build_log(cl_program program, cl_device_id device)
{
    // PoCL fails every build when its disk is full. Without that folder, its cache is elsewhere.
    char version[NAME_SIZE], cache[PATH_SIZE];
    device_text(device, CL_DEVICE_VERSION, version);
    if (strstr(version, "PoCL") != NULL && !can_write_pocl_cache(cache) && errno != ENOENT)
        fail(EXIT_FAILURE, POCL_CACHE_ADVICE, cache, strerror(errno));

    size_t size;
    CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size));
    char *log = allocate(size + 1, 1);
    CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL));
    CHECK(clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size));
    char *source = allocate(size + 1, 1), file[PATH_SIZE];
    CHECK(clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL));
    if (sscanf(source, "#line 1 \"%4095[^\"]", file) != 1)
        file[0] = '\0';

    fflush(stdout);
    if (log[strspn(log, " \r\n")] == '\0')
        fputs("The kernel did not compile, and the build log is empty: run ./doctor.\n", stderr);
    else
        fputs("The kernel did not compile. The build log:\n", stderr);
    for (const char *line = strtok(log, "\n"); line != NULL; line = strtok(NULL, "\n"))
        print_log_line(line, file);
    free(source);
    free(log);
}

cl_program build_kernel_file(cl_context context, cl_device_id device, const char *name,
                             const char *options)
{
    cl_int err;
    char *source = read_kernel_file(name);
    cl_program program = clCreateProgramWithSource(context, 1, (const char **)&source, NULL, &err);
    CHECK(err, "clCreateProgramWithSource");
    free(source);
    err = clBuildProgram(program, 1, &device, options, NULL, NULL);
    if (err != CL_SUCCESS)
        print_build_log(program, device);
    CHECK(err, "clBuildProgram");
    return program;
}
