// Has the machine's real driver compute a launch. That driver is in a process of its own, so it can
// neither disturb the program nor take it down.
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "objects.h"
#include "real_launch.h"

static struct {
    pid_t process; // 0 if it is not running
    bool is_absent;
    int requests[2], replies; // with both ends of that pipe open here, a write raises no SIGPIPE
    char request_path[PATH_SIZE];
    RealReply reply;
} helper;

const char *real_device_name(void)
{
    return helper.reply.device;
}

void forget_real_driver(void)
{
    if (helper.process != 0) {
        close(helper.requests[0]);
        close(helper.requests[1]);
        close(helper.replies);
    }
    helper.process = 0;
}

// ---- buffers ----

void free_storage_bytes(Storage *storage)
{
    if (storage->file == NULL) {
        free(storage->buffer.data);
        return;
    }
    munmap(storage->buffer.data, storage->buffer.size + SLACK_BYTES);
    unlink(storage->file);
    free(storage->file);
}

// Writing all of it now means that a full disk shows here, and not as a crash later.
static bool move_to_file(Storage *storage)
{
    const size_t size = storage->buffer.size;
    struct rlimit limit;
    if (storage->file != NULL)
        return true;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || size + SLACK_BYTES > limit.rlim_cur)
        return false;
    char *path = format_text("%s/buffer-XXXXXX", device_settings.folder);
    const int descriptor = mkstemp(path);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "w+") : NULL;
    void *mapped = MAP_FAILED;
    if (file != NULL && fwrite(storage->buffer.data, 1, size, file) == size && fflush(file) == 0 &&
        ftruncate(descriptor, (off_t)(size + SLACK_BYTES)) == 0)
        mapped = mmap(NULL, size + SLACK_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (file != NULL)
        fclose(file);
    if (mapped == MAP_FAILED) {
        unlink(path);
        free(path);
        return false;
    }
    free(storage->buffer.data);
    storage->buffer.data = mapped;
    storage->file = path;
    return true;
}

// ---- the request ----

static bool write_argument(FILE *file, const KernelArgument *argument)
{
    RealArgument real = {argument->size, argument->value != NULL ? argument->size : 0, .file = ""};
    cl_mem memory = argument->memory;
    cl_sampler sampler = argument->sampler;
    if (memory != NULL) {
        if (!move_to_file(memory->storage))
            return false;
        real = (RealArgument){.size = memory->size,
                              .file_size = memory->whole->size,
                              .offset = memory->offset,
                              .type = memory->type,
                              .image = memory->image};
        snprintf(real.file, sizeof real.file, "%s", base_name(memory->storage->file));
    }
    if (sampler != NULL)
        real = (RealArgument){.is_sampler = true,
                              .sampler = {sampler->normalized_coords, sampler->addressing_mode,
                                          sampler->filter_mode}};
    return fwrite(&real, sizeof real, 1, file) == 1 &&
           (real.value_size == 0 || fwrite(argument->value, real.value_size, 1, file) == 1);
}

// The file is written over, since to empty one makes some file systems flush it.
static bool write_request(const Launch *launch)
{
    cl_program program = launch->kernel->program;
    const RealRequest request = {launch->facts, strlen(program->options),
                                 strlen(program->named_source), launch->argument_count};
    FILE *file = fopen(helper.request_path, "r+b");
    if (file == NULL)
        return false;
    bool is_written = fwrite(&request, sizeof request, 1, file) == 1 &&
                      fputs(program->options, file) >= 0 && fputs(program->named_source, file) >= 0;
    for (size_t i = 0; i < launch->argument_count; i++)
        is_written = is_written && write_argument(file, &launch->arguments[i]);
    return fclose(file) == 0 && is_written;
}

// ---- the process ----

// Returns false, and forgets the process, if that has ended.
static bool read_reply(const LaunchFacts *launch)
{
    while (poll(&(struct pollfd){.fd = helper.replies, .events = POLLIN}, 1, 1000) <= 0)
        NOTIFY(on_progress, launch, 0, real_device_name());
    if (read(helper.replies, &helper.reply, sizeof helper.reply) == sizeof helper.reply)
        return true;
    waitpid(helper.process, NULL, 0);
    forget_real_driver();
    return false;
}

static bool open_pipe(int ends[2])
{
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

// It shares the program's stdout, for the kernels' printf. Its first reply says that it has a
// device.
static bool start_helper(const LaunchFacts *launch)
{
    const DeviceSettings *settings = &device_settings;
    make_path(helper.request_path, "%s/request-%ld", settings->folder, (long)getpid());
    char *const argv[] = {(char *)settings->real_driver, helper.request_path, NULL};
    char **environment = settings->real_driver_environment;
    int replies[2];
    posix_spawn_file_actions_t files;
    if ((!exists(helper.request_path) && !create_file(helper.request_path, bytes_of(""))) ||
        !open_pipe(helper.requests) || !open_pipe(replies) ||
        posix_spawn_file_actions_init(&files) != 0)
        return false;
    helper.replies = replies[0];
    const bool has_started =
        posix_spawn_file_actions_adddup2(&files, helper.requests[0], STDIN_FILENO) == 0 &&
        posix_spawn_file_actions_adddup2(&files, replies[1], REPLY_DESCRIPTOR) == 0 &&
        posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0) == 0 &&
        posix_spawn(&helper.process, argv[0], &files, NULL, argv,
                    environment != NULL ? environment : environ) == 0;
    posix_spawn_file_actions_destroy(&files);
    close(replies[1]);
    return has_started && read_reply(launch);
}

// Sub-groups have another size there, so a kernel that uses them might compute something else.
RealOutcome run_on_real_driver(const Launch *launch)
{
    if (device_settings.real_driver == NULL || !can_be_compiled_again(launch->kernel->program) ||
        launch->kernel->code->signature->uses_sub_groups)
        return REAL_UNABLE;
    if (helper.process == 0 && !helper.is_absent)
        helper.is_absent = !start_helper(&launch->facts);
    fflush(stdout);
    if (helper.is_absent || !write_request(launch) || write(helper.requests[1], "", 1) != 1)
        return REAL_UNABLE;
    if (!read_reply(&launch->facts))
        return REAL_CRASHED;
    return helper.reply.has_run ? REAL_DONE : REAL_UNABLE;
}
