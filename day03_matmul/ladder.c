// The table of rungs, and the options and ranges that follow from it. ./bench uses it too.
#include "ladder.h"

#include <string.h>

// clang-format off
static const MatmulRung RUNGS[] = {
    {.name = "naive", .file = "kernels/1_naive.cl",
     .local = {16, 16}, .item_rows = 1, .item_cols = 1, .rows_first = true},
    {.name = "coalesced", .file = "kernels/2_coalesced.cl",
     .local = {16, 16}, .item_rows = 1, .item_cols = 1},
    {.name = "tiled", .file = "kernels/3_tiled.cl",
     .local = {16, 16}, .item_rows = 1, .item_cols = 1},
    {.name = "registers", .file = "kernels/4_registers.cl",
     .local = {16, 8}, .item_rows = 8, .item_cols = 4},
    {.name = "simd", .file = "kernels/5_cpu_simd.cl",
     .local = {1, 1}, .item_rows = 6, .item_cols = 2, .rows_first = true, .is_simd = true},
};
// clang-format on

// The ladder goes on with these, in projects/matmul.
static const char *const PROJECT_RUNGS[] = {"vectors", "buffered", "lean",     "split", "teams",
                                            "tensor",  "packed",   "prefetch", "sliced"};

enum { MAX_BLOCK_SIDE = 1024 }; // for --file: the most rows or columns of C in one group

static size_t divide_up(size_t value, size_t step)
{
    return round_up(value, step) / step;
}

void matmul_global_size(const MatmulRung *rung, size_t m, size_t n, size_t global[2])
{
    const size_t items_down = divide_up(m, rung->item_rows);
    const size_t items_across = divide_up(n, rung->item_cols);
    if (rung->rows_first) {
        global[0] = round_up(items_down, rung->local[0]);
        global[1] = round_up(items_across, rung->local[1]);
    } else {
        global[0] = round_up(items_across, rung->local[0]);
        global[1] = round_up(items_down, rung->local[1]);
    }
}

// Returns how many floats fit in one of the device's vector registers, but at least 4.
static size_t vector_width(cl_device_id device)
{
    const cl_ulong width = device_number(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    return width == 8 || width == 16 ? (size_t)width : 4;
}

void matmul_options(const MatmulRung *rung, cl_device_id device, char options[MATMUL_OPTIONS_SIZE])
{
    const size_t x = rung->local[0], y = rung->local[1], width = vector_width(device);
    snprintf(options, MATMUL_OPTIONS_SIZE,
             "-cl-std=CL1.2 -DLOCAL_X=%zu -DLOCAL_Y=%zu -DDEPTH=%zu "
             "-DITEM_ROWS=%zu -DITEM_COLS=%zu -DBLOCK_ROWS=%zu -DBLOCK_COLS=%zu "
             "-DVECTOR_WIDTH=%zu -DfloatN=float%zu -DvloadN=vload%zu -DvstoreN=vstore%zu",
             x, y, x, rung->item_rows, rung->item_cols, y * rung->item_rows, x * rung->item_cols,
             width, width, width, width);
}

// Does the rung's group have at most `limit` work-items, and fit the device in each dimension?
static bool group_fits(const MatmulRung *rung, cl_device_id device, size_t limit)
{
    size_t sides[16];
    CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof sides, sides, NULL));
    return rung->local[0] * rung->local[1] <= limit && rung->local[0] <= sides[0] &&
           rung->local[1] <= sides[1];
}

bool matmul_shrink_group(MatmulRung *rung, cl_device_id device, size_t limit)
{
    if (rung->is_own || group_fits(rung, device, limit))
        return false;
    while (!group_fits(rung, device, limit)) {
        rung->local[0] = divide_up(rung->local[0], 2);
        rung->local[1] = divide_up(rung->local[1], 2);
    }
    return true;
}

// Returns a row of the table with the sizes that it has on this device.
static MatmulRung fit_to_device(const MatmulRung *row, cl_device_id device)
{
    MatmulRung rung = *row;
    snprintf(rung.file, sizeof rung.file, "%s", BESIDE_SOURCE(row->file));
    matmul_shrink_group(&rung, device, device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE));
    if (rung.is_simd) {
        rung.item_cols *= vector_width(device);
        if (vector_width(device) == 16) // such a CPU also has twice as many registers
            rung.item_cols *= 2;
    }
    return rung;
}

// Makes one more row for the table, from --file, --item and --local.
static MatmulRung own_rung(const OwnKernel *own, cl_device_id device)
{
    MatmulRung rung = {.name = "mine", .is_own = true};
    absolute_path(own->file, rung.file);
    free(read_kernel_file(rung.file)); // refuses a folder or an empty file, before anything runs
    parse_size(own->local != NULL ? own->local : "16x16", "XxY", rung.local);
    size_t item[2];
    parse_size(own->item != NULL ? own->item : "1x1", "RxC", item);
    rung.item_rows = item[0];
    rung.item_cols = item[1];

    if (item[0] > MAX_BLOCK_SIDE / rung.local[1] || item[1] > MAX_BLOCK_SIDE / rung.local[0])
        fail(EXIT_USAGE, "--item times --local is too large; the limit is %d cells each way",
             MAX_BLOCK_SIDE);
    const size_t limit = device_number(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    if (!group_fits(&rung, device, limit))
        fail(EXIT_USAGE, "--local is too large; the limit is %zu work-items in a group", limit);
    return rung;
}

static _Noreturn void refuse_name(const char *name)
{
    for (size_t i = 0; i < COUNT(PROJECT_RUNGS); i++)
        if (strcmp(name, PROJECT_RUNGS[i]) == 0)
            fail(EXIT_USAGE,
                 "%s is a rung of projects/matmul. Run: make bench && ./bench matmul --kernel %s",
                 name, name);
    char allowed[NAME_SIZE] = "";
    for (size_t i = 0; i < COUNT(RUNGS); i++) {
        const size_t used = strlen(allowed);
        snprintf(allowed + used, sizeof allowed - used, "%s, ", RUNGS[i].name);
    }
    fail(EXIT_USAGE, "unknown kernel '%s'; allowed: host, %sbest", name, allowed);
}

size_t matmul_choose_rungs(const char *name, const OwnKernel *own, cl_device_id device,
                           MatmulRung chosen[MATMUL_MAX_RUNGS])
{
    const bool only_own = name != NULL && strcmp(name, "mine") == 0;
    if (own->file == NULL && (only_own || own->item != NULL || own->local != NULL))
        fail(EXIT_USAGE, "each of --kernel mine, --item and --local needs --file");
    if (name != NULL && strcmp(name, "best") == 0)
        name = is_cpu(device) ? "simd" : "registers";
    size_t count = 0;
    for (size_t i = 0; i < COUNT(RUNGS); i++)
        if (name == NULL || strcmp(name, RUNGS[i].name) == 0)
            chosen[count++] = fit_to_device(&RUNGS[i], device);
    if (name != NULL && count == 0 && !only_own && strcmp(name, "host") != 0)
        refuse_name(name);
    if (own->file != NULL)
        chosen[count++] = own_rung(own, device);
    return count;
}
