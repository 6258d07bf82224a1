// printf. Its format is C's, with %v4f and the like for vectors. The lanes print one after another.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "access.h"

enum { MAX_STRING = 4096, MAX_DIGITS = 3 };

typedef struct { // one work-item's call
    Warp *warp;
    const Op *op;
    Lane lane;
    size_t next_argument;
} Printing;

static void add_text(Machine *machine, const char *text, size_t length)
{
    length = (size_t)smaller(length, SIM_PRINTED_BYTES - machine->printed_length);
    memcpy(machine->result->printed + machine->printed_length, text, length);
    machine->printed_length += length;
}

static void read_string(const Printing *printing, Value pointer, char string[MAX_STRING])
{
    Access access;
    begin_access(&access, printing->warp, printing->op, SIM_READ, 1);
    size_t length = 0;
    for (; length < MAX_STRING - 1; length++, pointer.bits++) {
        const Place place = reach(&access, printing->lane, pointer, NULL);
        if (place.data == NULL || *place.data == '\0')
            break;
        string[length] = (char)*place.data;
    }
    string[length] = '\0';
    printing->warp->machine->effort += length;
}

// `start` is the C format up to its length and its letter, such as "%-8.3".
static void print_value(const Printing *printing, const char *start, char letter, unsigned width,
                        Register place, Value value)
{
    char format[32], text[MAX_STRING], string[MAX_STRING];
    int length;
    require_set(printing->warp, printing->lane, printing->op, value.unset);
    printing->warp->machine->effort += EFFORT_OF_PRINTED_VALUE;
    const bool is_integer = strchr("diouxX", letter) != NULL;
    snprintf(format, sizeof format, "%s%s%c", start, is_integer ? "ll" : "",
             letter == 'p' ? 's' : letter);
    if (letter == 'd' || letter == 'i') {
        length = snprintf(text, sizeof text, format,
                          (long long)signed_of(value.bits & low_bits(width), width));
    } else if (is_integer) {
        length =
            snprintf(text, sizeof text, format, (unsigned long long)(value.bits & low_bits(width)));
    } else if (letter == 'c') {
        length = snprintf(text, sizeof text, format, (int)(unsigned char)value.bits);
    } else if (letter == 's' || letter == 'p') {
        if (letter == 's')
            read_string(printing, value, string);
        else
            snprintf(string, sizeof string, "0x%" PRIx64, value.bits);
        length = snprintf(text, sizeof text, format, string);
    } else { // the sign of a NaN differs between processors
        const double number = real_of(value.bits, place.is_real ? place.width : 64);
        length = snprintf(text, sizeof text, format, isnan(number) ? fabs(number) : number);
    }
    add_text(printing->warp->machine, text,
             (size_t)smaller(length > 0 ? (size_t)length : 0, sizeof text - 1));
}

static const char *skip_some(const char *text, const char *characters, size_t most)
{
    return text + smaller(strspn(text, characters), most);
}

// Prints the conversion that starts at this %, and returns what follows it; NULL if it is none.
static const char *print_conversion(Printing *printing, const char *percent)
{
    static const char digits[] = "0123456789";
    const char *end = skip_some(skip_some(percent + 1, "-+ #0", 5), digits, MAX_DIGITS);
    if (*end == '.')
        end = skip_some(end + 1, digits, MAX_DIGITS);
    char start[16];
    snprintf(start, sizeof start, "%.*s", (int)(end - percent), percent);

    if (*end == 'v') // the argument itself says how many elements it has
        end = skip_some(end + 1, digits, 2);
    const unsigned width = has_prefix(end, "hh")   ? 8
                           : has_prefix(end, "hl") ? 32
                           : *end == 'h'           ? 16
                           : *end == 'l'           ? 64
                                                   : 32;
    end = skip_some(end, "hl", 2);
    if (*end == '\0' || strchr("diouxXfFeEgGaAcsp", *end) == NULL ||
        printing->next_argument == printing->op->argument_count)
        return NULL;

    const Register place = printing->op->arguments[printing->next_argument++];
    const Value *values = values_of(printing->warp, place, printing->lane);
    for (size_t i = 0; i < place.count; i++) {
        if (i > 0)
            add_text(printing->warp->machine, ",", 1);
        print_value(printing, start, *end, width, place, values[i]);
    }
    return end + 1;
}

// Returns whether all of the format made sense. The part that does not is printed as it stands.
static bool print_for_lane(Warp *warp, const Op *op, Lane lane)
{
    Printing printing = {warp, op, lane, 1};
    char format[MAX_STRING] = "";
    read_string(&printing, *values_of(warp, op->in[0], lane), format);
    for (const char *rest = format; *rest != '\0';) {
        if (*rest != '%' || rest[1] == '%') {
            add_text(warp->machine, rest, 1);
            rest += *rest == '%' ? 2 : 1;
            continue;
        }
        const char *after = print_conversion(&printing, rest);
        if (after == NULL) {
            add_text(warp->machine, rest, strlen(rest));
            return false;
        }
        rest = after;
    }
    return true;
}

// As on a GPU, a call fails once the buffer is full.
void run_print(Warp *warp, const Op *op)
{
    Machine *machine = warp->machine;
    FOR_EACH_LANE (lane, warp->active) {
        const bool has_printed =
            machine->printed_length < SIM_PRINTED_BYTES && print_for_lane(warp, op, lane);
        *values_of(warp, op->out, lane) = (Value){has_printed ? 0 : UINT32_MAX, 0};
    }
}
