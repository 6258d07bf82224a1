// One training step: forward pass, backward pass, and update. The rung chooses the kernels.
#include "network.h"

#include <math.h>

const char *const RUNG_NAMES[RUNG_COUNT] = {"plain", "split", "fused", "fast"};

Rung load_rung(Network *net, Rung wanted)
{
    if (net->kernel_count == 0) { // most rungs need these two
        load_kernels(net, "plain/adam.cl", "");
        load_with_shapes(net, "split.cl");
    }
    Rung rung = wanted;
    if (rung >= FUSED && !load_fast(net))
        rung = SPLIT;
    if (rung != FAST)
        load_plain(net);
    return rung;
}

void forward(const Network *net, Rung rung, Batch batch)
{
    if (rung >= FUSED)
        fast_convs_forward(net, batch);
    else
        plain_convs_forward(net, batch);
    if (rung == FAST)
        fast_dense_forward(net, batch);
    else
        plain_dense_forward(net, batch);
}

void backward(const Network *net, Rung rung, Batch batch)
{
    if (rung == FAST)
        fast_dense_backward(net, batch);
    else
        plain_dense_backward(net, batch);
    if (rung >= FUSED)
        fast_convs_backward(net, batch);
    else
        plain_convs_backward(net, batch, rung == SPLIT);
}

void update(const Network *net, double rate, size_t step)
{
    const double mean_scale = 1 / (1 - pow(0.9, (double)step));
    const double square_scale = 1 / (1 - pow(0.999, (double)step));
    launch(net,
           (Launch){.kernel = "adam_step",
                    .global = {ALL_WEIGHTS},
                    .local = {64},
                    .buffers = {net->weights, net->gradients, net->adam_means, net->adam_squares},
                    .float_count = 3,
                    .floats = {(float)rate, (float)mean_scale, (float)square_scale},
                    .ints = {ALL_WEIGHTS}});
}
