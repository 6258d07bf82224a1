// Lowers a function's jumps, loops and calls, and passes each other instruction on.
//
// A warp always runs the earliest block at which any of its lanes waits. So that all lanes finish a
// turn of a loop before any starts the next, every jump back leads through one block, the latch,
// which comes after the whole loop:
//
//     turn = a number made from the outer loop's turn
//     head:    ...the loop's blocks, whose jumps back go to the latch...
//     latch:   turn += 1, and jump to head
//
// Work-items that meet at a barrier must have the same turn.
#include "lowering.h"

enum { MAX_CALL_DEPTH = 64 };

struct OpenLoop {
    OpenLoop *outer;
    uint32_t number;
    Label head, latch;
    Register turn;
    bool needs_turn, is_closed;
};

typedef struct { // one inlined copy of a function; both arrays go by the index of a label
    Label *labels;
    OpenLoop **loops;
    const Instruction *block; // the label of the block that is being lowered
    Label after_call;
} Call;

void place_label(Lowering *lowering, Label label)
{
    begin_block(lowering, label, lowering->loop != NULL ? lowering->loop->number : 0);
}

static Register current_turn(const Lowering *lowering)
{
    return lowering->loop != NULL ? lowering->loop->turn : (Register){0};
}

void emit_wait(Lowering *lowering, Op op)
{
    for (OpenLoop *loop = lowering->loop; loop != NULL; loop = loop->outer)
        loop->needs_turn = true;
    op.turn = current_turn(lowering);
    op.targets[0] = new_label(lowering);
    emit(lowering, op);
    place_label(lowering, op.targets[0]);
}

// ---- loops ----

static OpenLoop *open_loop(Lowering *lowering, const Instruction *last_jump)
{
    SimKernel *kernel = lowering->kernel;
    OpenLoop *loop = arena_allocate(lowering->arena, 1, sizeof *loop);
    loop->outer = lowering->loop;
    loop->number = (uint32_t)kernel->loop_count;
    loop->head = new_label(lowering);
    loop->latch = new_label(lowering);
    loop->turn = new_register(lowering, SIZE_T_SHAPE);
    lowering->labels[loop->head].uses++; // by the latch, later

    begin_instruction(lowering, last_jump); // which has the line of the for or the while
    const Loop facts = {lowering->line, loop->outer != NULL ? loop->outer->number : 0};
    APPEND(lowering->arena, kernel->loops, kernel->loop_count, facts);
    emit(lowering, (Op){OP_ENTER_LOOP, loop->turn, {current_turn(lowering)}, .loop = loop->number});
    lowering->loop = loop;
    place_label(lowering, loop->head);
    return loop;
}

static void close_loop(Lowering *lowering, OpenLoop *loop)
{
    place_label(lowering, loop->latch);
    if (loop->needs_turn)
        emit(lowering, (Op){OP_ADD, loop->turn, .in = {loop->turn, number_register(lowering, 1)}});
    emit_jump(lowering, loop->head);
    loop->is_closed = true;
    // Loops that are made with goto may overlap, so this one need not be the innermost.
    while (lowering->loop != NULL && lowering->loop->is_closed)
        lowering->loop = lowering->loop->outer;
}

static void close_loops_that_end(Lowering *lowering, const Call *call, const Instruction *jump)
{
    for (size_t i = 0; i < jump->operand_count; i++) {
        const Instruction *target = jump->operands[i].definition;
        if (target != NULL && target->loop_end == jump && !call->loops[target->index]->is_closed)
            close_loop(lowering, call->loops[target->index]);
    }
}

// ---- jumps ----

static Register next_value_of_phi(Lowering *lowering, const Instruction *phi)
{
    Register *spare = &lowering->frame->spares[phi->index];
    if (spare->count == 0)
        *spare = new_register(lowering, shape_of(lowering, phi->type));
    return *spare;
}

// A phi takes its value by the block that came before it. So each such block leaves that value.
static void feed_phis(Lowering *lowering, const Call *call, const Instruction *target)
{
    const Function *function = lowering->function;
    for (size_t i = target->index + 1; i < function->instruction_count; i++) {
        const Instruction *phi = function->instructions[i];
        if (phi->kind != IR_PHI)
            return;
        for (size_t way = 0; way + 1 < phi->operand_count; way += 2) {
            if (phi->operands[way + 1].definition != call->block)
                continue;
            const Register value = register_of(lowering, phi->operands[way]);
            emit(lowering,
                 (Op){OP_MOVE, next_value_of_phi(lowering, phi), {value}, .is_assignment = true});
        }
    }
}

// Returns where a jump to this operand of the instruction goes.
static Label prepare_jump(Lowering *lowering, const Call *call, size_t operand)
{
    const Instruction *jump = lowering->instruction;
    const Instruction *target =
        operand < jump->operand_count ? jump->operands[operand].definition : NULL;
    if (target == NULL || target->kind != IR_LABEL) {
        refuse_code(lowering, SIM_UNREADABLE, "a label");
        return 0;
    }
    feed_phis(lowering, call, target);
    const bool goes_back = target->index < jump->index;
    return goes_back ? call->loops[target->index]->latch : call->labels[target->index];
}

static void lower_branch(Lowering *lowering, const Call *call)
{
    if (lowering->instruction->operand_count == 1) {
        emit_jump(lowering, prepare_jump(lowering, call, 0));
        return;
    }
    Op branch = {OP_BRANCH, .in = {operand_register(lowering, 0)}};
    branch.targets[0] = prepare_jump(lowering, call, 1);
    branch.targets[1] = prepare_jump(lowering, call, 2);
    emit(lowering, branch);
}

