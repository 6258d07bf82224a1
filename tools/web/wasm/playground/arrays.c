// Makes a kernel's arguments from the launch comment, and shows what they hold afterwards.
#include <inttypes.h>
#include <math.h>

#include "playground.h"

enum { MAX_MIB = 256, SHOWN_VALUES = 16, RANDOM_INTEGERS = 100 };

static const NumberType TYPES[] = {
    {"char", 1, SIGNED}, {"uchar", 1, UNSIGNED}, {"short", 2, SIGNED}, {"ushort", 2, UNSIGNED},
    {"int", 4, SIGNED},  {"uint", 4, UNSIGNED},  {"long", 8, SIGNED},  {"ulong", 8, UNSIGNED},
    {"float", 4, REAL},  {"double", 8, REAL}};

// Takes a name such as "float4*" apart. Returns NULL if it is not a number or a vector of them.
static const NumberType *find_type(const char *name, size_t *width)
{
    for (const NumberType *type = TYPES; type < TYPES + COUNT(TYPES); type++) {
        if (!starts_with(name, type->name))
            continue;
        char *end;
        *width = strtoul(name + strlen(type->name), &end, 10);
        if (*width == 0) // no vector
            *width = 1;
        if (*width == 3) // a vector of three has the room of four
            *width = 4;
        if (*end == '\0' || *end == '*')
            return type;
    }
    return NULL;
}

// ---- single numbers; WebAssembly is little-endian, so a narrow integer starts a wide one ----

static bool can_hold(const NumberType *type, double number)
{
    const double values = pow(2, 8 * (double)type->size);
    const double least = type->kind == SIGNED ? -values / 2 : 0;
    return type->kind == REAL ||
           (number == floor(number) && number >= least && number < least + values);
}

static void store_number(const Array *array, size_t index, double number)
{
    const NumberType *type = array->type;
    void *place = (char *)array->buffer.data + index * type->size;
    if (type->kind != REAL)
        memcpy(place, &(int64_t){(int64_t)number}, type->size);
    else if (type->size == sizeof(float))
        *(float *)place = (float)number;
    else
        *(double *)place = number;
}

static Phrase name_number(const Array *array, size_t index)
{
    const NumberType *type = array->type;
    const size_t offset = index * type->size, spare_bits = 64 - 8 * type->size;
    const void *place = (const char *)array->buffer.data + offset;
    uint64_t bits = 0;
    memcpy(&bits, place, type->size);

    Phrase name = {""};
    if (array->buffer.given != NULL && !(array->buffer.written[offset / 8] >> offset % 8 & 1))
        add_to_row(name.text, "unset");
    else if (type->kind == UNSIGNED)
        add_to_row(name.text, "%" PRIu64, bits);
    else if (type->kind == SIGNED)
        add_to_row(name.text, "%" PRId64, (int64_t)(bits << spare_bits) >> spare_bits);
    else if (type->size == sizeof(float))
        add_to_row(name.text, "%g", (double)*(const float *)place);
    else
        add_to_row(name.text, "%g", *(const double *)place);
    return name;
}

// ---- arrays ----

static size_t count_numbers(const Array *array)
{
    return array->buffer.size / array->type->size;
}

static size_t bitmap_size(const Array *array)
{
    return array->buffer.size / 8 + 1;
}

// A list that is too short repeats.
static void fill_from_list(Source source, const LaunchSetting *setting, const Array *array)
{
    size_t count = 0;
    for (const char *rest = setting->values; rest != NULL; count++) {
        const double number = take_number(source, setting, &rest);
        if (array->type->kind != REAL && fabs(number) >= 0x1p53) // from there on a double rounds
            refuse_line(source, setting->line, "The playground reads whole numbers below 2^53.");
        if (!can_hold(array->type, number))
            refuse_line(source, setting->line, "%.17g does not fit the type %s.", number,
                        array->type->name);
        if (count == count_numbers(array))
            refuse_line(source, setting->line, "There are more numbers than %s holds.",
                        setting->name);
        store_number(array, count, number);
    }
    char *bytes = array->buffer.data;
    const size_t period = count * array->type->size;
    for (size_t i = period; i < array->buffer.size; i++)
        bytes[i] = bytes[i - period];
}

static void fill(Source source, const LaunchSetting *setting, const Array *array)
{
    if (strcmp(setting->values, "index") == 0) {
        for (size_t i = 0; i < count_numbers(array); i++)
            store_number(array, i, (double)i);
    } else if (strcmp(setting->values, "random") == 0) {
        for (size_t i = 0; i < count_numbers(array); i++)
            store_number(array, i,
                         array->type->kind == REAL ? 2 * drand48() - 1
                                                   : floor(RANDOM_INTEGERS * drand48()));
    } else {
        fill_from_list(source, setting, array);
    }
}

