#include "timing.h"

#include <inttypes.h>
#include <math.h>

static const struct {
    const char *key, *words;
} LIMIT_WORDS[LIMITS] = {[LIMIT_LAUNCH] = {"launch", "the launch itself"},
                         [LIMIT_FEW_ITEMS] = {"too_few_items", "too few work-items"},
                         [LIMIT_GROUPS] = {"groups", "starting the work-groups"},
                         [LIMIT_MEMORY] = {"memory", "the rate of memory"},
                         [LIMIT_L2_CACHE] = {"l2_cache", "the caches' rate"},
                         [LIMIT_L1_CACHE] = {"l1_cache", "the caches' rate"},
                         [LIMIT_LOCAL_MEMORY] = {"local_memory", "the rate of local memory"},
                         [LIMIT_ARITHMETIC] = {"arithmetic", "arithmetic"},
                         [LIMIT_ATOMICS] = {"atomics", "atomics"},
                         [LIMIT_LATENCY] = {"latency", "waiting for data"}};

const char *limit_key(Limit limit)
{
    return LIMIT_WORDS[limit].key;
}

Phrase name_rounded(double number)
{
    Phrase phrase = {""};
    const int magnitude = number > 0 ? (int)floor(log10(number * 1.005)) : 1; // 9.96 becomes 10
    const double unit = pow(10, magnitude - 1);
    add_to_row(phrase.text, "%.*f", magnitude < 1 ? 1 - magnitude : 0, round(number / unit) * unit);
    return phrase;
}

Phrase name_time(double seconds)
{
    return name_rounded(1e3 * seconds);
}

Phrase name_bound(const Estimate *estimate)
{
    Phrase phrase = {""};
    const Limit limit = main_limit(estimate);
    const char *array = estimate->longest.limit == limit ? estimate->longest.array : "";
    const char *accesses = estimate->longest.writes ? "writes" : "reads";
    if (array[0] != '\0' && limit == LIMIT_ATOMICS)
        add_to_row(phrase.text, "atomics on %s[]", array);
    else if (array[0] != '\0' && estimate->longest.is_scattered && limit == LIMIT_LOCAL_MEMORY)
        add_to_row(phrase.text, "bank conflicts in %s[]", array);
    else if (array[0] != '\0' && estimate->longest.is_scattered)
        add_to_row(phrase.text, "scattered %s of %s[]", accesses, array);
    else
        add_to_row(phrase.text, "%s", LIMIT_WORDS[limit].words);
    return phrase;
}

bool falls_short(double groups_done, double groups)
{
    return groups_done < 0.9 * groups;
}

Phrase name_estimate(const KernelCounts *kernel, unsigned warp)
{
    Phrase phrase = {""};
    const bool is_too_low = falls_short((double)kernel->groups_done, (double)kernel->groups);
    add_to_row(phrase.text, "%s %s ms on %s", is_too_low ? "at least" : "about",
               name_time(kernel->estimate.seconds).text, CARD.name);
    if (warp != DEFAULT_WARP)
        add_to_row(phrase.text, " with warps of %u", warp);
    if (kernel->launches > 1)
        add_to_row(phrase.text, " for %" PRIu64 " launches", kernel->launches);
    add_to_row(phrase.text, ", bound by %s", name_bound(&kernel->estimate).text);
    return phrase;
}
