// Lowers a call of a built-in. Most become one operation, with the arguments as its operands.
#include "lowering.h"

// Returns the float operations of a call, as docs/xray-counts.md defines them.
static uint64_t count_flops(const Builtin *builtin, const Op *op)
{
    if (!op->out.is_real)
        return 0;
    if (builtin->variant == DOT)
        return 2U * op->in[0].count - 1;
    if (op->opcode == OP_MULTIPLY_ADD || same_text(builtin->name, "fma"))
        return 2U * op->out.count;
    const bool computes = op->opcode == OP_REAL_FORMULA || op->opcode == OP_GEOMETRY ||
                          (op->opcode == OP_COLLECTIVE && builtin->variant != BROADCAST);
    return computes ? op->out.count : 0;
}

static void emit_store(Lowering *lowering, size_t pointer_operand, Register value)
{
    Op store = access_through(lowering, OP_STORE, pointer_operand, element_bytes(value));
    store.in[1] = value;
    emit(lowering, store);
}

// A scalar may stand for a vector, as in fmax(v, 0.0f).
static void lower_formula(Lowering *lowering, Op op)
{
    const Builtin *builtin = op.builtin;
    for (size_t i = 0; i < 3; i++)
        op.in[i] = spread(lowering, op.in[i], op.out.count);
    op.formula = builtin->real;
    emit(lowering, op);
    if (builtin->stored == NULL)
        return;
    const Register ints = {0, op.out.count, 32, false};
    op.out = new_register(lowering, builtin->stores_int ? ints : op.out);
    op.formula = builtin->stored;
    emit(lowering, op);
    emit_store(lowering, lowering->instruction->operand_count - 1, op.out);
}

// select(a, b, c) is c ? b : a. Of a vector c, only the top bit of each element counts.
static void lower_select(Lowering *lowering, Op op)
{
    Register condition = op.in[2];
    if (condition.count > 1) {
        condition = new_register(lowering, (Register){0, condition.count, 1, false});
        emit(lowering,
             (Op){OP_COMPARE, condition, {op.in[2]}, .is_signed = true, .outcomes = LESS});
    }
    emit(lowering, (Op){OP_SELECT, op.out, .in = {condition, op.in[1], op.in[0]}});
}

// vload4(i, p) and vstore4(v, i, p), and their forms that hold halves in memory.
static void lower_vector_access(Lowering *lowering, Op op, Rounding rounding)
{
    const Variant variant = op.builtin->variant;
    const bool is_load = op.opcode == OP_LOAD;
    const Register value = is_load ? op.out : op.in[0];
    const Register halves = {0, value.count, 16, true};
    const Register in_memory = variant == VECTOR_ACCESS ? value : new_register(lowering, halves);
    const bool is_aligned = variant == ALIGNED_HALF_ACCESS;
    const uint64_t element = element_bytes(in_memory);
    const uint64_t stride = element * (is_aligned && value.count == 3 ? 4 : value.count);

    const size_t index = is_load ? 0 : 1; // the pointer follows it
    Op access = access_through(lowering, op.opcode, index + 1, is_aligned ? stride : element);
    const Register pointer = new_register(lowering, SIZE_T_SHAPE);
    emit(lowering, (Op){OP_OFFSET, pointer, {access.in[0], op.in[index]}, .size = stride});
    access.in[0] = pointer;
    access.element_size = element;
    if (is_load) {
        access.out = in_memory;
        emit(lowering, access);
        if (variant != VECTOR_ACCESS)
            emit(lowering, (Op){OP_CONVERT, value, .in = {in_memory}});
    } else {
        if (variant != VECTOR_ACCESS)
            emit(lowering, (Op){OP_CONVERT, in_memory, {value}, .rounding = rounding});
        access.in[1] = in_memory;
        emit(lowering, access);
    }
}

static void lower_atomic(Lowering *lowering, Op op)
{
    const Op atomic = access_through(lowering, op.opcode, 0, element_bytes(op.out));
    op.alignment = atomic.alignment;
    op.element_size = atomic.element_size;
    op.space = atomic.space;
    emit(lowering, op);
}

// memcpy(to, from, size) or memset(to, byte, size). A copy moves in pieces that are as large as the
// alignment of its side that is not private.
static void lower_bytes(Lowering *lowering, Op op)
{
    const Instruction *call = lowering->instruction;
    if (call->operand_count < 3 || call->operands[2].definition != NULL) {
        refuse_code(lowering, SIM_UNSUPPORTED, "a copy whose size the compiler does not know");
        return;
    }
    uint64_t alignment = UINT64_MAX;
    size_t shared_side = 0;
    for (size_t side = 0; side < 2; side++) {
        if (call->operands[side].type->space != SIM_PRIVATE) {
            alignment = smaller(alignment, larger(call->operands[side].alignment, 1));
            shared_side = side;
        }
    }
    const Op access =
        access_through(lowering, op.opcode, shared_side, alignment == UINT64_MAX ? 1 : alignment);
    op.alignment = access.alignment;
    op.element_size = access.element_size;
    op.space = call->operands[0].type->space == SIM_LOCAL ? SIM_LOCAL : access.space;
    op.size = constant_of(call->operands[2]);
    emit(lowering, op);
}