static Array make_array(Source source, const LaunchSetting *setting, const SimParameter *parameter)
{
    static double all_bytes;
    size_t width;
    const char *type_name = setting->type[0] != '\0' ? setting->type : parameter->type;
    Array array = {.type = find_type(type_name, &width)};
    if (array.type == NULL)
        refuse_line(source, setting->line,
                    "The playground cannot fill a %s. Say what numbers it is made of, as in "
                    "float %s[12] = random.",
                    type_name, setting->name);
    const double bytes = fmax(setting->count, 1) * (double)(width * array.type->size);
    all_bytes += bytes;
    if (all_bytes > MAX_MIB * 1024.0 * 1024.0)
        refuse_line(source, setting->line, "The limit is %d MiB for all buffers together.",
                    MAX_MIB);

    array.buffer.size = (size_t)bytes;
    array.buffer.data = allocate(array.buffer.size, 1);
    array.buffer.read = allocate(bitmap_size(&array), 1);
    array.buffer.written = allocate(bitmap_size(&array), 1);
    if (setting->values != NULL)
        fill(source, setting, &array);
    else
        array.buffer.given = allocate(bitmap_size(&array), 1); // no byte is given
    return array;
}

void forget_writes(const Array *array)
{
    memset(array->buffer.written, 0, bitmap_size(array));
}

void say_first_values(Text *text, const char *name, const Array *array)
{
    char values[SHOWN_VALUES * ROW_SIZE] = "";
    size_t used = 0;
    for (size_t i = 0; i < count_numbers(array) && i < SHOWN_VALUES; i++)
        used += (size_t)snprintf(values + used, sizeof values - used, "%s%s", i > 0 ? ", " : "",
                                 name_number(array, i).text);
    say(text, "%s = %s%s", name, values, count_numbers(array) > SHOWN_VALUES ? ", ..." : "");
}

// ---- arguments ----

// What may follow a parameter's name in the launch comment.
static const char *example_for(const SimParameter *parameter)
{
    if (parameter->kind != SIM_POINTER)
        return " = 1024";
    return parameter->space == SIM_LOCAL ? "[64]" : "[1024] = random";
}

static _Noreturn void suggest_comment(const SimSignature *signature)
{
    Text text = {0};
    say(&text, "The kernel needs a launch comment. Add this one, and change its numbers:");
    say(&text, "/* launch\nglobal = 1024\nlocal = 64");
    for (size_t i = 0; i < signature->parameter_count; i++)
        say(&text, "%s%s", signature->parameters[i].name, example_for(&signature->parameters[i]));
    say(&text, "*/");
    exit_with_failure(&text);
}

static const LaunchSetting *find_setting(const LaunchComment *comment,
                                         const SimParameter *parameter)
{
    const Source source = comment->source;
    const char *name = parameter->name;
    const bool is_pointer = parameter->kind == SIM_POINTER;
    const bool is_local = is_pointer && parameter->space == SIM_LOCAL;
    const char *example = example_for(parameter);
    if (!is_pointer && parameter->kind != SIM_VALUE)
        refuse_line(source, 0,
                    "%s is an image or a sampler, and the playground makes only numbers "
                    "and buffers.",
                    name);

    const LaunchSetting *setting = comment->arguments, *end = setting + comment->argument_count;
    while (setting < end && strcmp(setting->name, name) != 0)
        setting++;
    if (setting == end)
        refuse_line(source, 0, "The parameter %s needs a line, such as: %s%s", name, name, example);
    if (is_pointer && setting->count == 0)
        refuse_line(source, setting->line, "A pointer needs a size, as in: %s%s", name, example);
    if (is_local && setting->values != NULL)
        refuse_line(source, setting->line,
                    "Only the kernel can fill local memory. Give its size "
                    "alone, as in: %s%s",
                    name, example);
    if (!is_pointer && setting->values == NULL)
        refuse_line(source, setting->line, "%s needs a value, as in: %s%s", name, name, example);
    return setting;
}

static void refuse_unknown_names(const LaunchComment *comment, const SimSignature *signature)
{
    for (size_t i = 0; i < comment->argument_count; i++) {
        const LaunchSetting *setting = &comment->arguments[i];
        bool is_known = false;
        for (size_t p = 0; p < signature->parameter_count; p++)
            is_known |= strcmp(signature->parameters[p].name, setting->name) == 0;
        if (!is_known)
            refuse_line(comment->source, setting->line,
                        "The kernel has no parameter called %s. The other settings are global, "
                        "local and kernel.",
                        setting->name);
    }
}

void make_arguments(const LaunchComment *comment, const SimSignature *signature, Array *arrays,
                    SimArgument *arguments)
{
    if (comment->global.line == 0 && comment->argument_count == 0)
        suggest_comment(signature);
    refuse_unknown_names(comment, signature);
    for (size_t i = 0; i < signature->parameter_count; i++) {
        const SimParameter *parameter = &signature->parameters[i];
        arrays[i] = make_array(comment->source, find_setting(comment, parameter), parameter);
        arguments[i] = (SimArgument){.size = arrays[i].buffer.size};
        if (parameter->kind == SIM_VALUE)
            arguments[i].value = arrays[i].buffer.data;
        else if (parameter->space != SIM_LOCAL)
            arguments[i].buffer = &arrays[i].buffer;
    }
}
