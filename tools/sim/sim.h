// The simulator: a kernel and a launch go in, and values, findings and counts come out as data.
// This is all that its users need. docs/simulator.md describes the stages behind it.
//
//     kernel.cl --clang--> IR --sim_read--> module --sim_load--> kernel --sim_run--> result
#ifndef SIM_SIM_H
#define SIM_SIM_H

#include "counts.h"

enum {
    SIM_NAME_SIZE = 128, // longer names are cut
    // The limits are those of an NVIDIA H100.
    SIM_MAX_GROUP_SIZE = 1024,
    SIM_LOCAL_BYTES = 48 << 10,
    SIM_CONSTANT_BYTES = 64 << 10,
    SIM_PRIVATE_BYTES = 512 << 10,
    SIM_PRINTED_BYTES = 1 << 20,
    SIM_SLACK_BYTES = 128,
    SIM_ROOMY_FACTOR = 64, // a roomy launch, as on a CPU, has so many times the first three
};

// In the order of clang's address spaces.
typedef enum { SIM_PRIVATE, SIM_GLOBAL, SIM_CONSTANT, SIM_LOCAL } SimSpace;

void *sim_allocate(size_t count, size_t size); // calloc that ends the program rather than fail

// ---- compiling, which is left to the caller ----

// Run `clang SIM_CLANG_FLAGS FILE -o IR` in a folder where a file SIM_HEADER_NAME holds SIM_HEADER.
extern const char SIM_CLANG_FLAGS[]; // words with spaces between them
extern const char SIM_HEADER[];
#define SIM_HEADER_NAME "simulator.h"

// ---- what the simulator will not run ----

typedef enum {
    SIM_ACCEPTED,
    // The program or the launch is at fault.
    SIM_NO_SUCH_KERNEL, // name: the kernels that there are, with spaces between them
    SIM_UNDEFINED,      // name: a function or a variable that is only declared
    SIM_RECURSION,      // name: the function that calls itself
    SIM_BAD_RANGE,      // name: the rule that the sizes break
    SIM_BAD_ARGUMENT,   // name: the parameter that it does not fit
    // Nobody is at fault.
    SIM_UNSUPPORTED, // name: the type, instruction or built-in that the simulator lacks
    SIM_TOO_LARGE,   // name: what there is too much of
    SIM_UNREADABLE,  // name: what the IR should have had; line: of the IR
    SIM_CANCELLED,
} SimRefusalKind;

typedef struct {
    SimRefusalKind kind;
    char name[SIM_NAME_SIZE];
    unsigned line; // 0 if it is not known
} SimRefusal;

// ---- modules and kernels ----

typedef struct SimModule SimModule;
typedef struct SimKernel SimKernel;

typedef enum { SIM_VALUE, SIM_POINTER, SIM_IMAGE, SIM_SAMPLER } SimParameterKind;
typedef enum { SIM_READ_WRITE, SIM_READ_ONLY, SIM_WRITE_ONLY } SimPermission;

typedef struct {
    const char *name;
    const char *type; // without typedefs or qualifiers: "int", "float4*", "image2d_t"
    SimParameterKind kind;
    SimSpace space;            // that a pointer points into
    size_t size;               // of a value, in bytes
    const char *declared_type; // with its typedef, if it has one
    bool is_const, is_restrict, is_volatile;
    SimPermission image_access;
} SimParameter;

typedef struct {
    const SimParameter *parameters;
    size_t parameter_count;
    size_t required_group[3]; // from reqd_work_group_size; else 0
    // The rest is known only once the kernel is loaded. The bytes are those of its own variables.
    bool uses_sub_groups;
    uint64_t local_bytes, private_bytes;
} SimSignature;

// Both return NULL if they refuse. Any text is safe to read. A kernel needs its module to stay.
SimModule *sim_read(const char *ir, SimRefusal *refusal);
SimKernel *sim_load(const SimModule *module, const char *name, SimRefusal *refusal);
const char *sim_kernel_name(const SimModule *module, size_t index); // NULL after the last
const SimSignature *sim_declared_signature(const SimModule *module, size_t index);
const SimSignature *sim_signature(const SimKernel *kernel);
void sim_free_kernel(SimKernel *kernel); // both take NULL
void sim_free_module(SimModule *module);

// ---- a launch ----

// A bitmap has one bit for each byte of a buffer.
void sim_mark_bytes(uint8_t *bitmap, size_t from, size_t to);

typedef struct {
    void *data; // the kernel reads and changes it in place
    size_t size;
    uint8_t *read, *written; // bitmaps to which the launch adds; both are NULL if nobody asks
    const uint8_t *given;    // if it is not NULL, a byte is unset unless it is given or written
} SimBuffer;

