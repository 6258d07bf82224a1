#include "request_picture.h"

#include <inttypes.h>

enum { WORD = 4, SECTORS_A_ROW = 6, SECTOR_ROWS = 3, BANK_ROWS = 3 };

static const char LABELS[MAX_WARP + 1] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+*";

const AccessWords *access_words(AccessKind kind)
{
    static const AccessWords words[ACCESS_KINDS] = {
        [GLOBAL_LOAD] = {"global_load", "global loads", "reads", "sectors", "sector"},
        [GLOBAL_STORE] = {"global_store", "global stores", "writes", "sectors", "sector"},
        [LOCAL_LOAD] = {"local_load", "local loads", "reads", "passes", "pass"},
        [LOCAL_STORE] = {"local_store", "local stores", "writes", "passes", "pass"},
        [CONSTANT_LOAD] = {"constant_load", "constant loads", "reads", "addresses", "address"},
        [GLOBAL_ATOMIC] = {"global_atomic", "global atomics", "updates", "operations", "operation"},
        [LOCAL_ATOMIC] = {"local_atomic", "local atomics", "updates", "operations", "operation"},
    };
    return &words[kind];
}

static bool is_active(const Request *request, unsigned lane)
{
    return request->active >> lane & 1;
}

static void say_row(Text *text, const char *heading, char row[ROW_SIZE])
{
    for (size_t end = strlen(row); end > 0 && row[end - 1] == ' '; end--)
        row[end - 1] = '\0';
    say_line(text, "  %-8s%s", heading, row);
    row[0] = '\0';
}

// The distinct pieces of memory in which the lanes' accesses start, in the order of the lanes.
typedef struct {
    uint64_t numbers[MAX_WARP];
    size_t count;
    size_t of_lane[MAX_WARP];
} Pieces;

static Pieces find_pieces(const Request *request, uint64_t bytes)
{
    Pieces pieces = {0};
    for (unsigned lane = 0; lane < MAX_WARP; lane++) {
        if (!is_active(request, lane))
            continue;
        size_t i = 0;
        while (i < pieces.count && pieces.numbers[i] != request->offsets[lane] / bytes)
            i++;
        if (i == pieces.count)
            pieces.numbers[pieces.count++] = request->offsets[lane] / bytes;
        pieces.of_lane[lane] = i;
    }
    return pieces;
}

// Under each lane, the letter of its piece.
static void draw_lanes(Text *text, const Request *request, unsigned warp,
                       const size_t piece_of[MAX_WARP], const char *heading)
{
    for (unsigned first = 0; first < warp; first += 32) {
        char numbers[ROW_SIZE] = "", letters[ROW_SIZE] = "";
        for (unsigned lane = first; lane < warp && lane < first + 32; lane++) {
            if (lane % 4 == 0)
                add_to_row(numbers, "%-8u", lane);
            add_to_row(letters, "%c ", is_active(request, lane) ? LABELS[piece_of[lane]] : '-');
        }
        say_row(text, "lane", numbers);
        say_row(text, heading, letters);
    }
}

static void draw_sectors(Text *text, const Request *request, unsigned warp)
{
    const Pieces sectors = find_pieces(request, SECTOR_BYTES);
    draw_lanes(text, request, warp, sectors.of_lane, "sector");

    const size_t room = SECTORS_A_ROW * SECTOR_ROWS;
    const size_t shown = sectors.count > room ? room - 1 : sectors.count;
    char row[ROW_SIZE] = "";
    for (size_t i = 0; i < shown; i++) {
        char words[] = "........";
        for (unsigned lane = 0; lane < warp; lane++)
            for (uint64_t byte = 0; byte < request->size; byte += WORD)
                if (is_active(request, lane) && sectors.of_lane[lane] == i)
                    words[(request->offsets[lane] + byte) % SECTOR_BYTES / WORD] = '#';
        add_to_row(row, "%c %s ", LABELS[i], words);
        if (i + 1 == shown && shown < sectors.count)
            add_to_row(row, "and %zu more", sectors.count - shown);
        if ((i + 1) % SECTORS_A_ROW == 0 || i + 1 == shown)
            say_row(text, i < SECTORS_A_ROW ? "used" : "", row);
    }
    say_line(text,
             "  A sector's 32 bytes move together. Each # is 4 used bytes, each . is 4 unused.");
}

static void draw_banks(Text *text, const Request *request, unsigned warp)
{
    size_t bank_of_lane[MAX_WARP];
    for (unsigned lane = 0; lane < MAX_WARP; lane++)
        bank_of_lane[lane] = request->offsets[lane] / BANK_BYTES % BANKS;
    draw_lanes(text, request, warp, bank_of_lane, "bank");

    const uint64_t width = request->size > BANK_BYTES ? request->size / BANK_BYTES : 1;
    const Pieces pieces = find_pieces(request, width * BANK_BYTES);
    unsigned words[BANKS] = {0}, most = 0;
    for (size_t i = 0; i < pieces.count; i++)
        for (uint64_t word = 0; word < width; word++)
            if (++words[(pieces.numbers[i] * width + word) % BANKS] > most)
                most++;
    char row[ROW_SIZE] = "";
    for (unsigned level = most < BANK_ROWS ? most : BANK_ROWS; level > 0; level--) {
        for (unsigned bank = 0; bank < BANKS; bank++) {
            const bool goes_on = level == BANK_ROWS && words[bank] > level;
            add_to_row(row, "%c ", goes_on ? ':' : words[bank] >= level ? '#' : ' ');
        }
        say_row(text, level == 1 ? "queue" : "", row);
    }
    for (unsigned bank = 0; bank < BANKS; bank++)
        add_to_row(row, "%c ", LABELS[bank]);
    say_row(text, "bank", row);
    say_line(text, "  Each bank serves one word (#) a pass. The longest queue holds %u.", most);
}

void draw_request(Text *text, const ArrayUse *use, unsigned warp)
{
    const Request *request = &use->worst;
    const AccessWords *words = access_words((AccessKind)use->kind);
    say(text,
        "One warp %s %s[], %" PRIu64 " byte%s a lane: %" PRIu64 " %s where %" PRIu64 " would do.",
        words->verb, use->array, request->size, request->size == 1 ? "" : "s", request->cost,
        request->cost == 1 ? words->one : words->unit, request->fewest);
    if (use->kind == GLOBAL_LOAD || use->kind == GLOBAL_STORE) {
        draw_sectors(text, request, warp);
    } else if (use->kind == LOCAL_LOAD || use->kind == LOCAL_STORE) {
        draw_banks(text, request, warp);
    } else {
        const Pieces addresses = find_pieces(request, request->size);
        draw_lanes(text, request, warp, addresses.of_lane, "address");
        say_line(text, use->kind == CONSTANT_LOAD
                           ? "  Each letter is an address. Different ones are served in turn."
                           : "  Each letter is an address. Lanes with the same one take turns.");
    }
    if ((unsigned)__builtin_popcountll(request->active) < warp)
        say_line(text, "  A lane marked - is idle.");
}
