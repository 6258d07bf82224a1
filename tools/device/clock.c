// The times that events carry are those that the commands would have on the estimate's card. The
// host takes no time on this clock but for its enqueues and its waits, so every run gives the same.
#include "objects.h"

enum { KEPT_BOOKINGS = 256, FIRST_TIME = 1000000000 };

typedef struct {
    cl_ulong start, end;
} Booking;

typedef struct {                     // it runs one command at a time
    Booking bookings[KEPT_BOOKINGS]; // the latest, in the order of their times
    size_t count;
} Engine;

typedef struct {
    const char *start;
    size_t size;
} Pinned;

static cl_ulong host_time = FIRST_TIME;
static Engine engines[ENGINES];
static Pinned *pinned;
static size_t pinned_count;

// ---- copies ----

void note_pinned(const char *start, size_t size)
{
    *NEW_ELEMENT(pinned, pinned_count) = (Pinned){start, size};
}

void forget_pinned(const char *start)
{
    for (size_t i = 0; i < pinned_count; i++)
        if (pinned[i].start == start)
            pinned[i] = pinned[--pinned_count];
}

static bool is_pinned(const char *host)
{
    for (size_t i = 0; i < pinned_count; i++)
        if ((uintptr_t)host - (uintptr_t)pinned[i].start < pinned[i].size)
            return true;
    return false;
}

void estimate_transfer(cl_event command)
{
    const Transfer *transfer = command->transfer;
    const Mapping *mapping = transfer->mapping;
    const bool is_upload = transfer->from.host != NULL;
    const char *host = is_upload ? transfer->from.host : transfer->to.host;
    const bool moves_nothing =
        mapping != NULL && (is_upload ? !mapping->writes : mapping->discards);
    const size_t bytes = moves_nothing ? 0 : transfer->box[0] * transfer->box[1] * transfer->box[2];
    if (host == NULL) {
        command->seconds = estimate_copy(COPY_WITHIN_CARD, (double)bytes);
        return;
    }
    command->engine = is_upload ? UPLOAD_ENGINE : DOWNLOAD_ENGINE;
    command->seconds = estimate_copy(is_pinned(host) ? COPY_PINNED : COPY_PAGEABLE, (double)bytes);
}

// ---- the timeline ----

// Commands run here only when the host waits for them, so one may belong before others that have
// run. It takes the first gap that is long enough.
static Booking book(Engine *engine, cl_ulong earliest, cl_ulong length)
{
    Booking *bookings = engine->bookings;
    if (engine->count == KEPT_BOOKINGS) { // the first two become one
        bookings[1].start = bookings[0].start;
        memmove(bookings, bookings + 1, --engine->count * sizeof *bookings);
    }
    size_t i = 0;
    for (; i < engine->count && bookings[i].start < earliest + length; i++)
        if (bookings[i].end > earliest)
            earliest = bookings[i].end;
    memmove(bookings + i + 1, bookings + i, (engine->count++ - i) * sizeof *bookings);
    return bookings[i] = (Booking){earliest, earliest + length};
}

void stamp_enqueue(cl_event command)
{
    command->times[QUEUED] = host_time;
    host_time += (cl_ulong)CARD.enqueue_time;
    command->times[SUBMITTED] = host_time;
}

void stamp_user_event(cl_event event)
{
    event->times[ENDED] = host_time;
}

void stamp_run(cl_event command)
{
    cl_ulong earliest = command->times[SUBMITTED];
    for (size_t i = 0; i < command->after_count; i++)
        if (command->after[i]->times[ENDED] > earliest)
            earliest = command->after[i]->times[ENDED];
    const cl_ulong length = (cl_ulong)(command->seconds * 1e9);
    const Booking booking = length > 0 ? book(&engines[command->engine], earliest, length)
                                       : (Booking){earliest, earliest};
    command->times[STARTED] = booking.start;
    command->times[ENDED] = booking.end;
}

void stamp_wait(cl_event command)
{
    if (command->times[ENDED] > host_time)
        host_time = command->times[ENDED];
}
