// Compares outputs with what was expected, and looks for a pattern in the wrong ones.
#include <math.h>
#include <string.h>

#include "core.h"

static bool is_close(const Argument *argument, const void *actual, size_t index, double wanted)
{
    const double value = element_at(argument->type, actual, index);
    return value == wanted || fabs(value - wanted) <= argument->tolerance; // both false for NaN
}

bool is_right(const Argument *argument, const void *actual, size_t index)
{
    return is_close(argument, actual, index, argument->expected[index]);
}

bool is_unwritten(const Argument *argument, const void *actual, size_t index)
{
    const size_t size = byte_count(argument) / element_count(argument);
    return !is_right(argument, actual, index) &&
           memcmp((const char *)actual + index * size, (const char *)argument->data + index * size,
                  size) == 0;
}

Mismatch compare_case(const CaseResult *result)
{
    Mismatch mismatch = {0};
    for (size_t a = 0;
         a < result->item->argument_count && mismatch.wrong == 0 && !result->is_left_out; a++) {
        const Argument *argument = &result->item->arguments[a];
        for (size_t i = 0; result->outputs[a] != NULL && i < element_count(argument); i++) {
            if (is_right(argument, result->outputs[a], i))
                continue;
            if (mismatch.wrong == 0)
                mismatch = (Mismatch){argument, result->outputs[a], i, 0, 0};
            mismatch.wrong++;
            mismatch.unwritten += is_unwritten(argument, result->outputs[a], i);
        }
    }
    return mismatch;
}

static size_t case_size(const Case *item)
{
    size_t size = 0;
    for (size_t i = 0; i < item->argument_count; i++)
        size += element_count(&item->arguments[i]);
    return size;
}

const CaseResult *smallest_wrong_case(Results results)
{
    const CaseResult *smallest = NULL;
    for (const CaseResult *result = results.cases; result < results.cases + results.count; result++)
        if (compare_case(result).wrong > 0 &&
            (smallest == NULL || case_size(result->item) < case_size(smallest->item)))
            smallest = result;
    return smallest;
}

// ---- patterns: each must hold in every failing case, so that chance cannot suggest one ----

typedef bool Test(const Case *item, Mismatch mismatch);

static bool all_failures(Results results, Test *test)
{
    for (const CaseResult *result = results.cases; result < results.cases + results.count;
         result++) {
        const Mismatch mismatch = compare_case(result);
        if (mismatch.wrong > 0 && !test(result->item, mismatch))
            return false;
    }
    return true;
}

// Does a case of more than one item pass, among those that `test` does not hold for?
static bool passes_otherwise(Results results, Test *test)
{
    for (const CaseResult *result = results.cases; result < results.cases + results.count;
         result++) {
        const Mismatch mismatch = compare_case(result);
        if (mismatch.wrong == 0 && !result->is_left_out && result->item->items[0] > 1 &&
            !test(result->item, mismatch))
            return true;
    }
    return false;
}

static bool is_never_written(const Case *item, Mismatch mismatch)
{
    (void)item;
    return mismatch.unwritten == mismatch.wrong;
}

static bool is_not_a_number(const Case *item, Mismatch mismatch)
{
    (void)item;
    return isnan(element_at(mismatch.argument->type, mismatch.actual, mismatch.first));
}

static bool is_transposed(const Case *item, Mismatch mismatch)
{
    (void)item;
    const Argument *argument = mismatch.argument;
    for (size_t row = 0; row < argument->rows; row++)
        for (size_t col = 0; col < argument->cols; col++)
            if (!is_close(argument, mismatch.actual, col * argument->rows + row,
                          argument->expected[row * argument->cols + col]))
                return false;
    return true;
}

static bool is_oblong(const Case *item, Mismatch mismatch)
{
    (void)mismatch;
    for (size_t i = 0; item->dimensions == 2 && i < item->argument_count; i++)
        if (item->arguments[i].role != ROLE_LOCAL &&
            item->arguments[i].rows != item->arguments[i].cols)
            return true;
    return false;
}

static size_t groups_along(const Case *item, unsigned d)
{
    return d < item->dimensions && item->local[d] > 0 ? item->global[d] / item->local[d] : 1;
}

