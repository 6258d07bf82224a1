// Notices when the program touches its own memory while a command that does not block may use it.
//
// - A source gets a hash, which must be the same when the command runs.
// - A destination is filled with NOT_ARRIVED, which must still be there then. Arithmetic on that
//   value raises the processor's flag for an invalid operation.
// - The whole pages of a destination are also sealed, so that any access to them is caught. Its two
//   ends get the processor's watchpoints, if the monitor can set them.
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "objects.h"

enum { MAX_SEALS = 256, KEPT_UNMAPPED = 64, SIGNAL_STACK_BYTES = 256 << 10 };

typedef struct {
    char *start;
    size_t size; // 0 while it is not in use
    Site site;
    bool is_unmapped, is_broken;
} Seal;

struct HostRange {
    char *start;
    size_t size;
    HostRole role;
    Site site;
    bool is_guarded; // until a fault has been reported, or another command shares it
    uint64_t hash;
    Seal *seal;        // or NULL
    void *watchpoints; // or NULL
    const void *thread;
    HostRange *next;
};

static HostRange *ranges;
static Seal seals[MAX_SEALS], unmapped[KEPT_UNMAPPED];
static _Thread_local stack_t signal_stack;
static struct sigaction earlier_actions[2];

static char *page_of(char *address)
{
    return address - (uintptr_t)address % page_size();
}

#define WAIT_FIRST "Pass CL_TRUE, or call clWaitForEvents or clFinish first."

static void report_early(Site site, const char *verb)
{
    report_finding(
        (HostFinding){HOST_ORDER, .site = site, .advice = WAIT_FIRST},
        "This %s does not block, and its memory is %s before anything has waited for it.",
        site.call, verb);
}

// ---- seals ----

static void report_broken(Seal seal)
{
    if (seal.is_unmapped)
        report_finding((HostFinding){HOST_ACCESS, .site = seal.site},
                       "Mapped memory is used after this call has unmapped it.");
    else
        report_early(seal.site, "used");
}

// Several threads may get here at once, and the first of them reports it.
static bool break_seal(Seal *list, size_t count, const char *address)
{
    for (Seal *seal = list; seal < list + count; seal++) {
        if ((uintptr_t)address - (uintptr_t)seal->start >= seal->size)
            continue;
        if (mprotect(seal->start, seal->size, PROT_READ | PROT_WRITE) != 0)
            return false;
        const Seal broken = *seal;
        if (__atomic_exchange_n(&seal->is_broken, true, __ATOMIC_SEQ_CST))
            return true;
        if (current_call != NULL) {
            report_broken(broken);
        } else {
            BEGIN_OWN_WORK();
            report_broken(broken);
        }
        return true;
    }
    return false;
}

static void on_bad_access(int number, siginfo_t *facts, void *context)
{
    if (break_seal(seals, MAX_SEALS, facts->si_addr) ||
        break_seal(unmapped, KEPT_UNMAPPED, facts->si_addr))
        return;
    NOTIFY(on_bad_access, facts->si_addr, current_call != NULL ? current_call->site : (Site){0});
    const struct sigaction *earlier = &earlier_actions[number == SIGBUS];
    if (earlier->sa_flags & SA_SIGINFO) { // as that of Java, which goes on afterwards
        earlier->sa_sigaction(number, facts, context);
    } else {
        sigaction(number, earlier, NULL);
        raise(number);
    }
}

void catch_bad_accesses(void)
{
    const struct sigaction action = {.sa_sigaction = on_bad_access,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    if (sigaction(SIGSEGV, &action, &earlier_actions[0]) != 0 ||
        sigaction(SIGBUS, &action, &earlier_actions[1]) != 0)
        fail(EXIT_FAILURE, "the simulated device cannot catch signals");
}

// The sealed pages may be part of this thread's stack, so the handler needs a stack of its own.
static bool has_signal_stack(void)
{
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && !(present.ss_flags & SS_DISABLE))
        return true;
    if (signal_stack.ss_sp == NULL)
        signal_stack =
            (stack_t){.ss_sp = allocate(SIGNAL_STACK_BYTES, 1), .ss_size = SIGNAL_STACK_BYTES};
    return sigaltstack(&signal_stack, NULL) == 0;
}

static Seal *seal_pages(const HostRange *range)
{
    const bool owns_pages =
        range->role != HOST_DESTINATION ||
        (monitor.owns_pages != NULL && monitor.owns_pages(range->start, range->size));
    char *start = page_of(range->start + (owns_pages ? 0 : page_size() - 1));
    char *end = page_of(range->start + range->size + (owns_pages ? page_size() - 1 : 0));
    Seal *seal = seals;
    while (seal < seals + MAX_SEALS && seal->size > 0)
        seal++;
    if (start >= end || seal == seals + MAX_SEALS || !has_signal_stack() ||
        mprotect(start, (size_t)(end - start), PROT_NONE) != 0)
        return NULL;
    *seal = (Seal){start, (size_t)(end - start), range->site, range->role == HOST_UNMAPPED, false};
    return seal;
}

static void unseal(HostRange *range)
{
    Seal *seal = range->seal;
    if (seal == NULL)
        return;
    mprotect(seal->start, seal->size, PROT_READ | PROT_WRITE); // it fails if they have been freed
    range->is_guarded &= !seal->is_broken;
    seal->size = 0;
    range->seal = NULL;
}

// ---- ranges ----

