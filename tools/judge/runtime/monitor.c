// Follows what the device tells of a host answer: its failed calls, its faults and its activity. A
// site's place is the answer's line, and 0 in the exercise's driver.
#include "host.h"

enum { MAX_KEPT = 16 << 20, MAX_RETAINS = 256 };

LayerMachine layer_machine;
LayerActivity layer_activity;

static HostFinding last_failure;
static const char *suspect; // the call whose failure the answer has not dealt with, or NULL
static bool is_suspect_a_fault;
static int retains[MAX_RETAINS]; // the lines that have retained the driver's objects
static size_t retain_count;
static int wait_count;
static Work work;
static ProgramCost cost;

// What launches have left in their buffers, to tell the device's work from the host's. If the
// answer has its own kernels, its uploads are kept too, in the order of events.
static char kept[MAX_KEPT];
static bool is_uploaded[MAX_KEPT]; // for each byte of that
static size_t kept_size;
static bool has_lost_track; // which is never held against the answer

// ---- calls ----

static uint64_t on_call(const char *call)
{
    (void)call;
    DeviceSettings *settings = &device_settings; // a driver may change the machine at any time
    settings->empty_platforms = layer_machine.empty_platforms;
    settings->hides_device = layer_machine.hides_device;
    settings->device_type = layer_machine.device_type;
    settings->further = layer_machine.further;
    settings->group_limit = layer_machine.group_limit;
    memcpy(settings->clock, layer_machine.clock, sizeof settings->clock);
    return (uint64_t)layer_line();
}

// A failure counts until the same function succeeds, unless the call could never have been right.
static void on_success(const char *call)
{
    if (call == suspect && !is_suspect_a_fault) {
        runner_send_text((Record){.kind = RECORD_FAILED_CALL}, "");
        suspect = NULL;
    }
}

static void set_suspect(const HostFinding *failure, bool is_fault)
{
    send_finding(RECORD_FAILED_CALL, failure);
    suspect = failure->site.call;
    is_suspect_a_fault = is_fault;
}

// A call that should have made or built something counts only once another relies on it.
static void on_failure(const HostFinding *failure, bool is_fault)
{
    last_failure = *failure;
    if (failure->site.place == 0 || failure->code == layer_machine.expected_error)
        return;
    if (failure->kind == HOST_HANDLE)
        send_finding(RECORD_STOP_API, failure);
    const bool makes = strncmp(failure->site.call, "clCreate", strlen("clCreate")) == 0 ||
                       strstr(failure->site.call, "Program") != NULL;
    if (suspect == NULL && !makes && failure->code != CL_DEVICE_NOT_FOUND)
        set_suspect(failure, is_fault);
}

static void on_ignored(const HostFinding *failure)
{
    if (failure->site.place != 0)
        set_suspect(failure, true);
}

void layer_check(cl_int code, const char *call, int line)
{
    if (code == CL_SUCCESS)
        return;
    device_run_all();              // a launch before this call may show the cause
    if (code == last_failure.code) // the device knows more than CHECK does
        send_finding(RECORD_STOP_API, &last_failure);
    runner_stop((Record){.kind = RECORD_STOP_API, .number = code, .line = line}, "%.*s",
                (int)strcspn(call, "("), call);
}

// The driver need not release its own objects, nor wait for its own reads.
static void on_finding(const HostFinding *finding)
{
    const bool is_answers = finding->site.place != 0;
    if (finding->code != CL_SUCCESS ||
        (!is_answers && (finding->needs_success || finding->kind == HOST_NOTE)))
        return;
    static const RecordKind kinds[] = {[HOST_ORDER] = RECORD_STOP_ORDER,
                                       [HOST_ACCESS] = RECORD_STOP_ACCESS,
                                       [HOST_LEAK] = RECORD_STOP_LEAK,
                                       [HOST_NOTE] = RECORD_CLUE};
    send_finding(kinds[finding->kind], finding);
}

static void on_lack(const char *what)
{
    runner_send_text((Record){.kind = RECORD_LACK}, what);
}

static void on_reference(Site made, int change, unsigned references_left)
{
    if (made.place != 0 || layer_line() == 0)
        return;
    if (references_left == 0)
        runner_stop((Record){.kind = RECORD_STOP_RULE, .line = layer_line()},
                    "This releases an object that the caller made and still needs. Release only "
                    "what you made.");
    if (change > 0 && retain_count < MAX_RETAINS)
        retains[retain_count++] = layer_line();
    if (change < 0 && retain_count > 0)
        retain_count--;
}

// ---- activity ----

static void on_platform_list(cl_uint fetched)
{
    if (layer_line() != 0 && fetched > layer_activity.platforms_fetched)
        layer_activity.platforms_fetched = fetched;
}

static void on_host_data(size_t bytes)
{
    if (layer_line() == 0)
        return;
    layer_activity.bytes_written += bytes;
    cost.copy_ns += (uint64_t)(1e9 * estimate_copy(COPY_PAGEABLE, (double)bytes));
}

static void on_wait(void)
{
    wait_count += layer_line() != 0;
}

