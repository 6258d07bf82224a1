// What the device's own files share. Each part names the file that holds its code.
#ifndef DEVICE_OBJECTS_H
#define DEVICE_OBJECTS_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_0_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#pragma GCC visibility push(default) // a program sees OpenCL's functions, and nothing else
#include <CL/cl.h>
#include <CL/cl_ext.h>
#pragma GCC visibility pop
#undef CL_TARGET_OPENCL_VERSION // common/ sets it too, though now to no effect

#include <fenv.h>
#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include "device.h"
#include "files.h"

#define NOTIFY(hook, ...) (monitor.hook != NULL ? monitor.hook(__VA_ARGS__) : (void)0)

enum {
    MAX_LISTED = 33,        // platforms, or devices
    MAX_VALUE_BYTES = 4096, // of a kernel's argument
    BUFFER_ALIGNMENT = 128,
    MAX_IMAGE_SIDE = 32768,
    MAX_IMAGE_LAYERS = 2048,      // and the longest side of one with three dimensions
    MAX_BUFFER_BYTES = INT32_MAX, // the simulator's pointers reach no further
};

// ---- handles.c: every object starts with an Object, and is never freed ----

typedef enum {
    PLATFORM,
    DEVICE,
    CONTEXT,
    QUEUE,
    MEMORY,
    SAMPLER,
    PROGRAM,
    KERNEL,
    EVENT,
    OBJECT_TYPES
} ObjectType;

typedef struct Callback { // the program's function, which is called without the lock
    void(CL_CALLBACK *for_context)(cl_context, void *);
    void(CL_CALLBACK *for_memory)(cl_mem, void *);
    void(CL_CALLBACK *for_program)(cl_program, void *);
    void(CL_CALLBACK *for_event)(cl_event, cl_int, void *);
    void *object, *user_data;
    cl_int status;
    double since;
    struct Callback *next;
} Callback;

typedef struct Object {
    const void *dispatch; // the loader finds the driver's functions here
    ObjectType type;
    unsigned references; // the program's
    unsigned holders;    // the objects and commands that need it
    bool is_lent;        // the program has got it from a query, and may use it while it is held
    Site made, released;
    Callback *destructors;
    void (*destroy)(void *object); // frees what it holds; may be NULL
    struct Object *next;           // in the list of all
} Object;

extern const void *dispatch_table; // NULL unless there is a loader

void *new_object(size_t size, ObjectType type, void (*destroy)(void *object));
void *hand_out(void *handle); // gives the program its first reference
void *hold(void *object);     // both take NULL
void drop(void *object);
Object *find_object(const void *handle); // NULL if the program was never given it
Object *first_object(void);
bool check_handle(const void *handle, ObjectType type);
void add_destructor(void *handle, Callback callback);
void forget_objects(void); // in a forked child, which is not to blame for its parent's

// ---- calls.c: the lock, and the error code of the current call ----

typedef struct Failure {
    HostFinding finding;
    bool is_reported;      // or it follows from a failure that is
    bool is_fault_at_exit; // it is reported at the end, unless a retry has cleared this
    size_t start; // its first byte, or the hash of its range's offsets; a retry has the same
    struct Failure *next;
} Failure;

typedef struct {
    Site site;
    ObjectType makes; // OBJECT_TYPES for nothing
    cl_int *errcode_ret;
    cl_int code;
    Failure *failure;       // NULL while all is well
    bool is_fault;          // whatever the program does next
    bool suppresses_report; // its failure follows from an earlier one, or is the device's
    fenv_t host_floats;
    locale_t host_locale;
    int host_errno;
} Call;

// Every OpenCL function starts with one of the first two. They hold the lock until it returns. The
// second is for one that makes an object, and in the end stores its code unless errcode_ret is
// NULL.
#define BEGIN_CALL() BEGIN_NAMED_CALL(__func__, OBJECT_TYPES, NULL)
#define BEGIN_MAKING(type, errcode_ret) BEGIN_NAMED_CALL(__func__, type, errcode_ret)
#define BEGIN_OWN_WORK() BEGIN_NAMED_CALL(NULL, OBJECT_TYPES, NULL)
#define BEGIN_NAMED_CALL(name, type, errcode_ret) \
    Call call __attribute__((cleanup(end_call))); \
    begin_call(&call, name, type, errcode_ret)

extern _Thread_local Call *current_call; // NULL outside the device

void begin_call(Call *call, const char *name, ObjectType makes, cl_int *errcode_ret);
void end_call(Call *call);
void let_others_call(void); // for a moment
void call_soon(Callback callback);

typedef struct { // the last three parameters of a clGet...Info
    size_t room;
    void *value;
    size_t *size_ret;
} Query;

