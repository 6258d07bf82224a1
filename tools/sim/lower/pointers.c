// Lowers loads, stores and the arithmetic of pointers.
#include "lowering.h"

// ---- loads and stores ----

// An element is what the first index on the way to this pointer counts. Returns NULL if there is no
// index.
static const Type *find_element_type(const Instruction *user, Operand pointer)
{
    const Type *element = NULL;
    for (const Instruction *maker = pointer.definition;
         maker != NULL && maker->index < user->index && derives_pointer(maker);
         maker = maker->operands[0].definition) {
        user = maker;
        if (maker->kind == IR_ELEMENT_POINTER)
            element = maker->pointee;
    }
    while (element != NULL && element->kind == TYPE_ARRAY)
        element = element->element;
    return element;
}

Op access_through(Lowering *lowering, Opcode opcode, size_t operand, uint64_t alignment)
{
    const Instruction *access = lowering->instruction;
    Op op = {opcode, .in = {operand_register(lowering, operand)}, .alignment = alignment};
    if (operand >= access->operand_count || count_ones(alignment) != 1) {
        refuse_code(lowering, SIM_UNREADABLE, "a pointer whose alignment is a power of two");
        return op;
    }
    op.space = access->operands[operand].type->space;
    const Type *element = find_element_type(access, access->operands[operand]);
    if (element != NULL) {
        op.element_size = element->size;
        op.is_three_wide = element->kind == TYPE_VECTOR && element->count == 3;
    }
    return op;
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
        // For v[i].y clang loads the whole vector, and it is counted so. But only .y can race.
        const uint64_t all = low_bits(op.out.count);
        op.used_elements = (load->used_elements & all) != all ? load->used_elements & all : 0;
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
    const bool is_argument = maker != NULL && maker->kind == IR_PARAMETER;
    if (last != NULL && last->opcode <= LAST_ELEMENTWISE && last->out.first == value.first &&
        value.count == variable.count && !is_argument) {
        last->out.first = variable.first;
        last->is_assignment = true;
    } else {
        emit(lowering, (Op){OP_MOVE, variable, {value}, .is_assignment = !is_argument});
    }
}

static void store_element(Lowering *lowering, Register index, Register value)
{
    const uint64_t size = element_bytes(value);
    Op store =
        access_through(lowering, OP_STORE, 1, smaller(size, lowering->instruction->alignment));
    const Register pointer = new_register(lowering, SIZE_T_SHAPE);
    const uint64_t length = lowering->instruction->operands[0].type->count;
    emit(lowering, (Op){OP_OFFSET, pointer, {store.in[0], index}, .size = size, .length = length});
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

typedef struct { // an address that is being worked out
    Register pointer;
    uint64_t constant_bytes; // that are yet to be added to it
} Address;

// The index is checked against `length`, unless that is 0.
static void add_index(Lowering *lowering, Address *address, Operand index, uint64_t step,
                      uint64_t length)
{
    if (index.definition == NULL && (length == 0 || constant_of(index) < length)) {
        address->constant_bytes += constant_of(index) * step;
        return;
    }
    Op offset = {OP_OFFSET, result_of(lowering, lowering->instruction), .size = step,
                 .length = length};
    offset.in[0] = address->pointer;
    offset.in[1] = register_of(lowering, index);
    emit(lowering, offset);
    address->pointer = offset.out;
}

// The first index steps over whole pointees, and each further one goes into an array or a struct.
static void lower_element_pointer(Lowering *lowering)
{
    const Instruction *instruction = lowering->instruction;
    const Register result = result_of(lowering, instruction);
    const Type *type = instruction->pointee;
    Address address = {operand_register(lowering, 0), 0};
    add_index(lowering, &address, instruction->operands[1], type->size, 0);
    for (size_t i = 2; i < instruction->operand_count; i++) {
        const Operand index = instruction->operands[i];
        if (type->element != NULL) {
            const uint64_t length = needs_index_check(lowering, type) ? type->count : 0;
            type = type->element;
            add_index(lowering, &address, index, type->size, length);
        } else if (type->kind == TYPE_STRUCT && index.definition == NULL &&
                   constant_of(index) < type->count) {
            address.constant_bytes += type->members[constant_of(index)].offset;
            type = type->members[constant_of(index)].type;
        } else {
            refuse_code(lowering, SIM_UNREADABLE, "fewer indexes");
        }
    }
    if (address.constant_bytes != 0 || address.pointer.first != result.first) {
        const Register bytes = number_register(lowering, address.constant_bytes);
        emit(lowering, (Op){OP_OFFSET, result, {address.pointer, bytes}, .size = 1});
    }
}

void lower_pointer_instruction(Lowering *lowering)
{
    const InstructionKind kind = lowering->instruction->kind;
    if (kind == IR_LOAD)
        lower_load(lowering);
    else if (kind == IR_STORE)
        lower_store(lowering);
    else
        lower_element_pointer(lowering);
}
