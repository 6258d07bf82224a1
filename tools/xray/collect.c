// Takes the records in, and keeps each fault once.
#include "xray.h"

void take_bytes(Reader *reader, void *data, size_t size)
{
    reader->is_short |= size > (size_t)(reader->end - reader->at);
    memset(data, 0, size);
    if (!reader->is_short) {
        memcpy(data, reader->at, size);
        reader->at += size;
    }
}

const char *take_text(Reader *reader)
{
    const char *text = reader->at, *end = memchr(text, '\0', (size_t)(reader->end - text));
    reader->is_short |= end == NULL;
    if (reader->is_short)
        return "";
    reader->at = end + 1;
    return text;
}

static const char *keep_text(Reader *reader)
{
    return format_text("%s", take_text(reader));
}

// ---- the host ----

static void take_stack(Trace *trace, Reader *reader)
{
    Stack *stack = NEW_ELEMENT(trace->stacks, trace->stack_count);
    take_bytes(reader, &stack->place, sizeof stack->place);
    stack->call = keep_text(reader);
    while (reader->at < reader->end && !reader->is_short) {
        Frame *frame = NEW_ELEMENT(stack->frames, stack->frame_count);
        take_bytes(reader, &frame->address, sizeof frame->address);
        frame->module = keep_text(reader);
    }
}

static void take_finding(Trace *trace, const Client *client, Reader *reader)
{
    HostFinding finding;
    take_bytes(reader, &finding, sizeof finding);
    for (size_t i = 0; i < trace->finding_count; i++) {
        const HostFinding *known = &trace->findings[i].finding;
        if (known->kind == finding.kind && known->code == finding.code &&
            known->site.place == finding.site.place && known->other.place == finding.other.place)
            return;
    }
    *NEW_ELEMENT(trace->findings, trace->finding_count) =
        (HostFindingSeen){finding, client->has_ended ? client->id : 0};
}

static void take_end(Trace *trace, Client *client)
{
    size_t kept = 0;
    for (size_t i = 0; i < trace->finding_count; i++) {
        const HostFindingSeen *seen = &trace->findings[i];
        if (seen->ended_process != client->id || !seen->finding.needs_success)
            trace->findings[kept++] = *seen;
    }
    trace->finding_count = kept;
    client->has_ended = true;
}

static void take_build(Trace *trace, const Client *client, Reader *reader)
{
    BuildSeen seen = {.process = client->id};
    take_bytes(reader, &seen.build, sizeof seen.build);
    const char *folder = take_text(reader), *source = take_text(reader);
    seen.build.log = keep_text(reader);
    for (size_t i = 0; i < trace->build_count && seen.program == NULL; i++)
        if (strcmp(trace->builds[i].program->source, source) == 0)
            seen.program = trace->builds[i].program;
    if (seen.program == NULL) {
        seen.program = allocate(1, sizeof(Program));
        *seen.program =
            (Program){.source = format_text("%s", source), .folder = format_text("%s", folder)};
    }
    *NEW_ELEMENT(trace->builds, trace->build_count) = seen;
}

static void take_copy(Trace *trace, Reader *reader)
{
    double seconds;
    take_bytes(reader, &seconds, sizeof seconds);
    trace->copies++;
    trace->copy_seconds += seconds;
}

static uint64_t larger(uint64_t one, uint64_t other)
{
    return one > other ? one : other;
}

// Buffers that one call makes alike share a line.
static void take_buffer(Trace *trace, Reader *reader)
{
    BufferUse use;
    take_bytes(reader, &use, sizeof use);
    BufferGroup *group = trace->buffers;
    while (group < trace->buffers + trace->buffer_count &&
           (group->use.site.place != use.site.place || group->use.size != use.size ||
            strcmp(group->use.name, use.name) != 0))
        group++;
    if (group == trace->buffers + trace->buffer_count)
        group = NEW_ELEMENT(trace->buffers, trace->buffer_count);
    use.host_wrote = larger(use.host_wrote, group->use.host_wrote);
    use.kernels_read = larger(use.kernels_read, group->use.kernels_read);
    use.kernels_wrote = larger(use.kernels_wrote, group->use.kernels_wrote);
    use.host_read = larger(use.host_read, group->use.host_read);
    use.may_have_read_more |= group->use.may_have_read_more;
    use.may_have_written_more |= group->use.may_have_written_more;
    *group = (BufferGroup){use, group->count + 1};
}

// ---- launches ----

// A forked child may launch what its parent has built.
static Program *find_program(const Trace *trace, const Client *client, uint64_t number)
{
    static Program unknown = {.source = "", .folder = "."};
    Program *found = &unknown;
    for (size_t i = trace->build_count; i-- > 0;) {
        if (trace->builds[i].build.program != number)
            continue;
        found = trace->builds[i].program;
        if (trace->builds[i].process == client->id)
            break;
    }
    return found;
}