// Within a plane: an answer that is right for one plane only has seldom taken a local id.
static bool has_several_groups(const Case *item, Mismatch mismatch)
{
    (void)mismatch;
    return groups_along(item, 0) * groups_along(item, 1) > 1;
}

static bool is_in_partial_group(const Case *item, unsigned d, size_t position)
{
    return d < item->dimensions && item->global[d] > item->items[d] &&
           position >= item->global[d] - item->local[d];
}

static bool is_partial_group_only(const Case *item, Mismatch mismatch)
{
    const Argument *argument = mismatch.argument;
    if (argument == NULL)
        return item->global[0] > item->items[0];
    const bool is_per_item = argument->cols == item->items[0];
    if (!is_per_item && element_count(argument) != groups_along(item, 0))
        return false;
    for (size_t i = mismatch.first; i < element_count(argument); i++) {
        const size_t col = is_per_item ? i % argument->cols : i * item->local[0];
        const size_t row = i / argument->cols; // of all planes, one below the other
        if (!is_right(argument, mismatch.actual, i) && !is_in_partial_group(item, 0, col) &&
            !is_in_partial_group(item, 1, item->dimensions == 3 ? row % item->items[1] : row))
            return false;
    }
    return true;
}

// Whether this output is just what the typical mistake with that description would give.
static bool is_mistake(Mismatch mismatch, const char *description)
{
    const Argument *argument = mismatch.argument;
    for (const Mistake *known = argument->mistakes;
         known < argument->mistakes + argument->mistake_count; known++) {
        size_t i = 0;
        while (i < element_count(argument) &&
               (isnan(known->values[i]) ? isnan(element_at(argument->type, mismatch.actual, i))
                                        : is_close(argument, mismatch.actual, i, known->values[i])))
            i++;
        if (i == element_count(argument) && strcmp(known->text, description) == 0)
            return true;
    }
    return false;
}

// The exercise's own description of a typical mistake, if that is what every failing case shows.
static const char *known_mistake(Results results, const Argument *argument)
{
    for (size_t m = 0; m < argument->mistake_count; m++) {
        bool explains_all = true;
        for (size_t c = 0; c < results.count && explains_all; c++) {
            const Mismatch mismatch = compare_case(&results.cases[c]);
            explains_all = mismatch.wrong == 0 || is_mistake(mismatch, argument->mistakes[m].text);
        }
        if (explains_all)
            return argument->mistakes[m].text;
    }
    return NULL;
}

static bool decides(Results results, Test *test)
{
    return all_failures(results, test) && passes_otherwise(results, test);
}

// A shape is not the cause if most cases of that shape pass: then the others' values may be.
static bool mostly_fails(Results results, Test *test)
{
    int balance = 0;
    for (const CaseResult *result = results.cases; result < results.cases + results.count;
         result++) {
        const Mismatch mismatch = compare_case(result);
        if (!result->is_left_out && test(result->item, mismatch))
            balance += mismatch.wrong > 0 ? 1 : -1;
    }
    return balance > 0;
}

static bool shape_decides(Results results, Test *test)
{
    return decides(results, test) && mostly_fails(results, test);
}

Patterns find_patterns(Results results, const Argument *argument)
{
    return (Patterns){.cells = all_failures(results, is_never_written)  ? CELLS_UNWRITTEN
                               : all_failures(results, is_not_a_number) ? CELLS_NAN
                               : all_failures(results, is_transposed)   ? CELLS_TRANSPOSED
                                                                        : CELLS_VARY,
                      .cases = shape_decides(results, is_oblong)            ? CASES_OBLONG
                               : decides(results, is_partial_group_only)    ? CASES_PARTIAL_GROUP
                               : shape_decides(results, has_several_groups) ? CASES_SEVERAL_GROUPS
                                                                            : CASES_VARY,
                      .mistake = known_mistake(results, argument)};
}

const CaseResult *find_picture_case(Results results)
{
    for (const CaseResult *result = results.cases; result < results.cases + results.count; result++)
        if (result->item->is_picture && !result->is_left_out)
            return result;
    return NULL;
}