typedef struct {
    unsigned dimensions; // 1 to 3, without the layers of an array
    bool is_array;
    size_t size[3];  // in pixels, 1 where unused; the layers of an array follow its last dimension
    size_t pitch[3]; // the bytes from one pixel to the next along each of these
    unsigned channel_order, channel_type; // OpenCL's numbers, such as CL_RGBA and CL_FLOAT
} SimImage;

size_t sim_pixel_size(const SimImage *image); // 0 if the format is not known
void sim_pack_pixel(const SimImage *image, const double colour[4], uint8_t *bytes); // from RGBA

// A value has `value` and `size`, and so has a sampler, which is a uint32_t of CLK_ flags. A
// __local pointer has only a size. Any other pointer, and an image, is the `size` bytes at `offset`
// in `buffer`; without a buffer it is a null pointer. Arguments may share a buffer.
typedef struct {
    const void *value;
    size_t size;
    const SimBuffer *buffer;
    size_t offset;
    SimPermission permission;
    SimImage image;
} SimArgument;

typedef struct {
    uint64_t number; // groups are numbered along dimension 0 first
    uint64_t weight; // its counts are taken so many times
} SimSampledGroup;

typedef struct {
    uint64_t groups, steps; // that have really run, whatever their weight
} SimProgress;

typedef struct {
    unsigned dimensions;
    size_t global[3], offset[3];
    size_t local[3]; // all 0 leaves the choice to the simulator
    const SimArgument *arguments;
    size_t argument_count;
    unsigned warp;       // 1 to MAX_WARP; 0 for DEFAULT_WARP
    bool is_roomy;       // see SIM_ROOMY_FACTOR
    uint64_t step_limit; // for all work-items together; 0 for none
    // The steps of groups that have ended do not count towards that limit, up to an even share of
    // these for each. So a launch may be long, while one that gets nowhere is still stopped soon.
    uint64_t free_steps;
    const SimSampledGroup *sample; // the groups to run; NULL for all
    size_t sample_count;
    bool undoes_part; // a sample, or a launch that is stopped, leaves the buffers as it found them
    bool flushes_denormals; // in the results of +, -, * and / on floats, as -cl-denorms-are-zero
                            // allows
    // An overrun is found in any case. With this it also takes place, as on a GPU, if it stays
    // within SIM_SLACK_BYTES of a buffer or a __local array. Each buffer must then have that much
    // to spare.
    bool has_slack;
    bool ignores_races;  // which saves time, and much memory
    bool wants_estimate; // which takes time
    bool has_fast_math;  // it is built with -cl-fast-relaxed-math, which changes only the estimate
    // If it is not NULL, it is asked many times a second whether to give up.
    bool (*is_cancelled)(void *context, SimProgress progress);
    void *context;
} SimLaunch;

// ---- findings ----

// One mistake often sets off several findings. The earlier kind is then the more likely cause. The
// comments name the fields that a kind has besides sites[0].
typedef enum {
    SIM_TOO_MUCH_MEMORY,     // space, size (cut at 2 GiB), limit, the largest array's name; no site
    SIM_INDEX_OUT_OF_BOUNDS, // array, where size and index are of one dimension or member
    SIM_OUT_OF_BOUNDS,       // array
    SIM_PIXEL_OUT_OF_BOUNDS, // name, pixel
    SIM_BAD_POINTER,         // a null pointer, or one that was made from a number
    SIM_MISALIGNED,          // array, and in `limit` the alignment that the access needs
    SIM_WRITE_TO_READ_ONLY,  // array
    SIM_READ_FROM_WRITE_ONLY, // array
    SIM_BAD_SAMPLER,          // name; the sampler does not suit the coordinates or the image
    SIM_WRONG_CHANNEL_TYPE,   // name; such as read_imagef on an image of integers
    SIM_DIVISION_BY_ZERO,     // of integers
    SIM_UNREACHABLE,          // __builtin_unreachable() was reached
    SIM_BARRIER_MISSED,       // arrived, group_size; the others have returned
    SIM_DIFFERENT_BARRIERS,   // sites[1]
    SIM_DIFFERENT_TURNS,      // sites[1]; one barrier, but in different turns of a loop
    SIM_DIFFERENT_ARGUMENTS,  // sites[1]; to a barrier, an asynchronous copy or a broadcast
    SIM_COPY_NOT_AWAITED,     // a group has ended without wait_group_events
    SIM_RACE,                 // array, sites[1], between
    SIM_SAME_VALUE_RACE,      // likewise; both work-items store the same value
    SIM_UNSET,                // origin, with its name and space
    SIM_ENDLESS_SWAP,         // an endless loop whose compare-and-swap expects one value for ever
    SIM_ENDLESS_LOOP,         // limit; this one loop took most of the steps
    SIM_TOO_MANY_STEPS,       // limit; no one loop is to blame
    SIM_FIRST_NOTE,           // the rest are legal, but may explain a wrong or slow result
    SIM_WRAPPED_UNSIGNED = SIM_FIRST_NOTE, // an unsigned / or % of a number just below 0
    SIM_DOUBLE_ARITHMETIC,
    SIM_FINDING_KINDS
} SimFindingKind;

