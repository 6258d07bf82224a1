// Says what the simulator has found, and where.
#include <inttypes.h>

#include "feedback.h"

static const char *const SPACES[] = {[SIM_PRIVATE] = "private",
                                     [SIM_GLOBAL] = "global",
                                     [SIM_CONSTANT] = "constant",
                                     [SIM_LOCAL] = "local"};

static Phrase who(const SimSite *site, unsigned dimensions)
{
    Phrase name = {"the asynchronous copy"};
    const uint64_t *id = site->item;
    if (site->is_copy)
        return name;
    if (dimensions == 3)
        snprintf(name.text, sizeof name.text, "work-item (%" PRIu64 ", %" PRIu64 ", %" PRIu64 ")",
                 id[0], id[1], id[2]);
    else if (dimensions == 2)
        snprintf(name.text, sizeof name.text, "work-item (%" PRIu64 ", %" PRIu64 ")", id[0], id[1]);
    else
        snprintf(name.text, sizeof name.text, "work-item %" PRIu64, id[0]);
    return name;
}

static const char *verb(const SimSite *site)
{
    return site->access == SIM_READ ? "reads" : site->access == SIM_WRITE ? "writes" : "updates";
}

Phrase name_access(const SimSite *site, unsigned dimensions)
{
    Phrase phrase = who(site, dimensions);
    add_to_row(phrase.text, " %s", verb(site));
    return phrase;
}

// The compiler's own arrays, and vectors, have no name.
static const char *array_name(const SimFinding *finding)
{
    return finding->name[0] != '\0' ? finding->name : "an array";
}

bool is_single_variable(const SimFinding *finding)
{
    return finding->space == SIM_LOCAL && finding->size == finding->element_size &&
           finding->index == 0;
}

static Phrase element(const SimFinding *finding)
{
    Phrase name = {"an element"};
    if (is_single_variable(finding))
        snprintf(name.text, sizeof name.text, "%s", finding->name);
    else if (finding->name[0] != '\0')
        snprintf(name.text, sizeof name.text, "%s[%" PRId64 "]", finding->name, finding->index);
    return name;
}

// ---- memory ----

static void say_overrun(Text *text, const SimFinding *finding, const char *item)
{
    const uint64_t count = finding->size / finding->element_size;
    const char *space = SPACES[finding->space];
    const char *access = finding->sites[0].access == SIM_READ ? "read" : "write";
    if (finding->index < 0)
        say(text,
            "A %s is out of bounds: %s goes outside %s, in %s memory, before its start, at index "
            "%" PRId64 ".",
            access, item, array_name(finding), space, finding->index);
    else
        say(text,
            "A %s is out of bounds: %s goes outside an array in %s memory, at index %" PRId64
            ". In this case %s has %" PRIu64 " element%s of %" PRIu64 " byte%s.",
            access, item, space, finding->index, array_name(finding), count, count == 1 ? "" : "s",
            finding->element_size, finding->element_size == 1 ? "" : "s");
}

static void say_too_much_memory(Text *text, const SimFinding *finding)
{
    say(text,
        "It needs %s%" PRIu64 " bytes of %s memory%s, but a GPU has room for %" PRIu64
        ". The largest part is %s.",
        finding->size > INT32_MAX ? "at least " : "", finding->size, SPACES[finding->space],
        finding->space == SIM_PRIVATE ? " for each work-item"
        : finding->space == SIM_LOCAL ? " for each group"
                                      : "",
        finding->limit, array_name(finding));
}

