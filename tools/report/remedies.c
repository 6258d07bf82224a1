// Words each remedy for which the estimate sees a gain. One that would gain, but for which the
// counts show no known way, is left out.
#include <stdarg.h>
#include <string.h>

#include "timing.h"

#define SAY(...) append(advice->text, __VA_ARGS__)

static const double WORTHWHILE = 4.0 / 3; // the least speedup for which a remedy is named
static const double LIKE_LINE = 0.5; // a line with this share of the worst one's gain is like it

static const char *const KEYS[REMEDIES] = {[REMEDY_MORE_ITEMS] = "more_items",
                                           [REMEDY_LARGER_GROUPS] = "larger_groups",
                                           [REMEDY_FEWER_GROUPS] = "fewer_groups",
                                           [REMEDY_COALESCE] = "coalesce",
                                           [REMEDY_BANKS] = "banks",
                                           [REMEDY_GLOBAL_ATOMICS] = "global_atomics",
                                           [REMEDY_LOCAL_ATOMICS] = "local_atomics",
                                           [REMEDY_VARIABLE] = "variable",
                                           [REMEDY_SEVERAL_RESULTS] = "several_results",
                                           [REMEDY_FLOAT] = "float",
                                           [REMEDY_NATIVE] = "native",
                                           [REMEDY_CONSTANT_DIVISOR] = "constant_divisor",
                                           [REMEDY_BUSY_LANES] = "busy_lanes"};

const char *remedy_key(Remedy remedy)
{
    return KEYS[remedy];
}

FORMATS_TEXT static void append(char text[2 * SENTENCE_SIZE], const char *format, ...)
{
    size_t length = strlen(text);
    if (length > 0 && length + 1 < 2 * SENTENCE_SIZE)
        text[length++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, 2 * SENTENCE_SIZE - length, format, arguments);
    va_end(arguments);
}

// ---- where ----

static const LineCounts *line_with_most_to_gain(const KernelCounts *kernel, Remedy remedy)
{
    const LineCounts *best = NULL;
    for (const LineCounts *line = kernel->lines; line < kernel->lines + kernel->line_count; line++)
        if (line->work.savings[remedy] > (best != NULL ? best->work.savings[remedy] : 0))
            best = line;
    return best;
}

// How much of the remedy's gain lies in this use.
static double share_of_gain(Remedy remedy, const ArrayUse *use)
{
    const bool is_global = use->kind == GLOBAL_LOAD || use->kind == GLOBAL_STORE;
    const bool is_local = use->kind == LOCAL_LOAD || use->kind == LOCAL_STORE;
    const bool is_load = use->kind == GLOBAL_LOAD || use->kind == LOCAL_LOAD;
    const double waste = (double)wasted(&use->tally), cost = (double)use->tally.cost;
    switch (remedy) {
    case REMEDY_COALESCE: // a scattered store costs more than a load
        return is_global ? waste * (is_load ? 1 : 2) : 0;
    case REMEDY_BANKS:
        return is_local ? waste : 0;
    case REMEDY_GLOBAL_ATOMICS:
        return use->kind == GLOBAL_ATOMIC ? cost : 0;
    case REMEDY_LOCAL_ATOMICS:
        return use->kind == LOCAL_ATOMIC ? cost : 0;
    case REMEDY_VARIABLE: // a repeated store causes repeated loads, so it counts double
        return is_repeated(use) ? cost * (is_load ? 1 : 2) : 0;
    case REMEDY_SEVERAL_RESULTS:
        return is_load && is_shared(use) ? cost : 0;
    default:
        return 0;
    }
}

static const ArrayUse *find_use(const LineCounts *line, Remedy remedy)
{
    const ArrayUse *best = NULL;
    for (const ArrayUse *use = line->uses; use < line->uses + line->use_count; use++)
        if (share_of_gain(remedy, use) > (best != NULL ? share_of_gain(remedy, best) : 0))
            best = use;
    return best;
}

// The loop in which lanes wait longest for the rest of their warp; NULL if that is not for long.
static const LineCounts *find_uneven_loop(const KernelCounts *kernel)
{
    const LineCounts *best = NULL;
    uint64_t most = kernel->work.lane_turns / 5;
    for (const LineCounts *line = kernel->lines; line < kernel->lines + kernel->line_count;
         line++) {
        if (line->work.lane_turns - line->work.turns > most) {
            most = line->work.lane_turns - line->work.turns;
            best = line;
        }
    }
    return best;
}

