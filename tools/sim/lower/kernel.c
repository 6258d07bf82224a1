// Lowers a whole kernel: its global variables, its parameters, and then its body.
#include <stdio.h>

#include "lowering.h"

// The first of each of these stands for "none".
static void begin_kernel(Lowering *lowering)
{
    SimKernel *kernel = lowering->kernel;
    static const Instruction nowhere = {.file = ""};
    const Block block = {0};
    const Loop loop = {0};
    kernel->value_count = MAX_ELEMENTS_OF_VECTOR;
    APPEND(lowering->arena, kernel->blocks, kernel->block_count, block);
    APPEND(lowering->arena, kernel->loops, kernel->loop_count, loop);
    begin_instruction(lowering, &nowhere);
    new_label(lowering);
    add_origin(lowering, SIM_FROM_VARIABLE, "", SIM_PRIVATE);
    add_origin(lowering, SIM_FROM_CONSTANTS, "", SIM_PRIVATE); // ORIGIN_OF_POISON
    add_variable(lowering, (Variable){.name = "", .space = SIM_CONSTANT});
}

static void add_globals(Lowering *lowering)
{
    const SimModule *module = lowering->module;
    for (const Global *global = module->globals; global < module->globals + module->global_count;
         global++) {
        const char *dot = strrchr(global->name, '.'); // a kernel's own array is called KERNEL.NAME
        const bool is_local = global->space == SIM_LOCAL;
        add_variable(lowering, (Variable){.name = dot != NULL ? dot + 1 : global->name,
                                          .space = is_local ? SIM_LOCAL : SIM_CONSTANT,
                                          .size = is_local ? 0 : global->type->size,
                                          .bytes = global->bytes,
                                          .is_generated = global->is_generated,
                                          .type = global->type});
    }
}

// A struct that is passed by value gets a region too, from which each work-item takes its copy.
static Parameter add_parameter(Lowering *lowering, const Instruction *instruction,
                               const SimParameter *described)
{
    Parameter parameter = {.place = new_register(lowering, shape_of(lowering, instruction->type))};
    Variable variable = {.name = described->name, .space = described->space};
    if (described->kind == SIM_POINTER || described->kind == SIM_IMAGE) {
        if (described->space == SIM_PRIVATE)
            refuse_code(lowering, SIM_UNREADABLE, "a pointer with an address space");
        variable.origin = add_origin(lowering, SIM_FROM_VARIABLE, variable.name, variable.space);
        parameter.region = add_variable(lowering, variable);
    } else if (instruction->pointee != NULL) {
        variable.space = SIM_CONSTANT;
        variable.is_generated = true;
        parameter.region = add_variable(lowering, variable);
    }
    return parameter;
}

static void find_cooperation(SimKernel *kernel)
{
    for (const Op *op = kernel->ops; op < kernel->ops + kernel->op_count; op++) {
        kernel->has_barrier |= op->opcode >= OP_BARRIER && op->opcode <= OP_WAIT;
        kernel->cooperates |=
            op->opcode == OP_ATOMIC || op->opcode == OP_SWAP || op->space == SIM_LOCAL;
    }
    kernel->cooperates |= kernel->has_barrier || kernel->signature.uses_sub_groups;
}

static void measure_variables(SimKernel *kernel)
{
    for (size_t i = 0; i < kernel->variable_count; i++) {
        const Variable *variable = &kernel->variables[i];
        if (variable->space == SIM_LOCAL)
            kernel->signature.local_bytes += variable->size;
        if (variable->space == SIM_PRIVATE)
            kernel->signature.private_bytes += variable->size;
    }
}

static void lower_kernel(Lowering *lowering, const Function *function)
{
    SimKernel *kernel = lowering->kernel;
    kernel->name = function->name;
    kernel->signature = function->signature;
    begin_kernel(lowering);
    add_globals(lowering);

    const size_t count = kernel->signature.parameter_count;
    Register *arguments = arena_allocate(lowering->arena, count, sizeof *arguments);
    kernel->parameters = arena_allocate(lowering->arena, count, sizeof *kernel->parameters);
    for (size_t i = 0; i < count; i++) {
        kernel->parameters[i] =
            add_parameter(lowering, function->instructions[i], &kernel->signature.parameters[i]);
        arguments[i] = kernel->parameters[i].place;
    }
    lower_function(lowering, function, arguments);
    emit(lowering, (Op){.opcode = OP_END});
    if (lowering->refusal.kind != SIM_ACCEPTED)
        return;
    finish_blocks(lowering);
    mark_swap_loops(kernel);
    find_cooperation(kernel);
    measure_variables(kernel);
}

static void refuse_name(const SimModule *module, SimRefusal *refusal)
{
    char names[SIM_NAME_SIZE] = "";
    for (size_t i = 0, used = 0; used < sizeof names && sim_kernel_name(module, i) != NULL; i++)
        used += (size_t)snprintf(names + used, sizeof names - used, "%s%s", i > 0 ? " " : "",
                                 sim_kernel_name(module, i));
    sim_refuse(refusal, SIM_NO_SUCH_KERNEL, names, 0);
}

SimKernel *sim_load(const SimModule *module, const char *name, SimRefusal *refusal)
{
    const Function *function = NULL;
    for (size_t i = 0; i < module->function_count; i++)
        if (module->functions[i].is_kernel && same_text(module->functions[i].name, name))
            function = &module->functions[i];

    SimKernel *kernel = sim_allocate(1, sizeof *kernel);
    Lowering lowering = {.module = module, .kernel = kernel, .arena = &kernel->arena};
    lowering.frames = arena_allocate(lowering.arena, module->function_count, sizeof(Frame));
    if (function == NULL)
        refuse_name(module, &lowering.refusal);
    else
        lower_kernel(&lowering, function);
    *refusal = lowering.refusal;
    if (refusal->kind == SIM_ACCEPTED)
        return kernel;
    sim_free_kernel(kernel);
    return NULL;
}

const SimSignature *sim_signature(const SimKernel *kernel)
{
    return &kernel->signature;
}

void sim_free_kernel(SimKernel *kernel)
{
    if (kernel != NULL)
        arena_free(&kernel->arena);
    free(kernel);
}