// These return the call's code.
cl_int answer(Query query, const void *data, size_t size);
cl_int answer_text(Query query, const char *text);
cl_int answer_handle(Query query, void *object);
cl_int answer_unknown(void);
#define ANSWER(query, type, value) answer(query, &(type){value}, sizeof(type))

// ---- failures.c: a failed call is a fault only once the program relies on it ----

// These fail the current call. The last two name the cause, and return false. A misuse cannot be
// right, and is a fault at once.
void refuse_plainly(cl_int code);
bool refuse(cl_int code, const char *format, ...) PRINTF_LIKE(2, 3);
bool report_misuse(HostFinding finding, const char *format, ...) PRINTF_LIKE(2, 3);
cl_int report_unsupported(cl_int code, const char *what); // nobody is at fault; it returns the code

static inline bool require(bool condition, cl_int code)
{
    if (!condition)
        refuse_plainly(code);
    return condition;
}

void add_likely_cause(HostFinding *failure);
bool report_if_ignored(Failure *failure); // the current call relies on it; false if it is NULL
void report_reliance(Failure *failure, Site relying); // an earlier call has relied on it
size_t count_failures(void);
bool has_ignored_error(void); // after which it is no news that results are missing
void report_finding(HostFinding finding, const char *format, ...) PRINTF_LIKE(2, 3);
void report_failures_at_exit(void);
void note_not_made(const Call *call);    // at its end
Failure *last_not_made(ObjectType type); // or NULL

// ---- platforms.c, device_info.c and contexts.c ----

struct _cl_platform_id {
    Object object;
};

struct _cl_device_id {
    Object object;
    cl_platform_id platform;
    cl_device_type type;
};

struct _cl_context {
    Object object;
    cl_device_id devices[MAX_LISTED];
    cl_uint device_count;
    cl_context_properties properties[5];
    size_t property_count; // with the 0 that ends them
};

bool check_device_type(cl_device_type type);
// A platform of NULL is the first.
cl_uint find_devices(cl_platform_id platform, cl_device_type type, cl_device_id *found);
bool check_devices(cl_context context, cl_uint count, const cl_device_id *devices);
size_t kernel_group_limit(void);

// ---- host_memory.c: the program's own memory, while a command may use it ----

typedef struct HostRange HostRange;
typedef enum {
    HOST_SOURCE,
    HOST_DESTINATION,
    HOST_MAPPED,   // the device's own memory, until its map has run
    HOST_UNMAPPED, // the same, from the call to unmap it
    HOST_BUFFER    // the array behind CL_MEM_USE_HOST_PTR
} HostRole;

void catch_bad_accesses(void);
uint64_t hash_memory(const void *memory, size_t size);
HostRange *claim_host_range(char *start, size_t size, HostRole role, bool is_guarded);
bool release_host_range(HostRange *range, bool is_checked); // false if it is gone; NULL is fine
bool is_still_there(char *start, size_t size);
void notice_invalid_operation(void); // these two have happened since the program's last call
void notice_bad_address(void);
char *allocate_mapped(size_t size); // NULL if there is no room
void retire_mapped(char *memory, size_t size, Site unmap);

// ---- memory.c, images.c, samplers.c and usage.c ----

typedef struct { // where a box of bytes lies, in a buffer or on the host
    cl_mem memory;
    char *host;
    size_t offset, pitches[2]; // those of a row and a slice
} Endpoint;

typedef struct Mapping {
    Endpoint side;
    size_t box[3];
    char *host;
    bool reads, writes, discards;
    bool is_ending; // its unmap has been enqueued
    cl_event map;
    uint64_t hash; // of the copy that the host got, if that is only for reading
    struct Mapping *next;
} Mapping;

typedef struct { // of a buffer, by a command that has run
    cl_event command;
    SimExtent bytes;
    bool writes;
    bool has_gaps; // as a rectangle has
} Access;

enum { KEPT_ACCESSES = 32 };

typedef struct { // the bytes of a buffer, which its sub-buffers share
    SimBuffer buffer;
    char *file; // that holds them once the real driver has needed them; else NULL
    uint8_t *host_wrote, *host_read;                // bitmaps, like the buffer's own
    bool counts_as_written;                         // for all that is known
    bool may_have_read_more, may_have_written_more; // see BufferUse
    bool has_unset_read, is_reviewed;
    char name[SIM_NAME_SIZE];
    Site last_host_write, last_host_read;
    Failure *failed_write, *failed_launch, *failed_read;
    Access accesses[KEPT_ACCESSES]; // the latest
    size_t access_count;
    Mapping *mappings;

    // With CL_MEM_USE_HOST_PTR, the device has a copy, as a GPU with its own memory does.
    HostRange *host_range;
    bool is_loaded, has_changed;
    uint64_t host_hash;
    cl_event unread_launch; // whose results no later command has read
} Storage;

