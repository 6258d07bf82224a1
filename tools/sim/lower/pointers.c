// Lowers variables, loads, stores and the arithmetic of pointers.
#include "lowering.h"

static bool is_register_variable(const Instruction *instruction)
{
    return instruction != NULL && instruction->kind == IR_ALLOCA && !instruction->needs_memory;
}

// Returns 0 for a parameter or a temporary of the compiler's, which is always set before its use.
static uint8_t origin_of(Lowering *lowering, const Instruction *alloca)
{
    if (alloca->variable == NULL && same_text(alloca->name, "retval"))
        return add_origin(lowering, SIM_FROM_RETURN, lowering->function->name, SIM_PRIVATE);
    if (alloca->variable == NULL || alloca->is_parameter)
        return 0;
    return add_origin(lowering, SIM_FROM_VARIABLE, alloca->variable, SIM_PRIVATE);
}

// Gives the instruction a private region, unless an earlier call of its function has done so.
static Register private_pointer(Lowering *lowering, const Instruction *instruction)
{
    Register *pointer = &lowering->frame->results[instruction->index];
    if (pointer->count == 0) {
        const Variable variable = {instruction->variable != NULL ? instruction->variable : "",
                                   SIM_PRIVATE, instruction->pointee->size,
                                   .origin = origin_of(lowering, instruction)};
        *pointer = number_register(lowering, start_of_region(add_variable(lowering, variable)));
    }
    return *pointer;
}

// A variable that lives in a register has that as its result, in place of a pointer.
static void lower_alloca(Lowering *lowering)
{
    const Instruction *alloca = lowering->instruction;
    if (!is_register_variable(alloca)) {
        emit(lowering, (Op){OP_DECLARE, .in = {private_pointer(lowering, alloca)},
                            .size = alloca->pointee->size});
        return;
    }
    Register *variable = &lowering->frame->results[alloca->index];
    Register *unset = &lowering->frame->spares[alloca->index];
    if (variable->count == 0) {
        *variable = new_register(lowering, shape_of(lowering, alloca->pointee));
        const uint8_t origin = origin_of(lowering, alloca);
        if (origin != 0)
            *unset = constant_register(lowering, *variable, (Value){0, origin});
    }
    if (unset->count > 0)
        emit_move(lowering, *variable, *unset);
}

void receive_by_value(Lowering *lowering, Register pointer)
{
    const Instruction *parameter = lowering->instruction;
    const Register copy = private_pointer(lowering, parameter);
    emit(lowering, (Op){OP_COPY, .in = {copy, pointer}, .size = parameter->pointee->size,
                        .alignment = 1, .element_size = 1});
}

// ---- loads and stores ----

// An element is what the first index on the way to this pointer counts. Without one, it is what the
// access moves, which run/memory.c takes a size of 0 to mean.
Op access_through(Lowering *lowering, Opcode opcode, size_t operand, uint64_t alignment)
{
    Op op = {opcode, .in = {operand_register(lowering, operand)}, .alignment = alignment};
    const Instruction *user = lowering->instruction;
    const Instruction *maker =
        operand < user->operand_count ? user->operands[operand].definition : NULL;
    for (; maker != NULL && maker->index < user->index && derives_pointer(maker);
         maker = maker->operands[0].definition) {
        user = maker;
        if (maker->kind != IR_ELEMENT_POINTER)
            continue;
        const Type *element = maker->pointee;
        while (element->kind == TYPE_ARRAY)
            element = element->element;
        op.element_size = element->size;
        op.is_three_wide = element->kind == TYPE_VECTOR && element->count == 3;
    }
    const Instruction *access = lowering->instruction;
    for (size_t i = 0; i < access->operand_count; i++)
        lowering->kernel->cooperates |=
            opcode == OP_ATOMIC || opcode == OP_SWAP ||
            (access->operands[i].type->space == SIM_LOCAL && (i == operand || opcode == OP_COPY));
    if (alignment == 0 || (alignment & (alignment - 1)) != 0)
        refuse_code(lowering, SIM_UNREADABLE, "an alignment that is a power of two");
    return op;
}

// For v[i].y clang loads the whole vector, and it is counted so. But only that element can race.
static void narrow_to_element(const Lowering *lowering, Op *op)
{
    const Instruction *load = lowering->instruction;
    if (load->last_use != load->index + 1)
        return;
    const Instruction *user = lowering->function->instructions[load->last_use];
    if (user->kind == IR_EXTRACT && user->operands[1].definition == NULL &&
        constant_of(user->operands[1]) < op->out.count) {
        op->used_size = element_bytes(op->out);
        op->used_offset = constant_of(user->operands[1]) * op->used_size;
    }
}

static void lower_load(Lowering *lowering)
{
    const Instruction *load = lowering->instruction;
    const Operand pointer = load->operands[0];
    if (load->is_alias) {
        Register alias = shape_of(lowering, load->type);
        alias.first = result_of(lowering, pointer.definition).first;
        lowering->frame->results[load->index] = alias;
    } else if (is_register_variable(pointer.definition)) {
        const Register variable = result_of(lowering, pointer.definition);
        emit_move(lowering, result_of(lowering, load), variable);
    } else {
        if (pointer.type->space != SIM_PRIVATE)
            count_step(lowering, 0);
        Op op = access_through(lowering, OP_LOAD, 0, load->alignment);
        op.out = result_of(lowering, load);
        narrow_to_element(lowering, &op);
        emit(lowering, op);
    }
}