static void say_unset(Text *text, const SimFinding *finding, const Spot spots[2], const char *item)
{
    say(text, "An uninitialised value reaches this line in %s:", item);
    quote_spot(text, spots[0]);
    if (finding->origin == SIM_FROM_RETURN)
        say(text, "It comes from %s(), which has ended without a return.", finding->name);
    else if (finding->origin == SIM_FROM_DEAD_VARIABLE)
        say(text,
            "It comes through a pointer to a variable of %s(), but a function's variables are gone "
            "once it has returned:",
            finding->name);
    else if (finding->origin == SIM_FROM_SHUFFLE)
        say(text,
            "It comes from %s, which took it from a lane that is not there or not taking part:",
            finding->name);
    else if (finding->origin == SIM_FROM_CONSTANTS)
        say(text, "It comes from arithmetic on constants that has no result: a division by zero, "
                  "or a float that is too large for its integer type.");
    else if (finding->space != SIM_PRIVATE)
        say(text, "It comes from a part of %s, in %s memory, that nothing had written.",
            finding->name, SPACES[finding->space]);
    else if (finding->name[0] != '\0')
        say(text, "It comes from %s, which had no value when it was read. It is declared here:",
            finding->name);
    quote_spot(text, spots[1]);
}

// ---- races ----

void say_race_parties(Text *text, const SimFinding *race, const Spot spots[2], unsigned dimensions)
{
    const SimSite *earlier = &race->sites[1], *later = &race->sites[0];
    if (earlier->line == later->line) {
        say(text, "Here %s %s it, and %s %s it:", who(earlier, dimensions).text, verb(earlier),
            who(later, dimensions).text, verb(later));
    } else {
        say(text, "Here %s %s it:", who(earlier, dimensions).text, verb(earlier));
        quote_spot(text, spots[1]);
        say(text, "Here %s %s it:", who(later, dimensions).text, verb(later));
    }
    quote_spot(text, spots[0]);
}

static void say_race(Text *text, const SimFinding *race, const Spot spots[2], unsigned dimensions)
{
    const bool has_copy = race->sites[0].is_copy || race->sites[1].is_copy;
    if (race->kind == SIM_SAME_VALUE_RACE && !has_copy)
        say(text,
            "A data race on %s memory: two work-items store the same value in %s. That often "
            "works, but OpenCL does not promise it.",
            SPACES[race->space], element(race).text);
    else
        say(text,
            "A data race on %s memory: %s use the same place, %s, and nothing decides which goes "
            "first.",
            SPACES[race->space], has_copy ? "a copy and other work" : "two work-items",
            element(race).text);
    say_race_parties(text, race, spots, dimensions);
}

// ---- barriers ----

static void say_divergence(Text *text, const SimFinding *finding, unsigned dimensions)
{
    const char *what = finding->is_sub_group ? "sub-group function" : "barrier";
    const char *group = finding->is_sub_group ? "sub-group" : "group";
    const Phrase one = who(&finding->sites[0], dimensions),
                 other = who(&finding->sites[1], dimensions);
    if (finding->kind == SIM_BARRIER_MISSED)
        say(text, "A divergent %s: only %u of the %u work-items of a %s reach it.", what,
            finding->arrived, finding->group_size, group);
    else if (finding->kind == SIM_DIFFERENT_BARRIERS)
        say(text, "A divergent %s: the work-items of a %s wait at different places.%s", what, group,
            finding->sites[0].line == finding->sites[1].line
                ? " They have come to this line by different ways:"
                : "");
    else if (finding->kind == SIM_DIFFERENT_TURNS)
        say(text, "A divergent %s: %s and %s reach it in different turns of a loop.", what,
            one.text, other.text);
    else
        say(text, "All work-items of a %s must give this call the same arguments, but they do not.",
            group);
}

// ---- all kinds ----