struct _cl_mem {
    Object object;
    cl_context context;
    cl_mem_object_type type;
    cl_mem_flags flags;
    cl_mem parent, whole; // the second is itself if it has no parent
    size_t offset, size;
    char *host_ptr;   // only with CL_MEM_USE_HOST_PTR
    Storage *storage; // that of `whole`
    SimImage image;   // a buffer's has only pitches, which are 0
};

struct _cl_sampler {
    Object object;
    cl_context context;
    cl_bool normalized_coords;
    cl_addressing_mode addressing_mode;
    cl_filter_mode filter_mode;
};

bool check_memory_flags(cl_mem_flags flags, const void *host_ptr);
cl_mem new_memory(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr);
cl_mem new_part(cl_mem parent, cl_mem_flags flags, size_t offset, size_t size);
bool check_buffer(cl_mem memory);
bool check_inside(cl_mem buffer, size_t offset, size_t size);
bool check_image(cl_mem memory);
uint32_t sampler_bits(cl_sampler sampler); // its CLK_ flags

void load_host_data(cl_mem memory); // before a command uses it
void note_host_data(cl_mem memory); // the host's array may have changed, and rightly so
void check_host_data(cl_mem memory, Site launch);
void note_unwritten_read(cl_event command, cl_mem memory, size_t count, size_t first);
size_t count_unwritten(const Storage *storage, size_t from, size_t to, size_t *first);
void review_buffer(cl_mem whole);

// ---- queues.c, events.c, schedule.c and conflicts.c ----

struct _cl_command_queue {
    Object object;
    cl_context context;
    cl_device_id device;
    cl_command_queue_properties properties;
    cl_event barrier; // every later command waits for it; in order, that is simply the last
    size_t flushed;   // the commands with a lower number are
};

typedef struct Transfer Transfer;
typedef struct Launch Launch;

typedef enum { COMPUTE_ENGINE, UPLOAD_ENGINE, DOWNLOAD_ENGINE, ENGINES } EngineKind;
enum { QUEUED, SUBMITTED, STARTED, ENDED, TIMESTAMPS };

struct _cl_event { // a command, or a user event
    Object object;
    cl_context context;
    cl_command_queue queue;
    cl_command_type type;
    cl_int status;
    size_t number;     // they count from 0
    uint64_t ready_at; // the tick from which the host's calls allowed it to run
    uint64_t run_at;   // the tick at which it did
    cl_event *after;   // what it waits for
    size_t after_count;
    size_t mark; // see mark_earlier()
    const void *thread;
    size_t failures_before;               // see count_failures()
    unsigned status_polls, time_polls[5]; // how often the host has asked for each
    cl_ulong times[TIMESTAMPS];
    EngineKind engine;
    double seconds;        // that it would take there
    Failure *failed_query; // of its times
    Transfer *transfer;    // at most one of these two
    Launch *launch;
};

typedef struct { // the last three parameters of a clEnqueue...
    cl_uint count;
    const cl_event *list;
    cl_event *event_ret;
} Events;

bool check_queue(cl_command_queue queue, Events events);
bool check_same_context(cl_context one, cl_context other);
cl_event new_command(cl_command_queue queue, cl_command_type type, Events events);
void submit(cl_event command, Events events, CommandFacts facts); // and waits, if that says so
cl_event new_user_event(cl_context context);
void close_user_event(cl_event event, cl_int status);
bool has_open_user_event(void);
void flush(cl_command_queue queue);
bool is_flushed(cl_event command);
bool run_up_to(cl_event command); // false if a user event holds it back
void wait_for(cl_event command);
void finish(cl_command_queue queue);
bool comes_after(cl_event later, cl_event earlier);
void forget_commands(void); // in a forked child
void call_back_if_due(void);
void forget_callbacks(void);                            // likewise
void note_overtaking(cl_event command, cl_event other); // which was enqueued before it
void note_access(cl_mem memory, Access access);

// ---- transfers.c, buffer_commands.c, image_commands.c and maps.c ----

struct Transfer {
    Endpoint from, to;
    size_t box[3];                     // bytes, rows and slices
    uint8_t pattern[BUFFER_ALIGNMENT]; // for a fill, which has no `from`
    size_t pattern_size;
    Mapping *mapping;
    bool is_abandoned;
    HostRange *range;
};

void fill_in_pitches(Endpoint *side, const size_t box[3]);
size_t span_of(const Endpoint *side, const size_t box[3]); // from its first byte to its last
void enqueue_transfer(cl_command_queue queue, cl_command_type type, Transfer transfer, bool blocks,
                      Events events);