// ---- what ----

static void advise_on_launch(Advice *advice, const Estimate *estimate)
{
    const double items = estimate->longest.groups * estimate->longest.group_size;
    if (advice->remedy == REMEDY_MORE_ITEMS)
        SAY("A launch has only %.0f work-item%s, and the card can hold %.0f. With so few, "
            "little else can run while they wait: try to launch more, and to give each less to do.",
            items, items == 1 ? "" : "s", CARD.units * CARD.warps_per_unit * DEFAULT_WARP);
    else if (advice->remedy == REMEDY_FEWER_GROUPS)
        SAY("Each group ends almost as soon as it starts: try fewer work-items that each "
            "take several elements, in a loop or as a vector.");
    else
        SAY("Groups of %.0f are too small to keep a compute unit busy: try groups of 256, with the "
            "range rounded up to fit.",
            estimate->longest.group_size);
}

static void advise_on_arithmetic(Advice *advice)
{
    const size_t number = advice->line->work.costliest_function;
    const FunctionCost *function = number > 0 ? &CARD.functions[number - 1] : NULL;
    if (advice->remedy == REMEDY_CONSTANT_DIVISOR) {
        SAY("An integer / or %% by a variable takes about %.0f instructions. If the divisor never "
            "changes, try to make it a constant, with -D if need be. If it is a power of two, try "
            ">> or &.",
            CARD.division);
        return;
    }
    if (advice->remedy == REMEDY_FLOAT)
        SAY("It computes in double, which costs far more on most other GPUs: try float, if that is "
            "accurate enough. A number such as 2.0 is a double; write 2.0f.");
    if (function == NULL || function->native == 0 || function->instructions < 2 * function->native)
        return;
    SAY("A call of %s for floats takes about %.0f instructions.", function->name,
        function->instructions);
    if (strncmp(function->name, "pow", strlen("pow")) == 0)
        SAY("Try x * x for a square, or native_powr if x is never negative and a less accurate "
            "result will do.");
    else
        SAY("Try native_%s, if a less accurate result will do.", function->name);
}

// These have a line and an array on it.
static void advise_on_access(Advice *advice, const KernelCounts *kernel, unsigned warp)
{
    const Waste waste = {WASTE_MEMORY, 0, kernel, advice->line,
                         find_use(advice->line, advice->remedy)};
    const bool is_narrow = kernel->local_size[0] <= 2 && kernel->local_size[1] > 2;
    char statement[SENTENCE_SIZE], cure[SENTENCE_SIZE];
    if (waste.use == NULL)
        return;
    if (advice->remedy == REMEDY_VARIABLE) {
        advise_variable(waste.use, cure);
        SAY("%s", cure);
    } else if (advice->remedy == REMEDY_SEVERAL_RESULTS) {
        SAY("Many items of a group load the same values of %s[], and do little with each: try %sto "
            "let an item compute more results at once, so that one load serves several.",
            waste.use->array,
            waste.use->kind == GLOBAL_LOAD ? "to share them in local memory, and " : "");
    } else if (advice->remedy == REMEDY_GLOBAL_ATOMICS) {
        SAY("Many atomics go to a few places of %s[], and take turns there.", waste.use->array);
        if (kernel->work.access[LOCAL_STORE].requests == 0)
            SAY("Try to combine each group's values in local memory, and to update %s[] once a "
                "group.",
                waste.use->array);
        SAY("With fewer groups, whose items each loop over many elements, there are fewer such "
            "updates.");
    } else if (advice->remedy == REMEDY_COALESCE && is_narrow) {
        SAY("The groups are only %u wide in dimension 0, so the lanes of a warp are in many rows "
            "of %s[]: try groups of 32 x 8.",
            (unsigned)kernel->local_size[0], waste.use->array);
    } else {
        state_waste(&waste, warp, statement);
        advise(&waste, warp, cure);
        advice->use = waste.use;
        if (cure[0] != '\0')
            SAY("%s %s", statement, cure);
    }
}