// A switch is one step, though it becomes a comparison for each case.
static void lower_switch(Lowering *lowering, const Call *call)
{
    count_step(lowering, 0);
    const Register value = operand_register(lowering, 0);
    const Register matches = new_register(lowering, (Register){0, 1, 1, false});
    for (size_t i = 2; i < lowering->instruction->operand_count; i += 2) {
        const Register wanted = operand_register(lowering, i);
        emit(lowering, (Op){OP_COMPARE, matches, {value, wanted}, .outcomes = EQUAL});
        const Label if_so = prepare_jump(lowering, call, i + 1), if_not = new_label(lowering);
        emit(lowering, (Op){OP_BRANCH, .in = {matches}, .targets = {if_so, if_not}});
        place_label(lowering, if_not);
    }
    emit_jump(lowering, prepare_jump(lowering, call, 1));
}

// ---- calls ----

// NOLINTBEGIN(misc-no-recursion): functions call functions, up to MAX_CALL_DEPTH.

static void lower_call(Lowering *lowering)
{
    const Instruction *instruction = lowering->instruction;
    const Function *callee = instruction->callee;
    if (!callee->is_defined) {
        lower_builtin(lowering);
        return;
    }
    Register *arguments =
        arena_allocate(lowering->arena, callee->parameter_count, sizeof(Register));
    for (size_t i = 0; i < callee->parameter_count; i++)
        arguments[i] = operand_register(lowering, i);
    lower_function(lowering, callee, arguments);
    begin_instruction(lowering, instruction);
    if (instruction->type->kind != TYPE_VOID)
        emit_move(lowering, result_of(lowering, instruction),
                  lowering->frames[callee->index].returned);
}

static void lower_instruction(Lowering *lowering, Call *call)
{
    const Instruction *instruction = lowering->instruction;
    if (instruction->is_folded)
        return;
    switch (instruction->kind) {
    case IR_LABEL:
        call->block = instruction;
        place_label(lowering, call->labels[instruction->index]);
        if (instruction->loop_end != NULL)
            call->loops[instruction->index] = open_loop(lowering, instruction->loop_end);
        break;
    case IR_BRANCH:
    case IR_SWITCH:
        (instruction->kind == IR_BRANCH ? lower_branch : lower_switch)(lowering, call);
        close_loops_that_end(lowering, call, instruction);
        break;
    case IR_PHI: {
        const Register value = next_value_of_phi(lowering, instruction);
        emit_move(lowering, result_of(lowering, instruction), value);
        break;
    }
    case IR_RETURN:
        if (instruction->operand_count > 0)
            emit_move(lowering, lowering->frame->returned, operand_register(lowering, 0));
        emit_jump(lowering, call->after_call);
        break;
    case IR_UNREACHABLE:
        emit(lowering, (Op){.opcode = OP_UNREACHABLE});
        break;
    case IR_CALL:
        lower_call(lowering);
        break;
    case IR_ALLOCA:
    case IR_DECLARE:
        lower_variable(lowering);
        break;
    case IR_LOAD:
    case IR_STORE:
    case IR_ELEMENT_POINTER:
        lower_pointer_instruction(lowering);
        break;
    default:
        lower_value_instruction(lowering);
    }
}

static void lower_body(Lowering *lowering, const Register *arguments)
{
    const Function *function = lowering->function;
    const size_t count = function->instruction_count;
    Call call = {.labels = arena_allocate(lowering->arena, count, sizeof(Label)),
                 .loops = arena_allocate(lowering->arena, count, sizeof(OpenLoop *)),
                 .after_call = new_label(lowering)};
    for (size_t i = 0; i < count; i++)
        if (function->instructions[i]->kind == IR_LABEL)
            call.labels[i] = new_label(lowering);

    for (size_t i = 0; i < count && lowering->refusal.kind == SIM_ACCEPTED; i++) {
        begin_instruction(lowering, function->instructions[i]);
        if (i >= function->parameter_count)
            lower_instruction(lowering, &call);
        else if (function->instructions[i]->pointee != NULL)
            receive_by_value(lowering, arguments[i]);
        else // nothing can change the caller's register before the call returns
            lowering->frame->results[i] = arguments[i];
    }
    place_label(lowering, call.after_call);
    if (!function->is_kernel)
        forget_arrays(lowering);
}

void lower_function(Lowering *lowering, const Function *function, const Register *arguments)
{
    Frame *frame = &lowering->frames[function->index];
    if (function->refusal.kind != SIM_ACCEPTED)
        sim_refuse(&lowering->refusal, function->refusal.kind, function->refusal.name,
                   function->refusal.line);
    if (frame->is_being_lowered)
        refuse_code(lowering, SIM_RECURSION, function->name);
    if (lowering->depth == MAX_CALL_DEPTH)
        refuse_code(lowering, SIM_TOO_LARGE, "calls within calls");
    if (lowering->refusal.kind != SIM_ACCEPTED)
        return;
    if (frame->results == NULL) {
        frame->results =
            arena_allocate(lowering->arena, function->instruction_count, sizeof(Register));
        frame->spares =
            arena_allocate(lowering->arena, function->instruction_count, sizeof(Register));
        if (function->result->kind != TYPE_VOID)
            frame->returned = new_register(lowering, shape_of(lowering, function->result));
    }

    const Function *caller = lowering->function;
    Frame *callers_frame = lowering->frame;
    lowering->function = function;
    lowering->frame = frame;
    lowering->depth++;
    frame->is_being_lowered = true;
    lower_body(lowering, arguments);
    frame->is_being_lowered = false;
    lowering->depth--;
    lowering->function = caller;
    lowering->frame = callers_frame;
}

// NOLINTEND(misc-no-recursion)