size_t start_of_row(const Endpoint *side, size_t row, size_t slice); // in the whole buffer
void abandon_read(cl_event command, const char *who_ended);          // if it is one
void run_transfer(cl_event command, bool is_cancelled);
void note_failed_transfer(cl_mem memory, size_t offset, bool is_write);
bool check_buffer_bytes(cl_command_queue queue, cl_mem buffer, size_t offset, size_t size);
bool check_pixels(cl_command_queue queue, cl_mem image, const size_t *origin, const size_t *region,
                  Endpoint *side, size_t box[3]);
bool check_host_access(cl_mem memory, bool reads, bool writes);
bool check_no_overlap(const Endpoint *from, const Endpoint *to, const size_t box[3]);
void begin_mapping(Mapping *mapping); // once its map has run
void end_mapping(Mapping *mapping, Site unmap);

// ---- programs.c, builds.c, compiler.c, kernels.c and arguments.c ----

typedef struct History History;

typedef struct { // one __kernel function of a built program
    const char *name;
    const SimSignature *signature;
    SimKernel *loaded; // NULL if the simulator cannot run it
    SimRefusal refusal;
    History *history;        // NULL until it has been launched
    bool has_had_group_size; // in a launch that was accepted
} KernelCode;

struct _cl_program {
    Object object;
    cl_context context;
    char *source;       // as it was given; NULL if it came from a binary, or was linked
    char *named_source; // with #line directives; of a linked one, that of all its parts
    char *options, *log, *ir;
    char *headers; // a line for each file that it includes, with its hash; or the word "linked"
    cl_build_status status;
    cl_program_binary_type binary_type;
    bool hides_parameters; // from clGetKernelArgInfo
    uint64_t number;       // of its build
    Failure *failure;
    SimModule *module;
    KernelCode *kernels;
    size_t kernel_count;
    unsigned kernel_objects;
};

typedef struct {
    bool is_set;
    size_t size;
    void *value; // NULL for a buffer, an image or local memory
    cl_mem memory;
    cl_sampler sampler;
    Failure *failure;
    Failure *not_made; // a buffer, for which this null pointer may stand
    Site site;         // that has set it
} KernelArgument;

struct _cl_kernel {
    Object object;
    cl_program program;
    KernelCode *code;
    KernelArgument *arguments;
    Failure *failure; // of an argument that it does not have
};

typedef struct {
    const char *name, *text;
} Header;

// These two set the program's `ir` and `log`, and return whether clang has succeeded.
bool compile_source(cl_program program, const Header *headers, size_t header_count);
bool link_parts(cl_program program, const cl_program *parts, size_t count);
bool can_be_compiled_again(cl_program program); // from its source and options, to the same code
bool translate_options(const char *options, Strings *words); // false if one is not known
bool has_option(cl_program program, const char *option);
cl_program new_program(cl_context context);
void unload_program(cl_program program);
char *list_kernel_names(cl_program program, const char *separator); // the caller frees it

typedef struct {
    char text[2 * SIM_NAME_SIZE]; // "2 (float* out)"
} ParameterName;

ParameterName name_parameter(cl_kernel kernel, size_t index);
uint64_t local_bytes(cl_kernel kernel);
KernelArgument *copy_arguments(cl_kernel kernel);
void free_arguments(KernelArgument *arguments, size_t count);

// ---- launches.c, simulation.c, watching.c, sample.c and real_launch.c ----

struct Launch {
    cl_kernel kernel;
    KernelArgument *arguments; // as they were when it was enqueued
    size_t argument_count;
    LaunchFacts facts;
};

bool may_write(const Launch *launch, size_t index);
void note_finish(void); // to call clFinish after a launch has failed is to rely on it
void free_launch(Launch *launch);
bool run_launch(cl_event command); // false if it could not be computed
void free_history(History *history);
// It runs all groups if `sampling` is NULL.
SimResult simulate(const Launch *launch, SimLaunch settings, const SimSampling *sampling,
                   bool is_watched);
void report_kernel_findings(const Launch *launch, const SimResult *result);
void note_uses(cl_event command, const SimArgumentUse *uses, bool is_exact); // `uses` may be NULL

// ---- clock.c ----

// Pinned memory is host memory that the card can copy at full speed.
void note_pinned(const char *start, size_t size);
void forget_pinned(const char *start);
void estimate_transfer(cl_event command); // sets its engine and its seconds
void stamp_enqueue(cl_event command);
void stamp_user_event(cl_event event); // as the host ends it
void stamp_run(cl_event command);
void stamp_wait(cl_event command); // the host knows that it has ended

// ---- real_launch.c ----

typedef enum { REAL_DONE, REAL_UNABLE, REAL_CRASHED } RealOutcome;
RealOutcome run_on_real_driver(const Launch *launch);
const char *real_device_name(void);
void free_storage_bytes(Storage *storage);
void forget_real_driver(void); // in a forked child

#endif