static void advise_on_lanes(Advice *advice, const KernelCounts *kernel, unsigned warp)
{
    const LineCounts *loop = find_uneven_loop(kernel);
    const Work *work = &advice->line->work;
    if (loop != NULL) {
        advice->line = loop;
        SAY("This loop differs in length from item to item, and a warp goes on until its last lane "
            "has ended: %.0f%% of the lanes are idle. Try to give neighbouring items loops of like "
            "length.",
            100 - 100 * (double)loop->work.turns / (double)loop->work.lane_turns);
    } else if (active_share(work, warp) * warp < 1.5) {
        SAY("One lane of a warp works here, while the rest wait: try to share its work among the "
            "items.");
    } else {
        SAY("Only %.0f%% of a warp's lanes are active here, but the idle ones take as long: try to "
            "give the work to neighbouring items, so that whole warps can rest.",
            100 * active_share(work, warp));
    }
}

static void say_like_lines(Advice *advice, const KernelCounts *kernel)
{
    const double least = LIKE_LINE * advice->line->work.savings[advice->remedy];
    size_t others = 0;
    for (const LineCounts *line = kernel->lines; line < kernel->lines + kernel->line_count; line++)
        others += line != advice->line && line->work.savings[advice->remedy] >= least;
    if (others > 0)
        SAY("The same goes for %zu more line%s.", others, others == 1 ? "" : "s");
}

static void say_gain(Advice *advice, const Estimate *estimate)
{
    const double after = estimate->seconds_after[advice->remedy];
    if (main_limit(estimate) == LIMIT_LAUNCH)
        SAY("At a size that fills the card, that could make it about %s times as fast.",
            name_rounded(speedup_of(estimate, advice->remedy)).text);
    else
        SAY("That could bring it down to about %s ms.", name_time(after).text);
}

// Leaves the text empty if there is nothing to advise.
static Advice advice_for(Remedy remedy, const KernelCounts *kernel, unsigned warp)
{
    Advice advice = {remedy, line_with_most_to_gain(kernel, remedy), NULL, ""};
    const bool is_arithmetic =
        remedy == REMEDY_FLOAT || remedy == REMEDY_NATIVE || remedy == REMEDY_CONSTANT_DIVISOR;
    if (remedy <= REMEDY_FEWER_GROUPS)
        advise_on_launch(&advice, &kernel->estimate);
    else if (advice.line != NULL && is_arithmetic)
        advise_on_arithmetic(&advice);
    else if (advice.line != NULL && remedy == REMEDY_BUSY_LANES)
        advise_on_lanes(&advice, kernel, warp);
    else if (advice.line != NULL)
        advise_on_access(&advice, kernel, warp);
    if (advice.text[0] == '\0')
        return advice;
    if (advice.line != NULL && remedy != REMEDY_BUSY_LANES)
        say_like_lines(&advice, kernel);
    say_gain(&advice, &kernel->estimate);
    return advice;
}

// A load that is repeated is worth a word even where it costs little, since a store in the same
// loop would change that.
static bool remark_on_repeats(Advice *advice, const KernelCounts *kernel)
{
    char cure[SENTENCE_SIZE];
    for (const LineCounts *line = kernel->lines; line < kernel->lines + kernel->line_count;
         line++) {
        const ArrayUse *use = find_use(line, REMEDY_VARIABLE);
        if (use == NULL || use->kind != GLOBAL_LOAD)
            continue;
        *advice = (Advice){REMEDY_VARIABLE, line, NULL, ""};
        advise_variable(use, cure);
        SAY("%s That gains little here, where the compiler or a cache does it for you.", cure);
        return true;
    }
    return false;
}

// Returns REMEDIES if none is left that would gain much.
static Remedy best_remedy(const Estimate *estimate, const bool is_taken[REMEDIES])
{
    Remedy best = REMEDIES;
    double most = WORTHWHILE;
    for (Remedy remedy = REMEDY_MORE_ITEMS; remedy < REMEDIES; remedy++) {
        if (!is_taken[remedy] && speedup_of(estimate, remedy) > most) {
            most = speedup_of(estimate, remedy);
            best = remedy;
        }
    }
    return best;
}

size_t list_advice(const KernelCounts *kernel, unsigned warp, Advice advice[MAX_ADVICE])
{
    bool is_taken[REMEDIES] = {false};
    size_t count = 0;
    while (count < MAX_ADVICE) {
        const Remedy remedy = best_remedy(&kernel->estimate, is_taken);
        if (remedy == REMEDIES)
            break;
        is_taken[remedy] = true;
        advice[count] = advice_for(remedy, kernel, warp);
        if (advice[count].text[0] != '\0')
            count++;
    }
    if (count < MAX_ADVICE && !is_taken[REMEDY_VARIABLE] &&
        remark_on_repeats(&advice[count], kernel))
        count++;
    return count;
}
