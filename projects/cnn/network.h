// The network: its shapes, its buffers on the device, and one training step.
#ifndef CNN_NETWORK_H
#define CNN_NETWORK_H

#include "common.h"

// ---- the shapes. The plain kernels get them as arguments, and the fast ones as macros ----

enum {
    SIDE = 28,
    PIXELS = SIDE * SIDE,
    FILTERS1 = 16,
    POOLED = FILTERS1 * PIXELS / 4, // values for one image after the first pooling
    FILTERS2 = 32,
    FEATURES = FILTERS2 * PIXELS / 16, // and after the second
    HIDDEN = 128,
    CLASSES = 10,
    MAX_BATCH = 128,
};

// All weights lie in one array, so that Adam needs only one launch. These are the tensors' offsets
// in it. Devices require a sub-buffer to be aligned, so each offset is a multiple of 4 KiB.
#define AFTER(start, count) (((start) + (count) + 1023) / 1024 * 1024)
enum {
    CONV1_WEIGHT = 0,
    CONV1_BIAS = AFTER(CONV1_WEIGHT, FILTERS1 * 9),
    CONV2_WEIGHT = AFTER(CONV1_BIAS, FILTERS1),
    CONV2_BIAS = AFTER(CONV2_WEIGHT, FILTERS2 *FILTERS1 * 9),
    FC1_WEIGHT = AFTER(CONV2_BIAS, FILTERS2),
    FC1_BIAS = AFTER(FC1_WEIGHT, HIDDEN *FEATURES),
    FC2_WEIGHT = AFTER(FC1_BIAS, HIDDEN),
    FC2_BIAS = AFTER(FC2_WEIGHT, CLASSES *HIDDEN),
    ALL_WEIGHTS = AFTER(FC2_BIAS, CLASSES), // including the padding, which holds zeros
    PART = FC1_WEIGHT,                      // the size of the convolutions' part of the array
};

typedef struct {
    const char *name; // as in PyTorch
    size_t start;
    size_t shape[4]; // unused dimensions are 0
    size_t fan_in;   // how many inputs each output of its layer has
} Tensor;

enum { TENSOR_COUNT = 8 };
extern const Tensor TENSORS[TENSOR_COUNT]; // each layer's weight, then its bias
size_t tensor_size(const Tensor *tensor);
float *random_weights(uint64_t *seed); // [ALL_WEIGHTS]; the caller frees them

// ---- the data, and the buffers on the device ----

typedef struct {
    size_t count;
    const uint8_t *pixels, *labels; // [count][PIXELS] and [count]
} Dataset;

typedef struct {
    size_t count;
    cl_mem pixels, labels;
    cl_mem order;          // [count] ints: the indexes of the images, shuffled for training
    cl_mem scores, losses; // [count][CLASSES] and [count], in the same order
} DeviceDataset;

typedef struct {
    const DeviceDataset *data;
    int first, images; // its first index in data->order, and its size
} Batch;

// Names the output of each layer, which is also the input of the next.
typedef enum { INPUT, CONV1, RELU1, POOL1, CONV2, RELU2, POOL2, FC1, RELU3, FC2, LAYERS } Layer;

// Each rung replaces some kernels of the one before.
typedef enum { PLAIN, SPLIT, FUSED, FAST, RUNG_COUNT } Rung;
extern const char *const RUNG_NAMES[RUNG_COUNT];

typedef struct {
    char name[NAME_SIZE];
    cl_kernel kernel;
    cl_uint parameters;
    size_t group_limit;
} Kernel;

enum { MAX_KERNELS = 32 };
typedef struct {
    size_t count, limit; // launches beyond the limit are skipped
    const char *names[MAX_KERNELS];
    cl_event events[MAX_KERNELS];
} LaunchLog;

typedef struct {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    size_t batch;          // the maximum number of images in a batch
    bool uses_cpu_kernels; // whether the fast kernels come from cpu/ or from gpu/

    Kernel kernels[MAX_KERNELS];
    size_t kernel_count, answer_count; // all of them, and those that are the learner's
    size_t max_local_sizes[16];
    LaunchLog *log; // unless this is NULL, each launch records its event there

    cl_mem weights, gradients, adam_means, adam_squares;   // [ALL_WEIGHTS] each
    cl_mem tensors[TENSOR_COUNT], d_tensors[TENSOR_COUNT]; // sub-buffers of weights and gradients
    cl_mem values[LAYERS], d_values[LAYERS];               // activations and their gradients
    cl_mem labels, losses;                                 // for one batch, like the values
    cl_mem parts, winners, slices;                         // scratch space above the plain rung
} Network;

// ---- network.c ----

Network *create_network(cl_device_id device, size_t batch, bool uses_cpu_kernels, bool is_profiled);
void release_network(Network *net);
void write_floats(const Network *net, cl_mem buffer, size_t count, const float *values);
float *read_floats(const Network *net, cl_mem buffer, size_t first, size_t count); // caller frees
void set_weights(const Network *net, const float *weights);        // also resets Adam's state
DeviceDataset upload_dataset(const Network *net, Dataset dataset); // not shuffled
void release_dataset(const DeviceDataset *data);

// ---- launch.c ----

// A kernel's parameters come in this order: buffers, floats, ints.
typedef struct {
    const char *kernel;
    size_t global[3], local[3]; // unused dimensions are 0; global is rounded up to local
    cl_mem buffers[9];
    cl_uint float_count;
    cl_float floats[3];
    cl_int ints[5];
} Launch;

void load_kernels(Network *net, const char *file, const char *options); // loads all of them
void replace_kernel(Network *net, const char *file, const char *name);
const Kernel *find_kernel(const Network *net, const char *name); // or NULL
void launch(const Network *net, Launch args);

// ---- plain.c and fast.c: the convolutions and the dense layers, forward and backward ----

void load_plain(Network *net);
void plain_convs_forward(const Network *net, Batch batch);
void plain_dense_forward(const Network *net, Batch batch);
void plain_dense_backward(const Network *net, Batch batch);
void plain_convs_backward(const Network *net, Batch batch, bool is_split);

enum { SLICES = 7 };          // on a GPU, fc1's long sum is split into this many slices
bool load_fast(Network *net); // false if the device is too small for them
void fast_convs_forward(const Network *net, Batch batch);
void fast_dense_forward(const Network *net, Batch batch);
void fast_dense_backward(const Network *net, Batch batch);
void fast_convs_backward(const Network *net, Batch batch);
void load_with_shapes(Network *net, const char *file);
void add_parts(const Network *net, int count);

// ---- step.c. forward(), backward() and update() enqueue kernels and do not wait ----

Rung load_rung(Network *net, Rung wanted); // returns it, or the best lower one that can run
void forward(const Network *net, Rung rung, Batch batch);  // computes scores and losses
void backward(const Network *net, Rung rung, Batch batch); // computes the gradients
void update(const Network *net, double rate, size_t step); // the first step is 1

#endif
