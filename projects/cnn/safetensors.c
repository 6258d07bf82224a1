// Reads and writes weights in the safetensors format: the header's length in 8 bytes, the header in
// JSON, and then the tensors' bytes. All numbers are little-endian.
#include "cnn.h"

#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_SIZE = 4 << 20 }; // the weights take a fifth of that

typedef union {
    float value;
    uint32_t bits;
} FloatBits;

static json_t *shape_of(const Tensor *tensor)
{
    json_t *shape = json_array();
    for (size_t i = 0; i < COUNT(tensor->shape) && tensor->shape[i] > 0; i++)
        if (json_array_append_new(shape, json_integer((json_int_t)tensor->shape[i])) != 0)
            fail(EXIT_FAILURE, "the host has no memory left");
    return shape;
}

// Writes a little-endian number. close_output() reports it if the write failed.
static void put_number(FILE *file, uint64_t number, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        putc((int)(number >> 8 * i & 0xFF), file);
}

static uint64_t get_number(const uint8_t *from, size_t bytes)
{
    uint64_t number = 0;
    for (size_t i = 0; i < bytes; i++)
        number |= (uint64_t)from[i] << 8 * i;
    return number;
}

void write_weights(FILE *file, const float *weights)
{
    json_t *header = json_pack("{s{ss}}", "__metadata__", "format", "pt");
    json_int_t start = 0;
    int failures = 0;
    for (const Tensor *tensor = TENSORS; tensor < TENSORS + TENSOR_COUNT; tensor++) {
        const json_int_t end = start + 4 * (json_int_t)tensor_size(tensor);
        json_t *entry = json_pack("{ss so s[II]}", "dtype", "F32", "shape", shape_of(tensor),
                                  "data_offsets", start, end);
        failures += json_object_set_new(header, tensor->name, entry) != 0;
        start = end;
    }
    char *text = json_dumps(header, JSON_COMPACT);
    if (text == NULL || failures > 0)
        fail(EXIT_FAILURE, "the host has no memory left");

    const size_t padded = round_up(strlen(text), 8); // with spaces, so that the floats are aligned
    put_number(file, padded, 8);
    fprintf(file, "%-*s", (int)padded, text);
    for (const Tensor *tensor = TENSORS; tensor < TENSORS + TENSOR_COUNT; tensor++)
        for (size_t i = 0; i < tensor_size(tensor); i++)
            put_number(file, (FloatBits){.value = weights[tensor->start + i]}.bits, 4);
    free(text);
    json_decref(header);
}

static void read_tensor(const char *path, json_t *entry, const Tensor *tensor, const uint8_t *data,
                        size_t data_size, float *weights)
{
    const char *name = tensor->name, *type;
    json_t *shape, *wanted = shape_of(tensor);
    json_int_t start, end;
    if (entry == NULL)
        fail(EXIT_FAILURE, "%s has no %s, so it is not for this network", path, name);
    if (json_unpack(entry, "{ss so s[II!]}", "dtype", &type, "shape", &shape, "data_offsets",
                    &start, &end) != 0)
        fail(EXIT_FAILURE, "%s is damaged: its header does not describe %s", path, name);
    if (strcmp(type, "F32") != 0)
        fail(EXIT_FAILURE, "%s: %s is not in float32. In PyTorch, save model.float()", path, name);
    if (!json_equal(shape, wanted))
        fail(EXIT_FAILURE, "%s: %s has the shape %.80s, but the network needs %s", path, name,
             json_dumps(shape, JSON_ENCODE_ANY | JSON_ENSURE_ASCII), json_dumps(wanted, 0));
    json_decref(wanted);
    if (start < 0 || end < start || end > (json_int_t)data_size ||
        (size_t)(end - start) != 4 * tensor_size(tensor))
        fail(EXIT_FAILURE, "%s is damaged or truncated: %s is incomplete", path, name);
    for (size_t i = 0; i < tensor_size(tensor); i++) {
        const FloatBits word = {.bits = (uint32_t)get_number(data + start + 4 * i, 4)};
        if (!isfinite(word.value))
            fail(EXIT_FAILURE, "%s: %s holds a NaN or an infinity", path, name);
        weights[tensor->start + i] = word.value;
    }
}

float *read_weights(const char *path)
{
    uint8_t *bytes = allocate(MAX_FILE_SIZE + 1, 1);
    FILE *file = fopen(path, "rb");
    const size_t size = file != NULL ? fread(bytes, 1, MAX_FILE_SIZE + 1, file) : 0;
    if (file == NULL || ferror(file) || fclose(file) != 0)
        fail(EXIT_FAILURE, "cannot read %s: %s", path, strerror(errno));
    if (size > MAX_FILE_SIZE)
        fail(EXIT_FAILURE, "%s is too large for this network's weights; the limit is 4 MiB", path);
    const uint64_t length = get_number(bytes, 8);
    json_t *header =
        size >= 8 && length <= size - 8
            ? json_loadb((const char *)bytes + 8, (size_t)length, JSON_REJECT_DUPLICATES, NULL)
            : NULL;
    if (!json_is_object(header))
        fail(EXIT_FAILURE,
             "%s is not a safetensors file. train --save writes one, and so does "
             "safetensors.torch.save_file(), but torch.save() does not",
             path);

    float *weights = allocate(ALL_WEIGHTS, sizeof *weights);
    for (const Tensor *tensor = TENSORS; tensor < TENSORS + TENSOR_COUNT; tensor++) {
        char compiled[64]; // its name in a model that went through torch.compile
        snprintf(compiled, sizeof compiled, "_orig_mod.%s", tensor->name);
        json_t *entry = json_object_get(header, tensor->name);
        read_tensor(path, entry != NULL ? entry : json_object_get(header, compiled), tensor,
                    bytes + 8 + length, size - 8 - (size_t)length, weights);
    }
    const size_t tensors =
        json_object_size(header) - (json_object_get(header, "__metadata__") != NULL);
    if (tensors != TENSOR_COUNT)
        fail(EXIT_FAILURE, "%s has %zu tensors, so it is not for this network, which has %d", path,
             tensors, TENSOR_COUNT);
    json_decref(header);
    free(bytes);
    return weights;
}
