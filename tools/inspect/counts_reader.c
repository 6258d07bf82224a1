// Reads the plugin's file, which the program under test was free to overwrite.
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "counts_file.h"
#include "text.h"

// MAX_RECORDS numbers of this size add up without wrapping round. No simulation gets near it.
#define MAX_COUNT (UINT64_C(1) << 46)

typedef struct {
    Record head;
    const void *body;
    const char *first, *second; // its key
    size_t kernel, line;        // where it went in the Counts
} Parsed;

// Returns how many bytes it read, or -1. A link or a pipe in the file's place is refused.
static ssize_t read_start(const char *file, void *into, size_t most)
{
    const int descriptor = open(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return errno == ENOENT ? 0 : -1;
    struct stat facts;
    const bool is_file = fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode);
    const ssize_t size = is_file ? read(descriptor, into, most) : -1;
    close(descriptor);
    return size;
}

bool read_launch_progress(const char *file, LaunchProgress *progress)
{
    FileHeader header;
    if (read_start(file, &header, sizeof header) != sizeof header || header.magic != COUNTS_MAGIC)
        return false;
    *progress = header.progress;
    progress->kernel[COUNTED_NAME_SIZE - 1] = '\0';
    return progress->launches > 0 && progress->groups > 0 &&
           progress->groups_done <= progress->groups;
}

// ---- checking ----

// For a struct that holds nothing but uint64_t.
static bool are_counts(const void *numbers, size_t size)
{
    for (size_t i = 0; i < size / sizeof(uint64_t); i++)
        if (((const uint64_t *)numbers)[i] > MAX_COUNT)
            return false;
    return true;
}

static bool is_sound_use(const ArrayUse *use, uint64_t warp)
{
    const Request *worst = &use->worst;
    const uint64_t numbers[] = {worst->launch,         worst->group,          worst->first_item,
                                worst->whole_size,     use->footprint.launch, use->footprint.group,
                                use->footprint.dropped};
    return use->kind < ACCESS_KINDS && are_counts(&use->tally, sizeof use->tally) &&
           are_counts(numbers, sizeof numbers) && worst->active >> (warp - 1) <= 1 &&
           worst->size <= 16 && worst->cost <= MAX_WARP && worst->fewest <= MAX_WARP &&
           are_counts(worst->offsets, sizeof worst->offsets) && use->footprint.size <= 16 &&
           use->footprint.count <= MAX_CELLS;
}

static bool parse_record(const char *start, size_t room, uint64_t warp, const Parsed *earlier,
                         size_t earlier_count, Parsed *record)
{
    if (room < sizeof(Record))
        return false;
    const Record head = *(const Record *)start;
    if (head.type >= RECORD_TYPES || head.size > room || head.size % 8 != 0 ||
        head.size < sizeof head + body_size((RecordType)head.type))
        return false;
    if (head.type != KERNEL_RECORD &&
        (head.parent >= earlier_count || earlier[head.parent].head.type != head.type - 1))
        return false;

    const char *body = start + sizeof head, *end = start + head.size;
    const char *first = body + body_size((RecordType)head.type);
    const char *between = memchr(first, '\0', (size_t)(end - first));
    if (between == NULL || memchr(between + 1, '\0', (size_t)(end - between - 1)) == NULL)
        return false;
    *record = (Parsed){head, body, first, between + 1, 0, 0};
    if (head.type == FILE_RECORD)
        return strlen(first) < PATH_SIZE;
    return head.type == USE_RECORD ? is_sound_use(record->body, warp)
                                   : are_counts(body, body_size((RecordType)head.type));
}

// ---- building the Counts ----

// Adds a zeroed element to a list that grew only through this.
static void *lengthen(void *list, size_t *count, size_t size)
{
    if ((*count & (*count - 1)) == 0)
        list = reallocate(list, (*count == 0 ? 1 : 2 * *count) * size);
    memset((char *)list + (*count)++ * size, 0, size);
    return list;
}

static void add_kernel(Counts *counts, Parsed *record)
{
    size_t source_count = record->kernel = counts->kernel_count;
    counts->sources = lengthen(counts->sources, &source_count, sizeof(KernelSource));
    KernelSource *source = &counts->sources[record->kernel];
    source->source = format_text("%s", record->second);
    add_listings(&source->listings, UNNAMED_SOURCE, source->source);

    counts->kernels = lengthen(counts->kernels, &counts->kernel_count, sizeof(KernelCounts));
    KernelCounts *kernel = &counts->kernels[record->kernel];
    const KernelBody *body = record->body;
    snprintf(kernel->name, sizeof kernel->name, "%s", record->first);
    kernel->launches = body->launches;
    kernel->items = body->items;
    kernel->groups = body->groups;
    kernel->groups_done = body->groups_done;
    memcpy(kernel->local_size, body->local_size, sizeof body->local_size);
    kernel->work.busiest_steps = body->busiest_steps;
    if (body->groups_done != body->groups)
        counts->is_complete = false;
}

// What the program passed goes before a file of the same name on disk, which may differ from it.
static void add_file(Listings *listings, const Parsed *record)
{
    if (find_listing(listings, record->first, 0) == NULL)
        add_listings(listings, record->first, record->second);
}

