// Puts the layer in front of the real OpenCL functions, and takes its notes.
#include <dlfcn.h>

#include "host.h"

// These must not stand in for the real ones inside the loader and the driver. Apple's linker sees
// to that by itself, and would keep hidden ones from the answer too.
#ifdef __APPLE__
#define ENTRY(Result, function) Result CL_API_CALL function
#else
#define ENTRY(Result, function) __attribute__((visibility("hidden"))) Result CL_API_CALL function
#endif
#include "layer/entry.inc"

enum { MAX_PLACES = 4096, REPORT_SIZE = 1024 };

typedef struct { // all the calls of one function from one line; a Site is its index
    const char *call;
    int line;
    Record failure; // the last one
    char report[REPORT_SIZE];
    const char *type; // of the objects made here
    int64_t unreleased;
    Object *retained; // an object of the driver's
} Place;

static Place places[MAX_PLACES];
static Site place_count = 1, last_failed, suspect;
static _Thread_local Record cause; // of the current call's failure, where that is known
static _Thread_local char cause_text[REPORT_SIZE / 2];

Site site_of(const char *call)
{
    Site site = 1;
    while (site < place_count && (places[site].call != call || places[site].line != layer_line()))
        site++;
    if (site == place_count && site < MAX_PLACES)
        places[place_count++] = (Place){.call = call, .line = layer_line()};
    return site < MAX_PLACES ? site : 0;
}

// Tells the judge of a failure that the answer has not dealt with, or with 0 that there is none.
static void set_suspect(Site site)
{
    if (site != suspect)
        runner_send_text(site != 0 ? places[site].failure : (Record){.kind = RECORD_FAILED_CALL},
                         site != 0 ? places[site].report : "");
    suspect = site;
}

void note(NoteKind kind, Site site, Site other, int64_t number, const char *text)
{
    Place *place = &places[site];
    if (kind == NOTE_OWES_RELEASE) {
        place->unreleased += number;
        place->type = number > 0 ? text : place->type;
    } else if (kind == NOTE_IGNORED && place->line != 0) {
        set_suspect(site);
    } else if (kind > NOTE_IGNORED && kind < NOTE_OWES_RELEASE) {
        cause = (Record){.cause = kind, .amount = number, .other_line = places[other].line};
        snprintf(cause_text, sizeof cause_text, "\n%s\n%s", text,
                 places[other].line != 0 ? places[other].call : "");
    }
}

int64_t note_source(Site site, const char *source)
{
    (void)site, (void)source;
    return 0;
}

void explain_failure(const char *detail)
{
    if (cause.cause == NOTE_SITE)
        snprintf(cause_text, sizeof cause_text, "\n%s", detail);
}

static _Noreturn void stop_for(const Place *place)
{
    Record stop = place->failure;
    stop.kind = RECORD_STOP_API;
    runner_stop(stop, "%s", place->report);
}

void layer_check(cl_int code, const char *call, int line)
{
    if (code != CL_SUCCESS && code == places[last_failed].failure.number)
        stop_for(&places[last_failed]); // the layer knows more about this failure than CHECK does
    if (code != CL_SUCCESS)
        runner_stop((Record){.kind = RECORD_STOP_API, .number = code, .line = line}, "%.*s",
                    (int)strcspn(call, "("), call);
}

// A call that should have made or built something counts as ignored only once another relies on
// it, which the layer notes. Any other counts until the same function succeeds.
static void take_outcome(const Call *call)
{
    Place *place = &places[call->site];
    if (call->code == CL_SUCCESS) {
        const NoteKind why = places[suspect].failure.cause;
        if (places[suspect].call == call->name && (why == NOTE_SITE || why == NOTE_LITTLE_ROOM))
            set_suspect(0);
        return;
    }
    place->failure = cause;
    place->failure.kind = RECORD_FAILED_CALL;
    place->failure.number = call->code;
    place->failure.line = place->line;
    snprintf(place->report, REPORT_SIZE, "%s%s", call->name, cause_text);
    last_failed = call->site;
    if (place->line == 0 || call->code == layer_machine.expected_error)
        return;
    // A real driver need not notice these, and may crash.
    if (cause.cause == NOTE_BAD_HANDLE || cause.cause == NOTE_RELEASED_HANDLE ||
        cause.cause == NOTE_RELEASED_ARGUMENT || cause.cause == NOTE_NOT_AN_ADDRESS)
        stop_for(place);
    const bool makes = call->result.role == HANDLE || call->before == before_build;
    const bool is_harmless = call->traits & RELEASES || call->code == CL_DEVICE_NOT_FOUND;
    if (suspect == 0 && !makes && !is_harmless)
        set_suspect(call->site);
}

