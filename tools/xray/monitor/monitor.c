// Passes all that the device finds on to xray. Without xray, the device runs and tells nobody.
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <search.h>
#include <unistd.h>

#include "monitor.h"

enum { MAX_FRAMES = 16, LIST_LIMIT = 4 << 20 };

typedef struct {
    FILE *stream;
    char *bytes;
    size_t size;
} Record;

static int pipe_file = -1, lock_file = -1;

// ---- starting and ending ----

char **read_list(const char *name)
{
    Strings list = {allocate(1, sizeof(char *)), 0};
    const Bytes all = read_untrusted(device_settings.folder, name, LIST_LIMIT);
    for (size_t at = 0; at < all.size; at += strlen(all.data + at) + 1)
        add_string(&list, "%s", all.data + at);
    free(all.data);
    return list.items;
}

// This waits for the first call, since most processes that load device.so never make one.
static void connect_to_xray(void)
{
    const char *folder = getenv(FOLDER_VARIABLE), *warp = getenv(WARP_VARIABLE);
    device_settings.watches_all_groups = folder == NULL || getenv(ALL_GROUPS_VARIABLE) != NULL;
    if (folder == NULL)
        return;
    char path[PATH_SIZE];
    make_path(path, "%s/" LOCK_FILE, folder);
    lock_file = open(path, O_WRONLY | O_CLOEXEC);
    make_path(path, "%s/" PIPE_FILE, folder);
    pipe_file = open(path, O_RDWR | O_CLOEXEC); // so a write raises no SIGPIPE, even without xray
    device_settings.warp = warp != NULL ? (unsigned)strtoul(warp, NULL, 10) : 0;
    device_settings.folder = format_text("%s", folder);
    device_settings.real_driver = format_text("%s/" REAL_DRIVER_FILE, folder);
    device_settings.real_driver_environment = read_list(ENVIRONMENT_FILE);
}

__attribute__((destructor)) static void end_program(void)
{
    device_finish();
}

// ---- records ----

static void add(Record *record, const void *data, size_t size)
{
    if (record->stream == NULL || fwrite(data, 1, size, record->stream) != size)
        fail(EXIT_FAILURE, "the host has no memory left");
}

static void add_text(Record *record, const char *text)
{
    add(record, text != NULL ? text : "", (text != NULL ? strlen(text) : 0) + 1);
}

static void begin(Record *record, RecordKind kind, const void *data, size_t size)
{
    record->stream = open_memstream(&record->bytes, &record->size);
    add(record, &(RecordStart){kind, 0, getpid()}, sizeof(RecordStart));
    add(record, data, size);
}

// The processes share one pipe, so each locks it for a whole record.
static void send(Record *record)
{
    if (fclose(record->stream) != 0)
        fail(EXIT_FAILURE, "the host has no memory left");
    ((RecordStart *)(void *)record->bytes)->size = (uint32_t)(record->size - sizeof(RecordStart));
    while (pipe_file >= 0 && lockf(lock_file, F_LOCK, 0) != 0 && errno == EINTR)
        continue;
    for (size_t done = 0; done < record->size && pipe_file >= 0;) {
        const ssize_t count = write(pipe_file, record->bytes + done, record->size - done);
        if (count < 0 && errno != EINTR)
            pipe_file = -1;
        done += count > 0 ? (size_t)count : 0;
    }
    if (pipe_file >= 0 && lockf(lock_file, F_ULOCK, 0) != 0)
        pipe_file = -1;
    free(record->bytes);
}

static void send_plain(RecordKind kind, const void *data, size_t size, const char *text)
{
    Record record;
    begin(&record, kind, data, size);
    add_text(&record, text);
    send(&record);
}

// ---- calls ----

static int compare_places(const void *one, const void *other)
{
    return memcmp(one, other, sizeof(uint64_t));
}

static bool is_new(uint64_t place)
{
    static void *known;
    if (tfind(&place, &known, compare_places) != NULL)
        return false;
    if (tsearch(memcpy(allocate(1, sizeof place), &place, sizeof place), &known, compare_places) ==
        NULL)
        fail(EXIT_FAILURE, "the host has no memory left");
    return true;
}

static void send_site(uint64_t place, const char *call, void *const *frames, size_t count)
{
    char own[PATH_SIZE] = "", path[PATH_SIZE];
    uint64_t address;
    find_module(&pipe_file, own, &address);
    Record record;
    begin(&record, RECORD_SITE, &place, sizeof place);
    add_text(&record, call);
    for (size_t i = 0; i < count; i++) { // a frame holds the address after its call
        if (find_module((const char *)frames[i] - 1, path, &address) && strcmp(path, own) != 0) {
            add(&record, &address, sizeof address);
            add_text(&record, path);
        }
    }
    send(&record);
}

