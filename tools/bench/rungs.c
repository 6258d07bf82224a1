// The ladders of days 2 to 4 and of projects/matmul as contenders, with their own kernels and
// sizes.
#include "bench.h"

#include <string.h>

#include "day02_matvec/ladder.h"
#include "day03_matmul/ladder.h"
#include "day04_reduction/ladder.h"
#include "projects/matmul/ladder.h"

// ---- day 2 ----

static bool start_matvec(Trial *trial)
{
    const Problem *p = trial->problem;
    MatvecPlan *plan = trial->state = allocate(1, sizeof *plan);
    *plan = matvec_prepare(p->context, p->device, trial->rung, p->m, p->k);
    return true;
}

static void run_matvec(Trial *trial)
{
    const Problem *p = trial->problem;
    matvec_launch(trial->state, p->queue, p->a_buffer, p->b_buffer, p->result_buffer);
    CHECK(clFinish(p->queue));
}

static void finish_matvec(Trial *trial)
{
    read_result(trial->problem);
    matvec_release(trial->state);
    free(trial->state);
}

// ---- day 4 ----

static bool start_max(Trial *trial)
{
    const Problem *p = trial->problem;
    trial->state = allocate(1, sizeof(ReducePlan));
    if (reduce_prepare(trial->state, p->context, p->device, trial->rung, p->m))
        return true;
    snprintf(trial->note, sizeof trial->note, NO_ROOM_FOR_A_TREE);
    free(trial->state);
    return false;
}

static void run_max(Trial *trial)
{
    const Problem *p = trial->problem;
    reduce_launch(trial->state, p->queue, p->a_buffer, p->result_buffer);
    CHECK(clFinish(p->queue));
}

static void finish_max(Trial *trial)
{
    read_result(trial->problem);
    reduce_release(trial->state);
    free(trial->state);
}

// ---- day 3, which makes these calls in its main.c ----

typedef struct {
    MatmulRung rung;
    cl_kernel kernel;
} BuiltRung;

static bool start_matmul(Trial *trial)
{
    const Problem *p = trial->problem;
    BuiltRung *built = trial->state = allocate(1, sizeof *built);
    built->rung = *(const MatmulRung *)trial->rung;
    for (;;) {
        char options[MATMUL_OPTIONS_SIZE];
        matmul_options(&built->rung, p->device, options);
        cl_program program = build_kernel_file(p->context, p->device, built->rung.file, options);
        cl_int err;
        built->kernel = clCreateKernel(program, "matmul", &err);
        CHECK(err, "clCreateKernel");
        CHECK(clReleaseProgram(program));
        if (!matmul_shrink_group(&built->rung, p->device, group_limit(built->kernel, p->device)))
            return true;
        CHECK(clReleaseKernel(built->kernel));
    }
}

static void run_matmul(Trial *trial)
{
    const Problem *p = trial->problem;
    const BuiltRung *built = trial->state;
    const cl_int sizes[] = {(cl_int)p->m, (cl_int)p->n, (cl_int)p->k};
    const cl_mem buffers[] = {p->a_buffer, p->b_buffer, p->result_buffer};
    for (cl_uint i = 0; i < 3; i++) {
        CHECK(clSetKernelArg(built->kernel, i, sizeof(cl_int), &sizes[i]));
        CHECK(clSetKernelArg(built->kernel, 3 + i, sizeof(cl_mem), &buffers[i]));
    }
    size_t global[2];
    matmul_global_size(&built->rung, p->m, p->n, global);
    CHECK(clEnqueueNDRangeKernel(p->queue, built->kernel, 2, NULL, global, built->rung.local, 0,
                                 NULL, NULL));
    CHECK(clFinish(p->queue));
}

static void finish_matmul(Trial *trial)
{
    read_result(trial->problem);
    CHECK(clReleaseKernel(((BuiltRung *)trial->state)->kernel));
    free(trial->state);
}

// ---- projects/matmul ----

static bool start_gemm(Trial *trial)
{
    const Problem *p = trial->problem;
    const GemmRung *rung = trial->rung;
    GemmPlan *plan = trial->state = allocate(1, sizeof *plan);
    const char *refusal = gemm_prepare(plan, p->context, p->device, describe_device(p->device),
                                       rung, p->m, p->k, p->n);
    if (refusal != NULL) {
        snprintf(trial->note, sizeof trial->note, "%s", refusal);
        free(plan);
        return false;
    }
    snprintf(trial->note, sizeof trial->note, "blocks: %zux%zu; slices: %zu%s",
             plan->tiling.block.rows, plan->tiling.block.cols, plan->tiling.slices,
             rung->needs_nvidia ? "; vendor-specific, and not the arithmetic of cuBLAS SGEMM" : "");
    return true;
}