static void on_command(const CommandFacts *command)
{
    LayerActivity *activity = &layer_activity;
    const Range *range = command->range;
    if (command->site.place == 0)
        return;
    cost.copy_ns += (uint64_t)(1e9 * command->copy_seconds);
    if (range != NULL) {
        activity->launches++;
        activity->launch_queue = command->queue;
        for (size_t d = 0; d < 3; d++) {
            activity->global[d] = range->global[d];
            activity->local[d] = range->has_chosen_groups ? 0 : range->local[d];
        }
    }
    if (command->reads) {
        activity->bytes_read += command->host_bytes;
        activity->read_queue = command->queue;
        activity->waits_before_read = wait_count;
    } else {
        activity->bytes_written += command->host_bytes;
    }
    if (command->writes && (command->host_bytes > 0 || activity->write_queue == NULL))
        activity->write_queue = command->queue;
    if (command->fills_host_memory && !command->blocks)
        runner_send((Record){.kind = RECORD_LATE_READ, .line = layer_line()}, NULL);
}

static void on_counts(const LaunchFacts *launch, const KernelCounts *counts, Coverage coverage)
{
    (void)coverage; // a case that has a budget is watched whole
    if (counts == NULL)
        return;
    add_work(&work, &counts->work);
    if (launch->site.place == 0)
        return;
    layer_activity.flops += counts->work.flops;
    cost.launch_ns += (uint64_t)(1e9 * counts->estimate.seconds);
}

static void on_launch_end(const char *real_device, bool has_failed)
{
    if (has_failed && real_device != NULL)
        runner_stop((Record){.kind = RECORD_STOP_CRASH},
                    "A launch of this case is so large that %s had to compute it, and crashed. "
                    "The usual cause is an index that leads outside its buffer.",
                    real_device);
}

static void keep(const void *data, size_t size, bool is_upload)
{
    has_lost_track |= size > MAX_KEPT - kept_size;
    if (has_lost_track)
        return;
    memcpy(kept + kept_size, data, size);
    memset(is_uploaded + kept_size, is_upload, size);
    kept_size += size;
}

static void on_kernel_output(Site launch, const void *data, size_t size)
{
    if (launch.place != 0)
        keep(data, size, false);
}

static void on_upload(const void *data, size_t size)
{
    if (runner_answer_name() != NULL)
        keep(data, size, true);
}

const Monitor monitor = {.on_call = on_call,
                         .on_success = on_success,
                         .on_failure = on_failure,
                         .on_ignored = on_ignored,
                         .on_finding = on_finding,
                         .on_lack = on_lack,
                         .on_reference = on_reference,
                         .on_platform_list = on_platform_list,
                         .on_host_data = on_host_data,
                         .on_upload = on_upload,
                         .on_command = on_command,
                         .on_wait = on_wait,
                         .on_build = note_build,
                         .on_counts = on_counts,
                         .on_launch_end = on_launch_end,
                         .on_kernel_finding = send_kernel_finding,
                         .on_kernel_output = on_kernel_output,
                         .owns_pages = is_whole_block,
                         .on_bad_access = stop_if_guarded};

// ---- for the exercise's driver ----

size_t layer_group_limit(cl_kernel kernel)
{
    size_t limit = 0;
    CHECK(clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                                   NULL));
    return limit;
}

bool layer_is_device(cl_device_id device)
{
    return device_is_known(device);
}

LayerHistory layer_history(void)
{
    device_run_all();
    return (LayerHistory){.bytes = kept, .is_uploaded = is_uploaded, .size = kept_size};
}

void layer_require_delivered(void)
{
    device_check_reads("the function returned");
}

void layer_require_released(void)
{
    if (retain_count > 0)
        runner_stop((Record){.kind = RECORD_STOP_LEAK, .line = retains[0]},
                    "A leak: what this call retains is never released again.");
    device_check_leaks();
}

void layer_forget_commands(void)
{
    device_run_all();
    wait_count = 0;
}

void require_from_device(const void *result, size_t size, const char *text)
{
    device_run_all();
    const char *first = memmem(kept, kept_size, result, size);
    const bool is_missing = first == NULL && !has_lost_track;
    if (is_missing || (first != NULL && is_uploaded[first - kept]))
        runner_send_text((Record){.kind = RECORD_RULE_IF_RIGHT}, text);
}

// ---- a case ----

void begin_monitoring(const Case *item)
{
    layer_machine = (LayerMachine){0};
    layer_activity = (LayerActivity){0};
    last_failure = (HostFinding){0};
    work = (Work){0};
    cost = (ProgramCost){0};
    suspect = NULL;
    wait_count = 0;
    retain_count = 0;
    kept_size = 0;
    has_lost_track = false;
    device_settings.folder = ".";
    device_settings.watches_all_groups = !item->is_large || item->budget_count > 0;
    device_settings.real_driver = device_settings.watches_all_groups ? NULL : "./" REAL_DRIVER_FILE;
}

void end_monitoring(void)
{
    device_run_all();
    device_check_buffers();
    runner_send((Record){.kind = RECORD_WORK, .size = sizeof work}, &work);
    cost.launches = (uint64_t)layer_activity.launches;
    cost.copied_bytes = layer_activity.bytes_written + layer_activity.bytes_read;
    runner_send((Record){.kind = RECORD_COST, .size = sizeof cost}, &cost);
}