// Returns false for a kind that takes more than a sentence and its lines.
static bool say_sentence(Text *text, const SimFinding *finding, unsigned dimensions)
{
    const Phrase name = who(&finding->sites[0], dimensions);
    const char *item = name.text;
    switch (finding->kind) {
    case SIM_TOO_MUCH_MEMORY:
        say_too_much_memory(text, finding);
        break;
    case SIM_INDEX_OUT_OF_BOUNDS:
        say(text,
            "An index is out of bounds: %s uses index %" PRId64 " of an array of %" PRIu64 "%s%s.",
            item, finding->index,
            finding->element_size > 0 ? finding->size / finding->element_size : 0,
            finding->name[0] != '\0' ? ", in " : "", finding->name);
        break;
    case SIM_OUT_OF_BOUNDS:
        say_overrun(text, finding, item);
        break;
    case SIM_PIXEL_OUT_OF_BOUNDS:
        say(text,
            "A pixel is out of bounds: %s %s (%" PRId64 ", %" PRId64 ", %" PRId64
            "), which is outside the image %s.",
            item, verb(&finding->sites[0]), finding->pixel[0], finding->pixel[1], finding->pixel[2],
            finding->name);
        break;
    case SIM_BAD_POINTER:
        say(text,
            "An access is out of bounds: %s uses a null pointer, or one that leads to no array.",
            item);
        break;
    case SIM_MISALIGNED:
        say(text,
            "A misaligned pointer: %s %s %s, but this type needs an address that is a multiple of "
            "%" PRIu64 " bytes.",
            item, verb(&finding->sites[0]), element(finding).text, finding->limit);
        break;
    case SIM_WRITE_TO_READ_ONLY:
    case SIM_READ_FROM_WRITE_ONLY:
        say(text, "A forbidden access: %s %s %s, but %s is a %s-only buffer.", item,
            verb(&finding->sites[0]), element(finding).text, array_name(finding),
            finding->kind == SIM_WRITE_TO_READ_ONLY ? "read" : "write");
        break;
    case SIM_BAD_SAMPLER:
        say(text,
            "This read of %s is undefined: its sampler does not suit the coordinates or the "
            "pixels.",
            finding->name);
        break;
    case SIM_WRONG_CHANNEL_TYPE:
        say(text, "This function does not suit the type of the channels of %s.", finding->name);
        break;
    case SIM_DIVISION_BY_ZERO:
        say(text, "A division by zero: %s divides a whole number by 0, or takes its remainder.",
            item);
        break;
    case SIM_UNREACHABLE:
        say(text, "The compiler was told that this line is never reached, but %s reaches it.",
            item);
        break;
    case SIM_COPY_NOT_AWAITED:
        say(text, "Nothing waits for this asynchronous copy:");
        break;
    case SIM_ENDLESS_SWAP:
    case SIM_ENDLESS_LOOP:
        say(text,
            "This loop was still going round in %s when the limit of %" PRIu64
            " million steps was reached:",
            item, finding->limit / 1000000);
        break;
    case SIM_TOO_MANY_STEPS:
        say(text,
            "The work-items together reached the limit of %" PRIu64
            " million steps, and were stopped.",
            finding->limit / 1000000);
        break;
    case SIM_WRAPPED_UNSIGNED:
        say(text, "An unsigned number has wrapped round below 0, and %s divides it here:", item);
        break;
    case SIM_DOUBLE_ARITHMETIC:
        say(text, "By the way, this line computes in double precision:");
        break;
    case SIM_BARRIER_MISSED:
    case SIM_DIFFERENT_BARRIERS:
    case SIM_DIFFERENT_TURNS:
    case SIM_DIFFERENT_ARGUMENTS:
        say_divergence(text, finding, dimensions);
        break;
    default:
        return false;
    }
    return true;
}

void say_finding_at(Text *text, const SimFinding *finding, const Spot spots[2], unsigned dimensions)
{
    if (say_sentence(text, finding, dimensions)) {
        quote_spot(text, spots[0]);
        if (finding->sites[1].line != finding->sites[0].line)
            quote_spot(text, spots[1]);
    } else if (finding->kind == SIM_UNSET) {
        say_unset(text, finding, spots, who(&finding->sites[0], dimensions).text);
    } else {
        say_race(text, finding, spots, dimensions);
    }
}

void say_sim_finding(Text *text, const SimFinding *finding, Source source, unsigned dimensions)
{
    const Spot spots[] = {spot_of(source, finding->sites[0].line),
                          spot_of(source, finding->sites[1].line)};
    say_finding_at(text, finding, spots, dimensions);
}
