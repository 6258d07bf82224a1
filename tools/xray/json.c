// The functions of json.h, on top of Jansson.
#include "counts_json.h"

json_t *made(json_t *value)
{
    if (value == NULL)
        fail(EXIT_FAILURE, "out of memory");
    return value;
}

void put(json_t *object, const char *key, json_t *value)
{
    made(json_object_set_new(object, key, value) == 0 ? object : NULL);
}

void push(json_t *array, json_t *value)
{
    made(json_array_append_new(array, value) == 0 ? array : NULL);
}

json_t *object_json(void)
{
    return made(json_object());
}

json_t *array_json(void)
{
    return made(json_array());
}

json_t *real_json(double number)
{
    return made(json_real(number));
}

json_t *flag_json(bool flag)
{
    return json_boolean(flag);
}

json_t *null_json(void)
{
    return json_null();
}

json_t *count_json(uint64_t count)
{
    return made(json_integer((json_int_t)count));
}

// What is neither printable UTF-8 nor a tab becomes '?'.
json_t *text_json(const char *text)
{
    char *clean = format_text("%s", text);
    for (char *at = clean; *at != '\0';) {
        const size_t size = *at == '\t' ? 1 : printable_length(at, NULL);
        if (size == 0)
            *at = '?';
        at += size > 0 ? size : 1;
    }
    json_t *value = made(json_string(clean));
    free(clean);
    return value;
}
