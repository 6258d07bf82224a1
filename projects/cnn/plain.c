// Launches the plain kernels. The queue is in order, so each reads the output of the one before.
#include "network.h"

// A layer with weights. It reads values[out - 1] and writes values[out].
typedef struct {
    Layer out;
    size_t tensor;       // the index of its weights in TENSORS; its bias comes next
    int inputs, outputs; // for a convolution: channels and filters
    int side;            // for a convolution
} WeightLayer;

static const WeightLayer CONVS[] = {
    {.out = CONV1, .tensor = 0, .inputs = 1, .outputs = FILTERS1, .side = SIDE},
    {.out = CONV2, .tensor = 2, .inputs = FILTERS1, .outputs = FILTERS2, .side = SIDE / 2}};
static const WeightLayer DENSES[] = {
    {.out = FC1, .tensor = 4, .inputs = FEATURES, .outputs = HIDDEN},
    {.out = FC2, .tensor = 6, .inputs = HIDDEN, .outputs = CLASSES}};

// Returns a sub-buffer: a region of a larger buffer, which a kernel sees as a buffer of its own.
static cl_mem create_sub_buffer(cl_mem whole, const Tensor *tensor)
{
    cl_int err;
    const cl_buffer_region region = {.origin = tensor->start * sizeof(float),
                                     .size = tensor_size(tensor) * sizeof(float)};
    cl_mem sub_buffer = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &err);
    CHECK(err, "clCreateSubBuffer");
    return sub_buffer;
}

void load_plain(Network *net)
{
    const char *const files[] = {"plain/batch.cl", "plain/conv.cl",  "plain/relu.cl",
                                 "plain/pool.cl",  "plain/dense.cl", "plain/softmax.cl"};
    if (find_kernel(net, "take_batch") != NULL)
        return;
    for (size_t i = 0; i < COUNT(files); i++)
        load_kernels(net, files[i], "");
    for (size_t i = 0; i < TENSOR_COUNT; i++) {
        net->tensors[i] = create_sub_buffer(net->weights, &TENSORS[i]);
        net->d_tensors[i] = create_sub_buffer(net->gradients, &TENSORS[i]);
    }
}

static void relu_forward(const Network *net, Layer in, int n)
{
    launch(net, (Launch){.kernel = "relu_forward",
                         .global = {(size_t)n},
                         .local = {64},
                         .buffers = {net->values[in], net->values[in + 1]},
                         .ints = {n}});
}

static void relu_backward(const Network *net, Layer in, int n)
{
    launch(net, (Launch){.kernel = "relu_backward",
                         .global = {(size_t)n},
                         .local = {64},
                         .buffers = {net->values[in], net->d_values[in + 1], net->d_values[in]},
                         .ints = {n}});
}

void plain_convs_forward(const Network *net, Batch batch)
{
    const cl_mem *values = net->values, *tensors = net->tensors;
    const size_t images = (size_t)batch.images;
    launch(net, (Launch){.kernel = "take_batch",
                         .global = {PIXELS, images},
                         .local = {64, 1},
                         .buffers = {batch.data->pixels, batch.data->labels, batch.data->order,
                                     values[INPUT], net->labels},
                         .ints = {batch.first, PIXELS}});
    for (size_t i = 0; i < COUNT(CONVS); i++) {
        const WeightLayer conv = CONVS[i];
        const size_t side = (size_t)conv.side, planes = images * (size_t)conv.outputs;
        launch(net, (Launch){.kernel = "conv_forward",
                             .global = {side, side, planes},
                             .local = {8, 8, 1},
                             .buffers = {values[conv.out - 1], tensors[conv.tensor],
                                         tensors[conv.tensor + 1], values[conv.out]},
                             .ints = {conv.inputs, conv.outputs, conv.side}});
        relu_forward(net, conv.out, (int)(planes * side * side));
        launch(net, (Launch){.kernel = "pool_forward",
                             .global = {side / 2, side / 2, planes},
                             .local = {8, 8, 1},
                             .buffers = {values[conv.out + 1], values[conv.out + 2]},
                             .ints = {conv.side}});
    }
}

static void dense_forward(const Network *net, WeightLayer dense, int images)
{
    launch(net, (Launch){.kernel = "dense_forward",
                         .global = {(size_t)dense.outputs, (size_t)images},
                         .local = {8, 8},
                         .buffers = {net->values[dense.out - 1], net->tensors[dense.tensor],
                                     net->tensors[dense.tensor + 1], net->values[dense.out]},
                         .ints = {images, dense.inputs, dense.outputs}});
}

