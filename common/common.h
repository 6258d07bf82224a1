// The chores that would distract from a lesson. Each part names the file that holds its code.
#ifndef COMMON_COMMON_H
#define COMMON_COMMON_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "opencl.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
enum { MAX_DEVICES = 64, NAME_SIZE = 256, PATH_SIZE = 4096, PROBLEM_SIZE = 4608 };

// Makes the compiler check a function's arguments as it checks printf's.
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#endif

// ---- errors.c and error_table.c: stop, and say why ----
enum { EXIT_USAGE = 2 }; // a wrong command line; every other failure is EXIT_FAILURE, 1

// Stops the program if an OpenCL call failed, naming the error, the call, the file and the line.
//     CHECK(clFinish(queue));         for a call that returns its error code
//     CHECK(err, "clCreateBuffer");   for one that returns an object, and left its code in err
#define CHECK(...) CHECK_NAMED(__VA_ARGS__, #__VA_ARGS__, unused)
#define CHECK_NAMED(code, call, ...) check_call(code, call, __FILE__, __LINE__)
void check_call(cl_int code, const char *call, const char *file, int line);
_Noreturn void fail(int status, const char *format, ...) PRINTF_LIKE(2, 3); // prints, then exits
void *allocate(size_t count, size_t size); // calloc that stops the program rather than return NULL

typedef struct {
    int code;
    const char *name, *cause, *cure;
} ErrorInfo;

extern const ErrorInfo ERROR_TABLE[];
extern const size_t ERROR_TABLE_SIZE;
const ErrorInfo *error_info(int code); // never NULL: an unknown code gets an entry that says so

// ---- options.c: the command line ----
typedef struct {
    const char *name;     // "--size"; without dashes, a bare word such as "FILE"; NULL ends a list
    const char *argument; // what follows it, "MxN"; NULL for a switch or a bare word
    const char *help;
    const char **value; // receives the text given; left alone if the option is absent
} Option;

typedef struct {
    const char *file, *item, *local; // the texts of --file, --item and --local, or NULL
} OwnKernel;

#define DEVICE_HELP "an index, cpu, gpu or part of a name (or set OPENCL_DEVICE)"
#define COURSE_VERSION "2026.12"

void parse_options(int argc, char **argv, const char *summary, const Option *options);
// Reads "30x40" into sizes[], which needs one element for each letter of the form "MxN".
void parse_size(const char *text, const char *form, size_t *sizes);

// ---- device.c: choose a device, and ask about it ----
size_t list_devices(cl_device_id devices[MAX_DEVICES]); // those of all platforms; returns how many
cl_device_id choose_device(const char *device_name);    // --device's text, or NULL for the best
void print_device(FILE *stream, cl_device_id device);   // "Device: NAME (CPU, 2 compute units)"
void device_text(cl_device_id device, cl_device_info what, char text[NAME_SIZE]);
cl_ulong device_number(cl_device_id device, cl_device_info what);
bool is_cpu(cl_device_id device);
bool speaks_opencl_1_2(cl_device_id device);               // or a later version
size_t group_limit(cl_kernel kernel, cl_device_id device); // the largest 1-D group it may run in
// Refuses a problem that the kernels' int indexes, the device or the host cannot hold. It counts
// 4-byte elements: in the largest buffer, in all buffers, and in the host's own arrays.
void require_room(cl_device_id device, double largest, double on_device, double on_host);
size_t round_up(size_t value, size_t step); // the first multiple of step that is >= value

// ---- kernel_file.c: find, read and build .cl files ----
// The path of a file in the folder of the .c file that asks, so that a copied lesson reads its own
// kernels. It is valid until the next use.
#define BESIDE_SOURCE(name) path_beside(__FILE__, name)
const char *path_beside(const char *file, const char *name);
// Finds "day01_hello/hello.cl" and the like from any working directory. An absolute path stays.
void find_course_file(const char *name, char path[PATH_SIZE]);
char *read_kernel_file(const char *name); // finds it and returns its text, which the caller frees
void print_build_log(cl_program program, cl_device_id device);
// Does day 1's step 6, from the file to the built program.
cl_program build_kernel_file(cl_context context, cl_device_id device, const char *name,
                             const char *options);
// Names the folder where PoCL compiles, and tries to write a file there. A failure sets errno.
bool can_write_pocl_cache(char folder[PATH_SIZE]);
#define POCL_CACHE_ADVICE \
    "PoCL cannot write to its cache, %s: %s\nCure: export POCL_CACHE_DIR=$(mktemp -d)"

// ---- text_file.c: read a file in whatever form an editor saved it ----
// Returns the file's text with '\n' for line ends and every line in its place; the caller frees it.
// Or returns NULL and leaves one line in `problem`, which calls the file `shown`.
char *load_text(const char *path, const char *shown, char problem[PROBLEM_SIZE]);
char *load_source(const char *path, const char *shown, char problem[PROBLEM_SIZE]); // if not blank

// ---- data.c: inputs that are varied, yet the same on every run ----
#define TYPICAL_PRODUCT (1.0 / 3.0) // root mean square of the product of two random_floats()

uint32_t next_random(uint64_t *state);             // any value of *state is a good seed
float *random_floats(size_t count, uint64_t seed); // from -1 to 1, so of mean 0; the caller frees
// Sets every bit: NaN as a float, the largest uint. A cell that nothing writes then stands out.
void poison_buffer(cl_command_queue queue, cl_mem buffer);

// ---- compare.c: check a result ----
typedef struct {
    size_t wrong;            // how many elements are off by more than the tolerance
    size_t first;            // the index of the first of them
    double expected, actual; // its two values
} Comparison;

// How far a float sum of `length` terms of mean 0 may stray from the exact sum by rounding alone.
double sum_tolerance(size_t length, double typical_term);
Comparison compare_floats(const float *actual, const double *expected, size_t count,
                          double tolerance);
void require_match(const char *what, Comparison comparison); // shows a mismatch and exits with 1

// ---- timing.c: sum up many runs ----
typedef struct {
    double median, low, high; // seconds; half of the runs lie between low and high
    size_t runs;
} Timing;

Timing summarise_times(double *seconds, size_t count); // sorts them

// ---- system.c: what differs between Linux, macOS and Windows ----
double now_seconds(void);                    // a steady clock; only differences mean anything
double host_memory_bytes(void);              // how much memory this process can hope to get
bool program_folder(char folder[PATH_SIZE]); // where the running program's own file is
void absolute_path(const char *name, char path[PATH_SIZE]); // exits if there is no such file

#endif