static Kernel *find_kernel(Trace *trace, const Client *client, const LaunchFacts *launch)
{
    Program *program = find_program(trace, client, launch->program);
    for (size_t i = 0; i < trace->kernel_count; i++)
        if (trace->kernels[i]->program == program &&
            strcmp(trace->kernels[i]->counts.name, launch->kernel) == 0)
            return trace->kernels[i];
    Kernel *kernel = allocate(1, sizeof *kernel);
    kernel->program = program;
    memcpy(kernel->counts.name, launch->kernel, sizeof kernel->counts.name - 1);
    *NEW_ELEMENT(trace->kernels, trace->kernel_count) = kernel;
    return kernel;
}

static void take_progress(Trace *trace, Client *client, Reader *reader)
{
    LaunchFacts launch;
    uint64_t groups_done;
    take_bytes(reader, &launch, sizeof launch);
    take_bytes(reader, &groups_done, sizeof groups_done);
    const char *real_device = take_text(reader);
    if (reader->is_short)
        return;
    if (client->running == NULL) {
        trace->launches++;
        client->running = find_kernel(trace, client, &launch);
        client->loop = (KernelFinding){0};
    }
    show_progress(trace, &launch, groups_done, real_device);
}

static void take_counts(Trace *trace, Kernel *kernel, Reader *reader)
{
    LaunchFacts launch;
    Coverage coverage;
    take_bytes(reader, &launch, sizeof launch);
    take_bytes(reader, &coverage, sizeof coverage);
    if (reader->is_short || coverage.watch >= WATCH_KINDS)
        return;
    kernel->launches[coverage.watch]++;
    if (coverage.watch == WATCHED_SAMPLE) {
        kernel->sampled_groups += count_groups(&launch.range);
        kernel->groups_watched += coverage.groups_watched;
    }
    if (reader->at < reader->end) {
        kernel->guesses += coverage.is_guess;
        add_counts(kernel, reader, coverage.scale, trace->launches);
    }
}

static void take_launch_end(Trace *trace, Client *client, Reader *reader)
{
    bool has_failed;
    take_bytes(reader, &has_failed, sizeof has_failed);
    const char *real_device = take_text(reader);
    if (real_device[0] != '\0' && trace->real_device == NULL)
        trace->real_device = format_text("%s", real_device);
    if (has_failed && trace->lost_kernel == NULL) {
        trace->lost_kernel = client->running;
        trace->has_driver_crashed = real_device[0] != '\0';
    }
    client->running = NULL;
}

// ---- a kernel's faults ----

static void take_kernel_finding(Client *client, bool is_loop, Reader *reader)
{
    Kernel *kernel = client->running;
    KernelFinding found;
    take_bytes(reader, &found, sizeof found);
    SimSite *sites = found.finding.sites;
    sites[0].file = take_text(reader);
    sites[1].file = take_text(reader);
    for (size_t i = 0; i < kernel->finding_count && !is_loop; i++)
        if (is_same_fault(&kernel->findings[i].finding, &found.finding))
            return;
    sites[0].file = format_text("%s", sites[0].file);
    sites[1].file = format_text("%s", sites[1].file);
    if (is_loop)
        client->loop = found;
    else
        *NEW_ELEMENT(kernel->findings, kernel->finding_count) = found;
}

// ---- all kinds ----

static Client *find_client(Trace *trace, long id)
{
    for (size_t i = trace->client_count; i-- > 0;)
        if (trace->clients[i].id == id)
            return &trace->clients[i];
    Client *client = NEW_ELEMENT(trace->clients, trace->client_count);
    client->id = id;
    return client;
}

void take_record(Trace *trace, RecordStart start, Reader *reader)
{
    Client *client = find_client(trace, start.process);
    const bool is_of_launch = start.kind >= RECORD_COUNTS && start.kind <= RECORD_LOOP;
    if (is_of_launch && client->running == NULL) {
        reader->is_short = true;
        return;
    }
    switch (start.kind) {
    case RECORD_SITE:
        take_stack(trace, reader);
        break;
    case RECORD_FINDING:
        take_finding(trace, client, reader);
        break;
    case RECORD_FAILURE:
        take_bytes(reader, &trace->last_failure, sizeof trace->last_failure);
        break;
    case RECORD_CRASH:
        take_bytes(reader, &trace->crash, sizeof trace->crash);
        break;
    case RECORD_LACK:
        trace->lacked = trace->lacked != NULL ? trace->lacked : keep_text(reader);
        break;
    case RECORD_SMALL_READ:
        trace->small_reads++;
        break;
    case RECORD_COPY:
        take_copy(trace, reader);
        break;
    case RECORD_BUILD:
        take_build(trace, client, reader);
        break;
    case RECORD_PROGRESS:
        take_progress(trace, client, reader);
        break;
    case RECORD_COUNTS:
        take_counts(trace, client->running, reader);
        break;
    case RECORD_LAUNCH_END:
        take_launch_end(trace, client, reader);
        break;
    case RECORD_KERNEL_FINDING:
    case RECORD_LOOP:
        take_kernel_finding(client, start.kind == RECORD_LOOP, reader);
        break;
    case RECORD_BUFFER:
        take_buffer(trace, reader);
        break;
    case RECORD_END:
        take_end(trace, client);
        break;
    default:
        reader->is_short = true;
    }
}