// Copies this batch's results into the data set's buffer, since the next batch overwrites them.
static void copy_results(const Network *net, Batch batch, cl_mem from, cl_mem to,
                         size_t floats_each)
{
    const size_t each = floats_each * sizeof(float);
    CHECK(clEnqueueCopyBuffer(net->queue, from, to, 0, (size_t)batch.first * each,
                              (size_t)batch.images * each, 0, NULL, NULL));
}

void plain_dense_forward(const Network *net, Batch batch)
{
    dense_forward(net, DENSES[0], batch.images);
    relu_forward(net, FC1, batch.images * HIDDEN);
    dense_forward(net, DENSES[1], batch.images);
    launch(net,
           (Launch){.kernel = "softmax_loss",
                    .global = {(size_t)batch.images},
                    .local = {64},
                    .buffers = {net->values[FC2], net->labels, net->losses, net->d_values[FC2]},
                    .ints = {batch.images, CLASSES}});
    copy_results(net, batch, net->values[FC2], batch.data->scores, CLASSES);
    copy_results(net, batch, net->losses, batch.data->losses, 1);
}

static void dense_backward(const Network *net, WeightLayer dense, int images)
{
    const size_t inputs = (size_t)dense.inputs;
    launch(net,
           (Launch){.kernel = "dense_backward_weights",
                    .global = {inputs, (size_t)dense.outputs},
                    .local = {8, 8},
                    .buffers = {net->values[dense.out - 1], net->d_values[dense.out],
                                net->d_tensors[dense.tensor], net->d_tensors[dense.tensor + 1]},
                    .ints = {images, dense.inputs, dense.outputs}});
    launch(net, (Launch){.kernel = "dense_backward_input",
                         .global = {inputs, (size_t)images},
                         .local = {8, 8},
                         .buffers = {net->d_values[dense.out], net->tensors[dense.tensor],
                                     net->d_values[dense.out - 1]},
                         .ints = {images, dense.inputs, dense.outputs}});
}

void plain_dense_backward(const Network *net, Batch batch)
{
    dense_backward(net, DENSES[1], batch.images);
    relu_backward(net, FC1, batch.images * HIDDEN);
    dense_backward(net, DENSES[0], batch.images);
}

static void conv_gradients(const Network *net, WeightLayer conv, int images, bool is_split)
{
    cl_mem in = net->values[conv.out - 1], d_out = net->d_values[conv.out];
    const size_t channels = (size_t)conv.inputs, filters = (size_t)conv.outputs;
    if (is_split)
        launch(net, (Launch){.kernel = "conv_backward_part",
                             .global = {9, channels, (size_t)images * filters},
                             .local = {16, 4, 1},
                             .buffers = {in, d_out, net->parts},
                             .ints = {(int)TENSORS[conv.tensor].start,
                                      (int)TENSORS[conv.tensor + 1].start, conv.inputs,
                                      conv.outputs, conv.side}});
    else
        launch(net, (Launch){.kernel = "conv_backward_weights",
                             .global = {9, channels, filters},
                             .local = {16, 4, 1},
                             .buffers = {in, d_out, net->d_tensors[conv.tensor],
                                         net->d_tensors[conv.tensor + 1]},
                             .ints = {images, conv.inputs, conv.outputs, conv.side}});
}

void plain_convs_backward(const Network *net, Batch batch, bool is_split)
{
    const cl_mem *d_values = net->d_values;
    const size_t images = (size_t)batch.images;
    for (size_t i = COUNT(CONVS); i-- > 0;) {
        const WeightLayer conv = CONVS[i];
        const size_t side = (size_t)conv.side, planes = images * (size_t)conv.outputs;
        launch(net, (Launch){.kernel = "pool_backward",
                             .global = {side, side, planes},
                             .local = {8, 8, 1},
                             .buffers = {net->values[conv.out + 1], d_values[conv.out + 2],
                                         d_values[conv.out + 1]},
                             .ints = {conv.side}});
        relu_backward(net, conv.out, (int)(planes * side * side));
        conv_gradients(net, conv, batch.images, is_split);
        if (conv.out != CONV1) // the input image needs no gradient
            launch(net, (Launch){.kernel = "conv_backward_input",
                                 .global = {side, side, images * (size_t)conv.inputs},
                                 .local = {8, 8, 1},
                                 .buffers = {d_values[conv.out], net->tensors[conv.tensor],
                                             d_values[conv.out - 1]},
                                 .ints = {conv.inputs, conv.outputs, conv.side}});
    }
    if (is_split)
        add_parts(net, batch.images);
}