// A place stands for a call, the stack that has led to it, and the process.
static uint64_t on_call(const char *call)
{
    static uint64_t seed;
    if (seed == 0) {
        connect_to_xray();
        seed = (uint64_t)(now_seconds() * 1e9); // a process may exec another, with the same id
    }
    void *frames[MAX_FRAMES];
    const size_t count = pipe_file >= 0 ? (size_t)backtrace(frames, MAX_FRAMES) : 0;
    const uint64_t place = add_to_hash(add_to_hash(seed + (uint64_t)getpid(), bytes_of(call)),
                                       (Bytes){(char *)frames, count * sizeof *frames});
    if (is_new(place))
        send_site(place, call, frames, count);
    return place;
}

static void on_failure(const HostFinding *failure, bool is_fault)
{
    (void)is_fault;
    send_plain(RECORD_FAILURE, failure, sizeof *failure, NULL);
}

static void on_finding(const HostFinding *finding)
{
    send_plain(RECORD_FINDING, finding, sizeof *finding, NULL);
}

static void on_lack(const char *what)
{
    send_plain(RECORD_LACK, "", 0, what);
}

static void on_host_data(size_t bytes)
{
    const double seconds = estimate_copy(COPY_PAGEABLE, (double)bytes);
    send_plain(RECORD_COPY, &seconds, sizeof seconds, NULL);
}

static void on_command(const CommandFacts *command)
{
    if (command->copy_seconds > 0)
        send_plain(RECORD_COPY, &command->copy_seconds, sizeof command->copy_seconds, NULL);
    if (command->fills_host_memory && !command->blocks && command->host_bytes < 2 * page_size())
        send_plain(RECORD_SMALL_READ, "", 0, NULL);
}

static void on_build(const Build *build)
{
    char folder[PATH_SIZE];
    Record record;
    begin(&record, RECORD_BUILD, build, sizeof *build);
    add_text(&record, getcwd(folder, sizeof folder));
    add_text(&record, build->source);
    add_text(&record, build->log);
    send(&record);
}

static void on_buffer_use(const BufferUse *use)
{
    send_plain(RECORD_BUFFER, use, sizeof *use, NULL);
}

static void on_end(void)
{
    send_plain(RECORD_END, "", 0, NULL);
}

static void on_bad_access(const void *address, Site call)
{
    (void)address;
    if (call.call != NULL)
        send_plain(RECORD_CRASH, &call, sizeof call, NULL);
}

// ---- launches ----

static void on_progress(const LaunchFacts *launch, uint64_t groups_done, const char *real_device)
{
    Record record;
    begin(&record, RECORD_PROGRESS, launch, sizeof *launch);
    add(&record, &groups_done, sizeof groups_done);
    add_text(&record, real_device);
    send(&record);
}

// Each line is followed by its file and its uses, and each use by only as many cells as it has.
static void send_counts(const LaunchFacts *launch, const KernelCounts *counts, Coverage coverage)
{
    Record record;
    begin(&record, RECORD_COUNTS, launch, sizeof *launch);
    add(&record, &coverage, sizeof coverage);
    if (counts != NULL)
        add(&record, counts, sizeof *counts);
    for (size_t i = 0; counts != NULL && i < counts->line_count; i++) {
        const LineCounts *line = &counts->lines[i];
        add(&record, line, sizeof *line);
        add_text(&record, line->file);
        for (const ArrayUse *use = line->uses; use < line->uses + line->use_count; use++)
            add(&record, use,
                offsetof(ArrayUse, footprint.cells) + use->footprint.count * sizeof(Cell));
    }
    send(&record);
}

static void on_launch_end(const char *real_device, bool has_failed)
{
    send_plain(RECORD_LAUNCH_END, &has_failed, sizeof has_failed, real_device);
}

static void send_kernel_finding(RecordKind kind, const KernelFinding *found)
{
    Record record;
    begin(&record, kind, found, sizeof *found);
    add_text(&record, found->finding.sites[0].file);
    add_text(&record, found->finding.sites[1].file);
    send(&record);
}

static void on_kernel_finding(const KernelFinding *found)
{
    send_kernel_finding(RECORD_KERNEL_FINDING, found);
}

static void on_unfinished_loop(const KernelFinding *found)
{
    send_kernel_finding(RECORD_LOOP, found);
}

const Monitor monitor = {.on_call = on_call,
                         .on_failure = on_failure,
                         .on_finding = on_finding,
                         .on_lack = on_lack,
                         .on_host_data = on_host_data,
                         .on_command = on_command,
                         .on_build = on_build,
                         .find_source_file = find_source_file,
                         .on_progress = on_progress,
                         .on_counts = send_counts,
                         .on_launch_end = on_launch_end,
                         .on_kernel_finding = on_kernel_finding,
                         .on_unfinished_loop = on_unfinished_loop,
                         .on_buffer_use = on_buffer_use,
                         .on_end = on_end,
                         .set_watchpoints = set_watchpoints,
                         .end_watchpoints = end_watchpoints,
                         .on_bad_access = on_bad_access};