uint64_t hash_memory(const void *memory, size_t size)
{
    uint64_t hash = EMPTY_HASH, word;
    size_t at = 0;
    for (; at + sizeof word <= size; at += sizeof word) { // add_to_hash() is too slow for this
        memcpy(&word, (const char *)memory + at, sizeof word);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return add_to_hash(hash, (Bytes){(char *)memory + at, size - at});
}

static bool overlaps(const HostRange *range, const char *start, size_t size)
{
    return (uintptr_t)range->start < (uintptr_t)start + size &&
           (uintptr_t)start < (uintptr_t)range->start + range->size;
}

// Commands may pass data to each other through the host's memory, so a range that two of them share
// is left alone, unless both only read it.
HostRange *claim_host_range(char *start, size_t size, HostRole role, bool is_guarded)
{
    for (HostRange *other = ranges; other != NULL; other = other->next) {
        if (overlaps(other, start, size) && (role != HOST_SOURCE || other->role != HOST_SOURCE)) {
            unseal(other);
            other->is_guarded = is_guarded = false;
        }
    }
    HostRange *range = allocate(1, sizeof *range);
    *range = (HostRange){
        start, size, role, current_call->site, is_guarded, .thread = &signal_stack, .next = ranges};
    ranges = range;
    if (is_guarded && (role == HOST_DESTINATION || role == HOST_MAPPED))
        for (size_t at = 0; at + sizeof(uint32_t) <= size; at += sizeof(uint32_t))
            memcpy(start + at, &(uint32_t){NOT_ARRIVED}, sizeof(uint32_t));
    if (is_guarded && (role == HOST_SOURCE || role == HOST_DESTINATION)) // the rest is all sealed
        range->hash = hash_memory(start, size);
    if (is_guarded && role != HOST_SOURCE)
        range->seal = seal_pages(range);
    if (is_guarded && role == HOST_DESTINATION && monitor.set_watchpoints != NULL)
        range->watchpoints = monitor.set_watchpoints(start, size);
    return range;
}

bool is_still_there(char *start, size_t size)
{
    return msync(page_of(start), (size_t)(start + size - page_of(start)), MS_ASYNC) == 0;
}

static void report_change(const HostRange *range)
{
    if (range->role == HOST_SOURCE)
        report_finding((HostFinding){HOST_ORDER, .site = range->site, .advice = WAIT_FIRST},
                       "This write does not block, and its source was changed or freed before the "
                       "write was known to have finished.");
    else
        report_early(range->site, "changed or freed");
}

bool release_host_range(HostRange *range, bool is_checked)
{
    if (range == NULL)
        return true;
    unseal(range);
    const bool is_used = range->watchpoints != NULL && monitor.end_watchpoints(range->watchpoints);
    const bool is_there = !range->is_guarded || is_still_there(range->start, range->size);
    const bool has_hash = range->role == HOST_SOURCE || range->role == HOST_DESTINATION;
    if (is_checked && range->is_guarded && has_hash &&
        (!is_there || hash_memory(range->start, range->size) != range->hash))
        report_change(range);
    else if (is_checked && range->is_guarded && is_used)
        report_early(range->site, "used");
    HostRange **link = &ranges;
    while (*link != range)
        link = &(*link)->next;
    *link = range->next;
    free(range);
    return is_there;
}

// Of this thread's destinations.
static HostRange *find_oldest_guarded(bool needs_seal)
{
    HostRange *oldest = NULL;
    for (HostRange *range = ranges; range != NULL; range = range->next)
        if (range->is_guarded && range->role == HOST_DESTINATION &&
            range->thread == &signal_stack &&
            (range->seal != NULL ? !range->seal->is_broken : !needs_seal))
            oldest = range;
    return oldest;
}

// A seal would most likely have caught a use, so with one this is only a suspicion.
void notice_invalid_operation(void)
{
    HostRange *range = find_oldest_guarded(false);
    if (range == NULL)
        return;
    report_finding(
        (HostFinding){range->seal != NULL ? HOST_NOTE : HOST_ORDER, .site = range->site,
                      .advice = WAIT_FIRST " But if the host computed with a NaN of its own, or "
                                           "divided 0 by 0, this call is not at fault."},
        "This %s does not block, and it seems that its memory is used before anything has waited "
        "for it. Until then it holds NaNs here, and the host has done an invalid operation on a "
        "float.",
        range->site.call);
    range->is_guarded = range->seal != NULL;
}

// A system call that meets a seal fails, and raises no signal.
void notice_bad_address(void)
{
    HostRange *range = find_oldest_guarded(true);
    if (range == NULL)
        return;
    report_early(range->site, "used");
    range->is_guarded = false;
}

void device_check_unused(const void *memory, size_t size)
{
    BEGIN_OWN_WORK();
    for (const HostRange *range = ranges; range != NULL; range = range->next)
        if (range->role != HOST_BUFFER && overlaps(range, memory, size))
            report_early(range->site, "freed");
}

// ---- the memory that a map returns ----

// It ends as near to a forbidden page as its alignment allows.
char *allocate_mapped(size_t size)
{
    const size_t used = round_up(size, BUFFER_ALIGNMENT), room = round_up(used, page_size());
    char *pages = mmap(NULL, room + page_size(), PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (pages == MAP_FAILED || mprotect(pages, room, PROT_READ | PROT_WRITE) != 0)
        return NULL;
    return pages + room - used;
}

// The last few stay forbidden, though they take no memory any more.
void retire_mapped(char *memory, size_t size, Site unmap)
{
    static size_t count;
    Seal *seal = &unmapped[count++ % KEPT_UNMAPPED];
    if (seal->size > 0)
        munmap(seal->start, seal->size + page_size());
    *seal = (Seal){page_of(memory), round_up(size, page_size()), unmap, true, false};
    if (mmap(seal->start, seal->size, PROT_NONE, MAP_PRIVATE | MAP_ANON | MAP_FIXED, -1, 0) ==
        MAP_FAILED)
        seal->size = 0;
}