static void add_line(KernelCounts *kernel, const Listings *listings, const char *file,
                     Parsed *record)
{
    record->line = kernel->line_count;
    kernel->lines = lengthen(kernel->lines, &kernel->line_count, sizeof(LineCounts));
    LineCounts *line = &kernel->lines[record->line];
    const LineBody *body = record->body;
    line->line = strtoul(record->first, NULL, 10) & UINT_MAX;
    const Listing *listing = find_listing(listings, file, line->line);
    line->file = listing != NULL ? listing->file : "?";
    line->text = listing != NULL ? listed_line(listing, line->line) : "";
    line->work = (Work){.steps = body->steps,
                        .busiest_steps = body->busiest_steps,
                        .warp_steps = body->warp_steps,
                        .flops = body->flops,
                        .barriers = body->barriers};
}

static int compare(uint64_t left, uint64_t right)
{
    return (left > right) - (left < right);
}

static int by_offset(const void *a, const void *b)
{
    return compare(((const Cell *)a)->offset, ((const Cell *)b)->offset);
}

static void add_use(LineCounts *line, const ArrayUse *stored)
{
    // A program may have been killed between making a record and filling it.
    if (stored->tally.requests == 0 || stored->worst.active == 0 || stored->worst.size == 0 ||
        stored->footprint.size == 0)
        return;
    line->uses = lengthen(line->uses, &line->use_count, sizeof *stored);
    ArrayUse *use = &line->uses[line->use_count - 1];
    *use = *stored;
    use->array[COUNTED_NAME_SIZE - 1] = '\0';
    qsort(use->footprint.cells, use->footprint.count, sizeof(Cell), by_offset);
    add_tally(&line->work.access[use->kind], &use->tally);
}

// The records are in the order in which threads first needed them, which differs between runs.
static int by_kind(const void *a, const void *b)
{
    const ArrayUse *left = a, *right = b;
    return left->kind != right->kind ? compare(left->kind, right->kind)
                                     : strcmp(left->array, right->array);
}

static int by_place(const void *a, const void *b)
{
    const LineCounts *left = a, *right = b;
    const int order = strcmp(left->file, right->file);
    return order != 0 ? order : compare(left->line, right->line);
}

static void finish_kernel(KernelCounts *kernel)
{
    for (size_t i = 0; i < kernel->line_count; i++) {
        LineCounts *line = &kernel->lines[i];
        if (line->use_count > 0)
            qsort(line->uses, line->use_count, sizeof(ArrayUse), by_kind);
        add_work(&kernel->work, &line->work);
    }
    if (kernel->line_count > 0)
        qsort(kernel->lines, kernel->line_count, sizeof(LineCounts), by_place);
}

// One type after another, so that no list moves once something points into it.
static void build_counts(Counts *counts, Parsed *records, size_t count)
{
    for (RecordType type = KERNEL_RECORD; type < RECORD_TYPES; type++) {
        for (Parsed *record = records; record < records + count; record++) {
            if (record->head.type != type)
                continue;
            if (type == KERNEL_RECORD) {
                add_kernel(counts, record);
                continue;
            }
            const Parsed *parent = &records[record->head.parent];
            record->kernel = parent->kernel;
            KernelCounts *kernel = &counts->kernels[record->kernel];
            Listings *listings = &counts->sources[record->kernel].listings;
            if (type == FILE_RECORD)
                add_file(listings, record);
            else if (type == LINE_RECORD)
                add_line(kernel, listings, parent->first, record);
            else
                add_use(&kernel->lines[parent->line], record->body);
        }
    }
    for (size_t i = 0; i < counts->kernel_count; i++)
        finish_kernel(&counts->kernels[i]);
}

static bool parse_file(const char *bytes, size_t size, Counts *counts)
{
    const FileHeader *header = (const FileHeader *)bytes;
    if (size < sizeof *header || header->magic != COUNTS_MAGIC || header->warp < 1 ||
        header->warp > MAX_WARP || header->used < sizeof *header || header->used > size)
        return false;

    Parsed *records = allocate(MAX_RECORDS, sizeof *records);
    size_t count = 0, at = sizeof *header;
    while (
        at < header->used && count < MAX_RECORDS &&
        parse_record(bytes + at, header->used - at, header->warp, records, count, &records[count]))
        at += records[count++].head.size;
    if (at == header->used) {
        counts->warp = (unsigned)header->warp;
        counts->is_complete = !header->is_full;
        build_counts(counts, records, count);
    }
    free(records);
    return at == header->used;
}

bool read_counts(const char *file, Counts *counts)
{
    *counts = (Counts){.warp = DEFAULT_WARP, .is_complete = true};
    char *bytes = allocate(MAX_FILE_BYTES, 1);
    const ssize_t size = read_start(file, bytes, MAX_FILE_BYTES);
    const bool is_sound = size == 0 || (size > 0 && parse_file(bytes, (size_t)size, counts));
    counts->is_complete = counts->is_complete && is_sound;
    free(bytes);
    return is_sound;
}

void free_counts(Counts *counts)
{
    for (size_t i = 0; i < counts->kernel_count; i++) {
        KernelCounts *kernel = &counts->kernels[i];
        for (size_t j = 0; j < kernel->line_count; j++)
            free(kernel->lines[j].uses);
        free(kernel->lines);
        free(counts->sources[i].source);
        free_listings(&counts->sources[i].listings);
    }
    free(counts->sources);
    free(counts->kernels);
    *counts = (Counts){0};
}
