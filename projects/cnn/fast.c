// Launches the fast kernels. The GPU and CPU versions share names and parameters, but not ranges.
#include "network.h"

#include <string.h>

enum {
    GROUP = 256,         // work-items in a work-group on a GPU
    LOCAL_BYTES = 28000, // the most local memory that such a group needs
    ITEM_IMAGES = 8,     // images for each work-item of the convolutions on a CPU
    TILE = 32,           // the side of a tile in the dense layers
};

// clang-format off
#define MACRO(name) {#name, name}
// clang-format on

// Builds a file with the network's constants defined as macros, through -D options.
void load_with_shapes(Network *net, const char *file)
{
    const int WIDE = device_number(net->device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT) >= 16 ? 2 : 1;
    const struct {
        const char *name;
        int value;
    } macros[] = {MACRO(SIDE),         MACRO(PIXELS),     MACRO(FILTERS1),     MACRO(POOLED),
                  MACRO(FILTERS2),     MACRO(FEATURES),   MACRO(HIDDEN),       MACRO(CLASSES),
                  MACRO(CONV1_WEIGHT), MACRO(CONV1_BIAS), MACRO(CONV2_WEIGHT), MACRO(CONV2_BIAS),
                  MACRO(FC1_WEIGHT),   MACRO(FC1_BIAS),   MACRO(FC2_WEIGHT),   MACRO(FC2_BIAS),
                  MACRO(PART),         MACRO(SLICES),     MACRO(GROUP),        MACRO(ITEM_IMAGES),
                  MACRO(WIDE)};
    char options[768] = "";
    for (size_t i = 0; i < COUNT(macros); i++) {
        const size_t used = strlen(options);
        snprintf(options + used, sizeof options - used, " -D %s=%d", macros[i].name,
                 macros[i].value);
    }
    load_kernels(net, file, options);
}

bool load_fast(Network *net)
{
    if (!net->uses_cpu_kernels &&
        (device_number(net->device, CL_DEVICE_MAX_WORK_GROUP_SIZE) < GROUP ||
         device_number(net->device, CL_DEVICE_LOCAL_MEM_SIZE) < LOCAL_BYTES))
        return false;
    if (find_kernel(net, "convs_forward") == NULL) {
        load_with_shapes(net, net->uses_cpu_kernels ? "cpu/convs.cl" : "gpu/convs.cl");
        load_with_shapes(net, net->uses_cpu_kernels ? "cpu/dense.cl" : "gpu/dense.cl");
    }
    const char *const large[] = {"convs_forward", "convs_backward", "fc1_forward", "fcs_backward"};
    for (size_t i = 0; i < COUNT(large) && !net->uses_cpu_kernels; i++)
        if (find_kernel(net, large[i])->group_limit < GROUP)
            return false;
    return true;
}

static size_t divide_up(int count, size_t divisor)
{
    return round_up((size_t)count, divisor) / divisor;
}

// Launches a kernel whose args.global counts work-groups. On a CPU, a group is one work-item.
static void launch_groups(const Network *net, size_t group, Launch args)
{
    args.local[0] = net->uses_cpu_kernels ? 1 : group;
    args.global[0] *= args.local[0];
    for (size_t i = 1; i < 3 && args.global[i] > 0; i++)
        args.local[i] = 1;
    launch(net, args);
}

static size_t conv_groups(const Network *net, Batch batch)
{
    return divide_up(batch.images, net->uses_cpu_kernels ? ITEM_IMAGES : 1);
}

void fast_convs_forward(const Network *net, Batch batch)
{
    launch_groups(net, GROUP,
                  (Launch){.kernel = "convs_forward",
                           .global = {conv_groups(net, batch)},
                           .buffers = {batch.data->pixels, batch.data->labels, batch.data->order,
                                       net->weights, net->values[POOL1], net->values[POOL2],
                                       net->winners, net->labels},
                           .ints = {batch.first, batch.images}});
}

void fast_dense_forward(const Network *net, Batch batch)
{
    launch_groups(net, GROUP,
                  (Launch){.kernel = "fc1_forward",
                           .global = {HIDDEN / TILE, divide_up(batch.images, TILE),
                                      net->uses_cpu_kernels ? 1 : SLICES},
                           .buffers = {net->values[POOL2], net->weights, net->slices},
                           .ints = {batch.images}});
    launch_groups(net, HIDDEN,
                  (Launch){.kernel = "turn_round",
                           .global = {(size_t)batch.images},
                           .buffers = {net->slices, net->weights, net->labels, net->values[RELU3],
                                       net->d_values[FC1], net->d_values[FC2], batch.data->scores,
                                       batch.data->losses},
                           .ints = {batch.first, batch.images}});
}

void fast_dense_backward(const Network *net, Batch batch)
{
    _Static_assert(MAX_BATCH <= HIDDEN, "the GPU's range covers at most HIDDEN images");
    const bool is_flat = net->uses_cpu_kernels; // a CPU's range has one dimension
    launch_groups(
        net, GROUP,
        (Launch){.kernel = "fcs_backward",
                 .global = {FEATURES / TILE, is_flat ? 1 : HIDDEN / TILE, is_flat ? 1 : 3},
                 .buffers = {net->values[POOL2], net->values[RELU3], net->d_values[FC1],
                             net->d_values[FC2], net->weights, net->d_values[POOL2],
                             net->gradients},
                 .ints = {batch.images}});
}

void fast_convs_backward(const Network *net, Batch batch)
{
    launch_groups(
        net, GROUP,
        (Launch){.kernel = "convs_backward",
                 .global = {conv_groups(net, batch)},
                 .buffers = {batch.data->pixels, batch.data->order, net->weights,
                             net->values[POOL1], net->d_values[POOL2], net->winners, net->parts},
                 .ints = {batch.first, batch.images}});
    add_parts(net, (int)conv_groups(net, batch));
}

void add_parts(const Network *net, int count)
{
    launch(net, (Launch){.kernel = "add_parts",
                         .global = {PART / 4},
                         .local = {32},
                         .buffers = {net->parts, net->gradients},
                         .ints = {count}});
}
