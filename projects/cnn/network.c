// Creates and releases the network's buffers on the device.
#include "network.h"

#include <math.h>
#include <stdlib.h>

const Tensor TENSORS[TENSOR_COUNT] = {
    {.name = "conv1.weight", .start = CONV1_WEIGHT, .shape = {FILTERS1, 1, 3, 3}, .fan_in = 9},
    {.name = "conv1.bias", .start = CONV1_BIAS, .shape = {FILTERS1}, .fan_in = 9},
    {.name = "conv2.weight",
     .start = CONV2_WEIGHT,
     .shape = {FILTERS2, FILTERS1, 3, 3},
     .fan_in = FILTERS1 * 9},
    {.name = "conv2.bias", .start = CONV2_BIAS, .shape = {FILTERS2}, .fan_in = FILTERS1 * 9},
    {.name = "fc1.weight", .start = FC1_WEIGHT, .shape = {HIDDEN, FEATURES}, .fan_in = FEATURES},
    {.name = "fc1.bias", .start = FC1_BIAS, .shape = {HIDDEN}, .fan_in = FEATURES},
    {.name = "fc2.weight", .start = FC2_WEIGHT, .shape = {CLASSES, HIDDEN}, .fan_in = HIDDEN},
    {.name = "fc2.bias", .start = FC2_BIAS, .shape = {CLASSES}, .fan_in = HIDDEN},
};

static const size_t LAYER_SIZES[LAYERS] = { // floats for one image
    [INPUT] = PIXELS,       [CONV1] = 4 * POOLED,   [RELU1] = 4 * POOLED, [POOL1] = POOLED,
    [CONV2] = 4 * FEATURES, [RELU2] = 4 * FEATURES, [POOL2] = FEATURES,   [FC1] = HIDDEN,
    [RELU3] = HIDDEN,       [FC2] = CLASSES};

static float zeros[MAX_BATCH * PART]; // copied to each buffer that must start at 0
_Static_assert(COUNT(zeros) >= ALL_WEIGHTS, "there must be a zero for every weight");

size_t tensor_size(const Tensor *tensor)
{
    size_t size = 1;
    for (size_t i = 0; i < COUNT(tensor->shape) && tensor->shape[i] > 0; i++)
        size *= tensor->shape[i];
    return size;
}

// Initialises the weights as PyTorch does: uniformly, within 1 / sqrt(fan_in) of 0.
float *random_weights(uint64_t *seed)
{
    float *weights = allocate(ALL_WEIGHTS, sizeof *weights);
    for (const Tensor *tensor = TENSORS; tensor < TENSORS + TENSOR_COUNT; tensor++)
        for (size_t i = 0; i < tensor_size(tensor); i++)
            weights[tensor->start + i] =
                (float)((next_random(seed) / 2147483648.0 - 1) / sqrt((double)tensor->fan_in));
    return weights;
}

static cl_mem create_buffer(const Network *net, size_t bytes, const void *contents)
{
    cl_int err;
    const cl_mem_flags flags = CL_MEM_READ_WRITE | (contents != NULL ? CL_MEM_COPY_HOST_PTR : 0);
    cl_mem buffer = clCreateBuffer(net->context, flags, bytes, (void *)contents, &err);
    CHECK(err, "clCreateBuffer");
    return buffer;
}

static cl_mem create_floats(const Network *net, size_t count)
{
    return create_buffer(net, count * sizeof(float), NULL);
}

Network *create_network(cl_device_id device, size_t batch, bool uses_cpu_kernels, bool is_profiled)
{
    Network *net = allocate(1, sizeof *net);
    *net = (Network){.device = device, .batch = batch, .uses_cpu_kernels = uses_cpu_kernels};
    cl_int err;
    net->context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
    CHECK(err, "clCreateContext");
    net->queue = clCreateCommandQueue(net->context, device,
                                      is_profiled ? CL_QUEUE_PROFILING_ENABLE : 0, &err);
    CHECK(err, "clCreateCommandQueue");
    CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof net->max_local_sizes,
                          net->max_local_sizes, NULL));

    net->weights = create_floats(net, ALL_WEIGHTS);
    net->gradients = create_buffer(net, ALL_WEIGHTS * sizeof(float), zeros);
    net->adam_means = create_floats(net, ALL_WEIGHTS);
    net->adam_squares = create_floats(net, ALL_WEIGHTS);
    for (size_t i = 0; i < LAYERS; i++) {
        net->values[i] = create_floats(net, batch * LAYER_SIZES[i]);
        net->d_values[i] = create_floats(net, batch * LAYER_SIZES[i]);
    }
    net->labels = create_buffer(net, batch * sizeof(cl_int), NULL);
    net->losses = create_floats(net, batch);
    net->parts = create_buffer(net, batch * PART * sizeof(float), zeros);
    net->winners = create_buffer(net, batch * (POOLED + FEATURES), NULL);
    net->slices = create_floats(net, SLICES * batch * HIDDEN);
    return net;
}

static void release_buffers(const cl_mem *buffers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (buffers[i] != NULL)
            CHECK(clReleaseMemObject(buffers[i]));
}

void release_network(Network *net)
{
    CHECK(clFinish(net->queue));
    for (size_t i = 0; i < net->kernel_count; i++)
        CHECK(clReleaseKernel(net->kernels[i].kernel));
    release_buffers(net->tensors, TENSOR_COUNT);
    release_buffers(net->d_tensors, TENSOR_COUNT);
    release_buffers(net->values, LAYERS);
    release_buffers(net->d_values, LAYERS);
    const cl_mem others[] = {net->weights,      net->gradients, net->adam_means,
                             net->adam_squares, net->labels,    net->losses,
                             net->parts,        net->winners,   net->slices};
    release_buffers(others, COUNT(others));
    CHECK(clReleaseCommandQueue(net->queue));
    CHECK(clReleaseContext(net->context));
    free(net);
}

void write_floats(const Network *net, cl_mem buffer, size_t count, const float *values)
{
    CHECK(clEnqueueWriteBuffer(net->queue, buffer, CL_TRUE, 0, count * sizeof *values, values, 0,
                               NULL, NULL));
}

float *read_floats(const Network *net, cl_mem buffer, size_t first, size_t count)
{
    float *values = allocate(count, sizeof *values);
    CHECK(clEnqueueReadBuffer(net->queue, buffer, CL_TRUE, first * sizeof *values,
                              count * sizeof *values, values, 0, NULL, NULL));
    return values;
}

void set_weights(const Network *net, const float *weights)
{
    write_floats(net, net->weights, ALL_WEIGHTS, weights);
    write_floats(net, net->adam_means, ALL_WEIGHTS, zeros);
    write_floats(net, net->adam_squares, ALL_WEIGHTS, zeros);
}

DeviceDataset upload_dataset(const Network *net, Dataset dataset)
{
    const size_t count = dataset.count;
    cl_int *order = allocate(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = (cl_int)i;
    const DeviceDataset data = {.count = count,
                                .pixels = create_buffer(net, count * PIXELS, dataset.pixels),
                                .labels = create_buffer(net, count, dataset.labels),
                                .order = create_buffer(net, count * sizeof *order, order),
                                .scores = create_floats(net, count * CLASSES),
                                .losses = create_floats(net, count)};
    free(order);
    poison_buffer(net->queue, data.scores);
    poison_buffer(net->queue, data.losses);
    return data;
}

void release_dataset(const DeviceDataset *data)
{
    const cl_mem buffers[] = {data->pixels, data->labels, data->order, data->scores, data->losses};
    release_buffers(buffers, COUNT(buffers));
}
