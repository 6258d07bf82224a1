#include "driver.h"

enum {
    // How much of the history is searched for the values. It is ten times the longest array.
    SEARCHED_BYTES = 256 << 10,
    // How far the count of values that lie between their neighbours may be from a random order's.
    // Chance moves it by about 30, and a sample sort's 512 sorted splitters by about 340.
    ALLOWED_DEVIATION = 500
};

static int compare(const void *a, const void *b)
{
    const int first = *(const int *)a, second = *(const int *)b;
    return (first > second) - (first < second);
}

// Lists the different values in the order in which the host sent them, and returns how many there
// are. It leaves out a value that a kernel had written before the host sent it.
static int list_sent_values(const int *sorted, int n, int *sent)
{
    const LayerHistory history = layer_history();
    bool is_seen[n];
    memset(is_seen, 0, sizeof is_seen);
    int count = 0;
    for (size_t i = 0; i + sizeof(int) <= history.size && i < SEARCHED_BYTES; i++) {
        int number;
        memcpy(&number, history.bytes + i, sizeof number);
        const int *value = bsearch(&number, sorted, (size_t)n, sizeof(int), compare);
        if (value == NULL || is_seen[value - sorted])
            continue;
        is_seen[value - sorted] = true;
        if (history.is_uploaded[i])
            sent[count++] = number;
    }
    return count;
}

// In a random order, one value in three lies between its two neighbours. Sorted pairs make that
// rarer, and sorted pieces of four or more make it much more common.
static bool was_sent_partly_sorted(const int *sorted, int n)
{
    int sent[n];
    const int count = list_sent_values(sorted, n, sent);
    int between = 0;
    for (int i = 1; i + 1 < count; i++)
        if (compare(&sent[i - 1], &sent[i]) == compare(&sent[i], &sent[i + 1]))
            between++;
    return abs(between - count / 3) > ALLOWED_DEVIATION;
}

void drive_case(void)
{
    int *values = case_array("values");
    const int n = case_int("n");
    const size_t bytes = (size_t)n * sizeof(int);
    int sorted[n];
    memcpy(sorted, values, bytes);
    qsort(sorted, (size_t)n, sizeof(int), compare);
    sort_ints(given_context(), given_device(), given_queue(), given_source(), values, n);
    if (n < 1000) // a short array may stay on the host
        return;

    require_that(layer_activity.launches > 0,
                 "No kernel was launched. From 1000 values on, the device has to do the work.");
    require_that(!was_sent_partly_sorted(sorted, n),
                 "The host had put many of the values in order before it sent them. From 1000 "
                 "values on, kernels have to do the sorting.");
    require_from_device(values, bytes,
                        "The order is right, but either no kernel left it in a buffer just as it "
                        "is, or the host had uploaded it first. Let kernels write the final ints, "
                        "smallest first: any converting or reversing is their job too.");
}
