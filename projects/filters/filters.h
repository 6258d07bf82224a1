// What the files of the project share. Each part names the file that holds its code.
#ifndef FILTERS_FILTERS_H
#define FILTERS_FILTERS_H

#include "common.h"
#include "files.h"

typedef enum { BLUR, SHARPEN, EDGES, MEDIAN, RESIZE, EQUALISE, KIND_COUNT } FilterKind;
typedef enum { DIRECT, TILED, SEPARABLE, IMAGE, RUNG_COUNT } Rung;
enum { MAX_FILTERS = 32, GROUP_SIDE = 16, TEXT_SIZE = 128 };

typedef struct {
    FilterKind kind;
    Rung rung;            // for blur
    double sigma;         // for blur and sharpen
    double amount;        // for sharpen
    int radius;           // for blur, sharpen and median
    size_t width, height; // for resize; a height of 0 keeps the aspect ratio
} Filter;

typedef struct {
    Filter filters[MAX_FILTERS];
    size_t count;
} Chain;

typedef struct {
    cl_mem pixels; // [height][width] of uchar4, or of ushort4
    size_t width, height;
    bool is_16_bit;
} PictureBuffer;

// ---- command_line.c. Whatever is wrong on the command line exits with EXIT_USAGE ----

typedef struct {
    // These are the texts on the command line, or NULL.
    const char *device, *in, *out, *filters, *sigma, *amount, *radius, *size, *kernel, *save;
    Chain chain;   // the parsed filters; for the demo, one blur
    Picture shape; // the size of the demo's picture, if --size was given
    bool check;    // whether to compare each result with the C reference
} Settings;

Settings parse_command_line(int argc, char **argv);
Chain parse_chain(const Settings *settings);                      // "median,resize=800"
void describe_filter(const Filter *filter, char text[TEXT_SIZE]); // "blur=2"
void require_output_size(double width, double height);
Picture output_shape(const Filter *filter, const Picture *in); // no pixels; shares the profile

// ---- launch.c: buffers, kernels and launches ----

typedef struct {
    cl_kernel kernel;
    size_t width; // of its range, before rounding up to whole work-groups
} Pass;

cl_device_id device_of(cl_command_queue queue);
cl_context context_of(cl_command_queue queue);
cl_mem create_buffer(cl_command_queue queue, size_t bytes, const void *contents);
PictureBuffer upload_picture(cl_command_queue queue, const Picture *picture);
void download_pixels(cl_command_queue queue, PictureBuffer buffer, Picture *picture);
cl_program build_filter(cl_command_queue queue, const char *file, bool is_16_bit);
Pass create_pass(cl_program program, const char *name, cl_mem in, cl_mem out, size_t width,
                 size_t height);
void release_passes(cl_program program, const Pass *passes, size_t count);
void choose_local_size(cl_device_id device, cl_kernel kernel, size_t local[2]);
size_t band_height(size_t width, size_t height, double reads);
void launch_in_bands(cl_command_queue queue, const Pass *passes, size_t count, size_t height,
                     size_t band);

// ---- ladder.c: four ways to blur ----

typedef struct {
    cl_program program;
    Pass passes[2];
    size_t pass_count, band;
    PictureBuffer out;
    cl_mem weights, middle, in_image, out_image; // `middle` holds a band between two passes
    char skip_reason[TEXT_SIZE];
} Blur;

const char *rung_name(Rung rung);
double blur_reads(const Filter *filter);
bool prepare_blur(Blur *blur, cl_command_queue queue, const Filter *filter, PictureBuffer in,
                  PictureBuffer out);
void launch_blur(const Blur *blur, cl_command_queue queue);
void finish_blur(const Blur *blur, cl_command_queue queue);

// ---- filters.c: runs a chain of filters ----

void require_room_for_chain(cl_device_id device, const Chain *chain, Picture shape);
Picture run_chain(cl_command_queue queue, const Chain *chain, const Picture *in, bool check);

// ---- reference.c: the same filters in plain C ----

size_t check_filter(const Filter *filter, const Picture *in, const Picture *out);

// ---- demo.c: a run without a file ----

Picture prepare_demo(cl_device_id device, const Settings *settings);
void time_ladder(cl_command_queue queue, const Settings *settings, const Picture *picture);
void try_each_filter(cl_command_queue queue, const Settings *settings, const Picture *picture);

#endif