static void run_gemm(Trial *trial)
{
    const Problem *p = trial->problem;
    gemm_launch(trial->state, p->queue, p->a_buffer, p->b_buffer, p->result_buffer);
    CHECK(clFinish(p->queue));
}

static void finish_gemm(Trial *trial)
{
    read_result(trial->problem);
    gemm_release(trial->state);
    free(trial->state);
}

// ---- choosing among them ----

// Collects the rungs of a ladder that the options ask for.
typedef struct {
    const char *wanted, *best; // `wanted` is NULL for all that suit the device
    cl_device_id device;
    Contender *contenders;
    size_t count;
    bool found;            // whether one had the wanted name
    char names[NAME_SIZE]; // of all the rungs, for a message
} Selection;

static void select_rung(Selection *selection, Contender contender, const char *meant_for)
{
    if (strcmp(contender.name, selection->best) == 0)
        contender.role = BEST;
    const char *wanted = selection->wanted;
    const char *kind = is_cpu(selection->device) ? "CPU" : "GPU";
    const bool suits = strcmp(meant_for, kind) == 0 || strcmp(meant_for, "any") == 0;
    const bool is_named =
        wanted != NULL && (strcmp(wanted, contender.name) == 0 ||
                           (strcmp(wanted, "best") == 0 && contender.role == BEST));
    if (is_named || contender.role == OWN || (wanted == NULL && suits))
        selection->contenders[selection->count++] = contender;
    if (is_named)
        selection->found = true;
    const size_t used = strlen(selection->names);
    snprintf(selection->names + used, sizeof selection->names - used, "%s, ", contender.name);
}

static void select_matvec(Selection *selection, const OwnKernel *own)
{
    static MatvecRung rungs[MATVEC_MAX_RUNGS];
    matvec_choose_rungs("best", own, selection->device, rungs);
    selection->best = rungs[0].name;
    const size_t count = matvec_choose_rungs(NULL, own, selection->device, rungs);
    for (const MatvecRung *rung = rungs; rung < rungs + count; rung++)
        select_rung(selection,
                    (Contender){rung->name, start_matvec, run_matvec, finish_matvec, rung,
                                rung->is_own ? OWN : RUNG},
                    rung->meant_for);
}

static void select_max(Selection *selection, const OwnKernel *own)
{
    static ReduceRung rungs[REDUCE_MAX_RUNGS];
    reduce_choose_rungs("best", own, selection->device, rungs);
    selection->best = rungs[0].name;
    const size_t count = reduce_choose_rungs(NULL, own, selection->device, rungs);
    for (const ReduceRung *rung = rungs; rung < rungs + count; rung++)
        select_rung(selection,
                    (Contender){rung->name, start_max, run_max, finish_max, rung,
                                rung->is_own ? OWN : RUNG},
                    rung->meant_for);
}

static void select_matmul(Selection *selection, const OwnKernel *own, const Problem *p)
{
    static MatmulRung rungs[MATMUL_MAX_RUNGS];
    matmul_choose_rungs("best", own, p->device, rungs);
    const GemmRung *best = gemm_best_rung(p->device, p->m, p->k, p->n);
    selection->best = best != NULL ? best->name : rungs[0].name;
    const size_t count = matmul_choose_rungs(NULL, own, p->device, rungs);
    for (const MatmulRung *rung = rungs; rung < rungs + count; rung++)
        select_rung(selection,
                    (Contender){rung->name, start_matmul, run_matmul, finish_matmul, rung,
                                rung->is_own ? OWN : RUNG},
                    rung->is_simd ? "CPU" : "any");
    for (const GemmRung *rung = GEMM_RUNGS; rung < GEMM_RUNGS + GEMM_RUNG_COUNT; rung++)
        select_rung(selection,
                    (Contender){rung->name, start_gemm, run_gemm, finish_gemm, rung,
                                rung->needs_nvidia ? VENDOR : RUNG},
                    rung->meant_for);
}

size_t list_rungs(const Problem *problem, const RungOptions *wanted,
                  Contender contenders[MAX_CONTENDERS])
{
    Selection selection = {
        .wanted = wanted->kernel, .device = problem->device, .contenders = contenders};
    if (problem->op == MATMUL)
        select_matmul(&selection, &wanted->own, problem);
    else if (problem->op == MAX)
        select_max(&selection, &wanted->own);
    else
        select_matvec(&selection, &wanted->own);
    if (wanted->kernel != NULL && !selection.found)
        fail(EXIT_USAGE, "unknown kernel '%s'; allowed: %sbest", wanted->kernel, selection.names);
    return selection.count;
}
