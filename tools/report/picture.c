// Shows a picture case's input, expected and actual output in greys.
#include <math.h>

#include "feedback.h"

// The expected and the actual output share one scale of greys.
static Picture picture_of(const char *name, const Argument *argument, const void *values)
{
    Picture picture = {name, argument, values, .black = 0, .white = 1e-30};
    for (size_t i = 0; i < element_count(argument); i++) {
        const double value =
            is_result(argument) ? argument->expected[i] : element_at(argument->type, values, i);
        picture.black = fmin(picture.black, value);
        picture.white = fmax(picture.white, value);
    }
    return picture;
}

size_t list_pictures(const CaseResult *result, Picture pictures[MAX_PICTURES])
{
    const Argument *first = result->item->arguments, *input = first, *output = first;
    while (!is_result(output)) // every case has one
        output++;
    while (input->role != ROLE_INPUT && input < output)
        input++;
    size_t count = 0;
    if (input < output)
        pictures[count++] = picture_of("input", input, input->data);
    pictures[count++] = picture_of("expected", output, NULL);
    pictures[count++] = picture_of("actual", output, result->outputs[output - first]);
    return count;
}

uint32_t colour_at(const Picture *picture, size_t index)
{
    const double value = picture->values != NULL
                             ? element_at(picture->argument->type, picture->values, index)
                             : picture->argument->expected[index];
    if (isnan(value))
        return 0xFF00FF;
    const double brightness = (value - picture->black) / (picture->white - picture->black);
    const uint32_t grey = (uint32_t)lround(fmin(fmax(brightness, 0), 1) * 255);
    return grey << 16 | grey << 8 | grey;
}