static void check_owner(const Call *call)
{
    Object *object = last_given(call, call->parameters[0].type);
    if (object == NULL || object->made == 0 || places[object->made].line != 0 || layer_line() == 0)
        return;
    if (!(call->traits & RELEASES))
        places[call->site].retained = object;
    else if (object->references == 1)
        runner_stop((Record){.kind = RECORD_STOP_RULE, .line = layer_line()},
                    "This releases an object that the caller made and still needs. Release only "
                    "what you made.");
}

void layer_require_released(void)
{
    for (const Place *place = places; place < places + place_count; place++) {
        const Record stop = {.kind = RECORD_STOP_LEAK, .line = place->line};
        if (place->retained != NULL && place->retained->references > 1)
            runner_stop(stop, "A leak: what this %s retains is never released again.", place->call);
        if (place->line != 0 && place->unreleased > 0)
            runner_stop((Record){.kind = RECORD_STOP_LEAK,
                                 .line = place->line,
                                 .cause = NOTE_OWES_RELEASE,
                                 .amount = place->unreleased},
                        "%s\n%s\n", place->call, place->type);
    }
    last_failed = suspect = 0;
}

// Asks the driver how many bytes the answer to this query takes. Returns 0 if it does not say.
static size_t size_of_answer(const Call *call)
{
    void *object = GIVEN(call, 0, void *);
    const cl_uint what = GIVEN(call, call->count - 4, cl_uint);
    size_t size = 0;
    cl_int code = CL_INVALID_VALUE;
#define ASK(function, ...)  \
    if (IS(call, function)) \
    code = driver->function(object, __VA_ARGS__, 0, NULL, &size)
    ASK(clGetPlatformInfo, what);
    ASK(clGetDeviceInfo, what);
    ASK(clGetContextInfo, what);
    ASK(clGetCommandQueueInfo, what);
    ASK(clGetMemObjectInfo, what);
    ASK(clGetImageInfo, what);
    ASK(clGetSamplerInfo, what);
    ASK(clGetProgramInfo, what);
    ASK(clGetKernelInfo, what);
    ASK(clGetEventInfo, what);
    ASK(clGetEventProfilingInfo, what);
    ASK(clGetKernelArgInfo, GIVEN(call, 1, cl_uint), what);
    ASK(clGetProgramBuildInfo, GIVEN(call, 1, cl_device_id), what);
    ASK(clGetKernelWorkGroupInfo, GIVEN(call, 1, cl_device_id), what);
    return code == CL_SUCCESS ? size : 0;
}

static void explain_little_room(const Call *call)
{
    const size_t needed =
        call->traits & QUERIES && call->code == CL_INVALID_VALUE ? size_of_answer(call) : 0;
    if (needed > 0 && cause_text[0] == '\0' && GIVEN(call, call->count - 3, size_t) < needed)
        note(NOTE_LITTLE_ROOM, call->site, 0, (int64_t)needed, "");
}

static void arrive(Call *call)
{
    cause = (Record){0};
    cause_text[0] = '\0';
    if (call->before == count_references)
        check_owner(call);
    swap_stand_ins(call);
    flush_for(call);
    take_callback(call);
}

static void proceed(Call *call)
{
    check_range(call);
    answer_poll(call);
    if (call->traits & ENQUEUES && call->code == CL_SUCCESS)
        begin_command(call);
}

static void depart(Call *call)
{
    disguise_answer(call);
    if (IS(call, clCreateBuffer) && layer_line() != 0 && GIVEN(call, 3, void *) != NULL)
        layer_activity.bytes_written += GIVEN(call, 2, size_t);
    if (call->traits & ENQUEUES)
        end_command(call);
    complete_awaited();
    explain_missing_time(call);
    explain_little_room(call);
    take_outcome(call);
}

// The layer cannot see into what this returns. Calling it also keeps the real library linked.
void *layer_extension(cl_platform_id platform, const char *name)
{
    void *function = clGetExtensionFunctionAddressForPlatform(
        find_object(platform) != NULL ? platform : real_platform(), name);
    if (function != NULL && !overseer.trusts_strangers)
        runner_send_text((Record){.kind = RECORD_UNFOLLOWED}, name);
    overseer.trusts_strangers |= function != NULL;
    return function;
}

__attribute__((constructor(101))) static void open_layer(void)
{
    static Driver real;
#define CALL(Result, function, ...) *(void **)&real.function = dlsym(RTLD_NEXT, #function);
#include "layer/table.inc"
    driver = &real;
    overseer = (Overseer){arrive, proceed, depart, fire_callbacks, false};
}