// A blind swap is an atomic too: a compare-and-swap whose result the kernel ignores.
typedef enum { SIM_NO_ACCESS, SIM_READ, SIM_WRITE, SIM_ATOMIC, SIM_BLIND_SWAP } SimAccess;

typedef struct {      // one work-item at one line
    const char *file; // as the compiler calls it; it lives as long as the module
    unsigned line;    // 0 if it is not known
    uint64_t item[3]; // the global id
    SimAccess access;
    bool is_copy; // no work-item, but the asynchronous copy that starts on this line
} SimSite;

typedef enum { // what stands between the two sides of a race
    SIM_NOTHING_BETWEEN,
    SIM_FENCE_BETWEEN,      // a mem_fence
    SIM_WRONG_FLAG_BETWEEN, // a barrier whose flags do not cover this memory
    SIM_OTHER_GROUP,        // nothing could, as they are in different groups
} SimBetween;

typedef enum {              // where an unset value comes from
    SIM_FROM_VARIABLE,      // or from a buffer; sites[1] declares it, if it is private
    SIM_FROM_RETURN,        // the function has ended without one
    SIM_FROM_DEAD_VARIABLE, // of that function, through a pointer that has outlived it
    SIM_FROM_SHUFFLE,       // that function, at sites[1], took it from a lane that was not there
    SIM_FROM_CONSTANTS,     // the compiler has found that there is no result, as of 1 / 0
} SimOrigin;

// The same lines give a finding of one kind only once, the first time that it happens.
typedef struct {
    SimFindingKind kind;
    SimSite sites[2]; // of a race, the later access comes first

    // "array" stands for the next six fields.
    char name[SIM_NAME_SIZE];
    SimSpace space;
    uint64_t size, element_size; // in bytes; an element is what the line's own pointer steps over
    bool is_three_wide;          // the element is a vector of three, which has the room of four
    int64_t index;               // of the first element at fault; below 0 before the start

    uint64_t limit;
    int64_t pixel[3];
    SimBetween between;
    SimOrigin origin;
    unsigned arrived, group_size;
    bool is_sub_group; // a divergent barrier or function is a sub-group's, and so is group_size
} SimFinding;

// ---- the result ----

typedef struct {
    size_t from, to; // bytes of a buffer; both are 0 if there are none
} SimExtent;

typedef struct {
    SimExtent read, written;
} SimArgumentUse;

typedef struct {
    SimRefusal refusal;   // unless it is SIM_ACCEPTED or SIM_CANCELLED, the rest means nothing
    SimFinding *findings; // by kind, and then in the order in which they happened
    size_t finding_count;
    KernelCounts counts;       // groups_done is below groups if a finding cut the launch short
    char *printed;             // by printf, up to SIM_PRINTED_BYTES; never NULL
    unsigned dimensions_asked; // bit d is set if a global, local or group id of dimension d was
    SimArgumentUse *uses;      // for each argument; empty unless its buffer has bitmaps
    SimProgress progress;
    bool is_stopped; // by the limit on steps, or by a refusal
} SimResult;

// The same kernel and launch always give the same result. The kernel does not change, so several
// threads may run it at once.
SimResult sim_run(const SimKernel *kernel, const SimLaunch *launch);

typedef struct {
    SimProgress first; // of an earlier run that began with the first group
    size_t wanted;     // about so many groups are run,
    size_t affordable; // or up to so many if it takes those to cover every edge of the range
} SimSampling;

// Runs a sample of the groups, whose counts stand for all. The launch must have its local size.
SimResult sim_run_sample(const SimKernel *kernel, SimLaunch launch, SimSampling sampling);
// Runs a sample of about so many steps, for its estimate alone. The buffers stay as they are.
SimResult sim_estimate(const SimKernel *kernel, SimLaunch launch, uint64_t steps);
void sim_free_result(SimResult *result);

#endif