// A value that has just been computed, and has no other use, is computed straight into the
// variable.
static void assign(Lowering *lowering, Register variable, Register value)
{
    const Instruction *store = lowering->instruction, *maker = store->operands[0].definition;
    const bool is_fresh = maker != NULL && maker->index + 1 == store->index &&
                          maker->last_use == store->index && !maker->is_alias;
    SimKernel *kernel = lowering->kernel;
    Op *last = is_fresh && kernel->op_count > 0 ? &kernel->ops[kernel->op_count - 1] : NULL;
    if (last != NULL && last->opcode <= LAST_ELEMENTWISE && last->out.first == value.first &&
        value.count == variable.count && maker->kind != IR_PARAMETER)
        last->out.first = variable.first;
    else
        emit_move(lowering, variable, value);
}

static void store_element(Lowering *lowering, Register index, Register value)
{
    const uint64_t size = element_bytes(value);
    Op store =
        access_through(lowering, OP_STORE, 1, smaller(size, lowering->instruction->alignment));
    const Register pointer = new_register(lowering, (Register){0, 1, 64, false});
    emit(lowering, (Op){OP_OFFSET,
                        pointer,
                        {store.in[0], index},
                        .size = size,
                        .length = lowering->instruction->operands[0].type->count});
    store.in[0] = pointer;
    store.in[1] = value;
    add_steps(lowering, 1, 0);
    emit(lowering, store);
}

// Stores just the elements that an insertion or a shuffle has changed.
static void lower_partial_store(Lowering *lowering, const Instruction *change)
{
    const Register source = register_of(lowering, change->operands[1]);
    if (change->kind == IR_INSERT) {
        store_element(lowering, register_of(lowering, change->operands[2]), source);
        return;
    }
    for (size_t i = 0; i < change->type->count; i++) {
        const uint64_t taken = element_of(change->operands[2], i);
        if (taken == i)
            continue;
        const Register element =
            new_register(lowering, (Register){0, 1, source.width, source.is_real});
        emit(lowering,
             (Op){OP_SHUFFLE, element, .in = {source, source, number_register(lowering, taken)}});
        store_element(lowering, number_register(lowering, i), element);
    }
}

static void lower_store(Lowering *lowering)
{
    const Instruction *store = lowering->instruction;
    const Operand pointer = store->operands[1];
    const Instruction *maker = store->operands[0].definition;
    if (maker != NULL && maker->is_folded) {
        lower_partial_store(lowering, maker);
        return;
    }
    const Register value = operand_register(lowering, 0);
    if (is_register_variable(pointer.definition)) {
        assign(lowering, result_of(lowering, pointer.definition), value);
    } else {
        if (pointer.type->space != SIM_PRIVATE)
            count_step(lowering, 0);
        Op op = access_through(lowering, OP_STORE, 1, store->alignment);
        op.in[1] = value;
        emit(lowering, op);
    }
}

// ---- element pointers ----

// tile[0][20] lies within tile[16][16], but not within its row. A plain array needs no such check,
// as it is a whole region.
static bool needs_index_check(const Lowering *lowering, const Type *array)
{
    const Instruction *instruction = lowering->instruction;
    if (!instruction->is_dereferenced || array->kind != TYPE_ARRAY)
        return false;
    const Operand base = instruction->operands[0];
    const Type *variable = NULL;
    if (base.definition != NULL && base.definition->kind == IR_ALLOCA)
        variable = base.definition->pointee;
    const size_t region = base.definition == NULL ? region_of(constant_of(base)) : 0;
    if (region >= 1 && region <= lowering->module->global_count)
        variable = lowering->module->globals[region - 1].type;
    return variable == NULL || variable->size != array->size || array->element->kind == TYPE_ARRAY;
}

// The first index steps over whole pointees, and each further one goes into an array or a struct.
static void lower_element_pointer(Lowering *lowering)
{
    const Instruction *instruction = lowering->instruction;
    const Register result = result_of(lowering, instruction);
    Register pointer = operand_register(lowering, 0);
    const Type *type = instruction->pointee;
    uint64_t constant_bytes = 0;
    for (size_t i = 1; i < instruction->operand_count; i++) {
        const Operand index = instruction->operands[i];
        const bool is_constant = index.definition == NULL;
        if (i > 1 && type->kind == TYPE_STRUCT && is_constant && constant_of(index) < type->count) {
            constant_bytes += type->members[constant_of(index)].offset;
            type = type->members[constant_of(index)].type;
            continue;
        }
        if (i > 1 && type->element == NULL) {
            refuse_code(lowering, SIM_UNREADABLE, "fewer indexes");
            return;
        }
        const Type *outer = type;
        type = i > 1 ? type->element : type;
        const uint64_t length = i > 1 && needs_index_check(lowering, outer) ? outer->count : 0;
        if (is_constant && (length == 0 || constant_of(index) < length)) {
            constant_bytes += constant_of(index) * type->size;
        } else {
            emit(lowering, (Op){OP_OFFSET,
                                result,
                                {pointer, register_of(lowering, index)},
                                .size = type->size,
                                .length = length});
            pointer = result;
        }
    }
    if (constant_bytes != 0 || pointer.first != result.first)
        emit(lowering, (Op){OP_OFFSET,
                            result,
                            {pointer, number_register(lowering, constant_bytes)},
                            .size = 1});
}

void lower_pointer_instruction(Lowering *lowering)
{
    const InstructionKind kind = lowering->instruction->kind;
    if (kind == IR_ALLOCA)
        lower_alloca(lowering);
    else if (kind == IR_LOAD)
        lower_load(lowering);
    else if (kind == IR_STORE)
        lower_store(lowering);
    else
        lower_element_pointer(lowering);
}