static void lower_print(Lowering *lowering, Op op)
{
    op.argument_count = lowering->instruction->operand_count;
    Register *arguments = arena_allocate(lowering->arena, op.argument_count, sizeof *arguments);
    for (size_t i = 0; i < op.argument_count; i++)
        arguments[i] = operand_register(lowering, i);
    op.arguments = arguments;
    emit(lowering, op);
}

// The copy gets a block of its own, which nothing jumps to. Each work-item that moves an element
// counts as having passed through it.
static void lower_async_copy(Lowering *lowering, Op op, uint64_t element_size)
{
    if (op.builtin->variant != STRIDED) {
        op.in[4] = op.in[3];
        op.in[3] = number_register(lowering, 1);
    }
    const Instruction *call = lowering->instruction;
    op.space = call->operand_count > 0 ? call->operands[0].type->space : SIM_LOCAL;
    op.size = op.element_size = op.alignment = larger(element_size, 1);
    if (count_ones(op.size) != 1)
        refuse_code(lowering, SIM_UNREADABLE, "a size that is a power of two");
    const Label copying = new_label(lowering), for_each_element = new_label(lowering);
    emit_jump(lowering, copying);
    place_label(lowering, for_each_element);
    add_steps(lowering, 1, 0);
    emit(lowering, (Op){.opcode = OP_END});
    place_label(lowering, copying);
    op.targets[1] = for_each_element;
    emit_wait(lowering, op);
}

static void lower_known_builtin(Lowering *lowering, Op op, const BuiltinName *name)
{
    const size_t argument_count = lowering->instruction->operand_count;
    switch (op.opcode) {
    case OP_REAL_FORMULA:
    case OP_INTEGER_FORMULA:
        lower_formula(lowering, op);
        break;
    case OP_SELECT:
        lower_select(lowering, op);
        break;
    case OP_CONVERT:
        op.gives_signed = name->gives_signed;
        op.saturates = name->saturates;
        op.rounding = name->has_rounding || op.out.is_real ? name->rounding : TOWARD_ZERO;
        emit(lowering, op);
        break;
    case OP_SHUFFLE: // shuffle(x, mask) is shuffle2(x, x, mask)
        if (argument_count == 2)
            op = (Op){OP_SHUFFLE, op.out, .in = {op.in[0], op.in[0], op.in[1]}};
        emit(lowering, op);
        break;
    case OP_LOAD:
    case OP_STORE:
        lower_vector_access(lowering, op, name->rounding);
        break;
    case OP_ATOMIC:
    case OP_SWAP:
        lower_atomic(lowering, op);
        break;
    case OP_COPY:
    case OP_FILL:
        lower_bytes(lowering, op);
        break;
    case OP_PRINT:
        lower_print(lowering, op);
        break;
    case OP_ASYNC_COPY:
        lower_async_copy(lowering, op, name->pointee_size);
        break;
    case OP_READ_IMAGE: // the sampler goes last, as it may be left out
        if (argument_count == 3) {
            const Register sampler = op.in[1];
            op.in[1] = op.in[2];
            op.in[2] = sampler;
        }
        emit(lowering, op);
        break;
    default:
        if (op.opcode >= OP_BARRIER)
            emit_wait(lowering, op);
        else if (op.builtin->variant != DOES_NOTHING)
            emit(lowering, op);
    }
}

void lower_builtin(Lowering *lowering)
{
    const Instruction *call = lowering->instruction;
    const bool is_for_reals = call->operand_count > 0 && holds_reals(call->operands[0].type);
    const BuiltinName name = read_builtin_name(call->callee->name, is_for_reals);
    if (name.builtin == NULL) {
        refuse_code(lowering, name.is_reserved ? SIM_UNSUPPORTED : SIM_UNDEFINED, name.plain);
        return;
    }
    lowering->kernel->signature.uses_sub_groups |= strstr(name.plain, "sub_group") != NULL;

    Op op = {name.builtin->opcode, .is_signed = name.is_signed, .alignment = 1,
             .is_native = name.is_native, .builtin = name.builtin};
    if (call->type->kind != TYPE_VOID)
        op.out = result_of(lowering, call);
    for (size_t i = 0; i < MAX_OPERANDS; i++)
        op.in[i] = operand_register(lowering, i);
    if (op.opcode == OP_LANE_SHUFFLE || name.builtin->variant == BROADCAST)
        op.origin = add_origin(lowering, SIM_FROM_SHUFFLE, name.builtin->name, SIM_PRIVATE);
    count_step(lowering, count_flops(name.builtin, &op));
    lower_known_builtin(lowering, op, &name);
}
