// Lowers the instructions that only compute: arithmetic, comparisons, casts and parts of vectors.
#include "lowering.h"

static const struct {
    const char *mnemonic;
    Opcode opcode;
    bool is_signed;
} OPCODES[] = {
    {"add", OP_ADD, false},
    {"sub", OP_SUBTRACT, false},
    {"mul", OP_MULTIPLY, false},
    {"udiv", OP_DIVIDE, false},
    {"sdiv", OP_DIVIDE, true},
    {"urem", OP_REMAINDER, false},
    {"srem", OP_REMAINDER, true},
    {"shl", OP_SHIFT_LEFT, false},
    {"lshr", OP_SHIFT_RIGHT, false},
    {"ashr", OP_SHIFT_RIGHT, true},
    {"and", OP_AND, false},
    {"or", OP_OR, false},
    {"xor", OP_XOR, false},
    {"fadd", OP_REAL_ADD, false},
    {"fsub", OP_REAL_SUBTRACT, false},
    {"fmul", OP_REAL_MULTIPLY, false},
    {"fdiv", OP_REAL_DIVIDE, false},
    {"fneg", OP_XOR, false}, // with the sign bit
    {"icmp", OP_COMPARE, false},
    {"fcmp", OP_REAL_COMPARE, false},
    {"select", OP_SELECT, false},
    {"trunc", OP_RESIZE, false},
    {"zext", OP_RESIZE, false},
    {"sext", OP_RESIZE, true},
    {"ptrtoint", OP_RESIZE, false},
    {"inttoptr", OP_RESIZE, false},
    {"fptrunc", OP_CONVERT, false},
    {"fpext", OP_CONVERT, false},
    {"fptoui", OP_CONVERT, false},
    {"fptosi", OP_CONVERT, true},
    {"uitofp", OP_CONVERT, false},
    {"sitofp", OP_CONVERT, true},
    {"bitcast", OP_REINTERPRET, false},
    {"addrspacecast", OP_MOVE, false},
    {"extractelement", OP_SHUFFLE, false},
    {"shufflevector", OP_SHUFFLE, false},
    {"insertelement", OP_INSERT, false},
};

// A predicate is eq, ne, ord or uno, or a letter and then a relation. For integers the letter is s
// for signed or u for unsigned. For reals it is u if a NaN makes the comparison true, and else o.
static void read_predicate(Op *op, const char *predicate)
{
    static const struct {
        const char *name;
        unsigned outcomes;
    } relations[] = {{"eq", EQUAL},
                     {"ne", LESS | GREATER},
                     {"lt", LESS},
                     {"gt", GREATER},
                     {"le", LESS | EQUAL},
                     {"ge", GREATER | EQUAL},
                     {"ord", LESS | EQUAL | GREATER}};
    for (size_t i = 0; i < COUNT(relations) && predicate[0] != '\0'; i++)
        if (same_text(predicate, relations[i].name) || same_text(predicate + 1, relations[i].name))
            op->outcomes = relations[i].outcomes;
    op->is_signed = predicate[0] == 's';
    if (op->opcode == OP_REAL_COMPARE && predicate[0] == 'u')
        op->outcomes |= UNORDERED;
}

Register spread(Lowering *lowering, Register value, uint8_t count)
{
    if (value.count != 1 || count == 1)
        return value;
    Register shape = value;
    shape.count = count;
    const Register vector = new_register(lowering, shape);
    const Register zeros = constant_register(lowering, shape, (Value){0});
    emit(lowering, (Op){OP_SHUFFLE, vector, .in = {value, value, zeros}});
    return vector;
}

// Only a conversion between an integer and a real is a step. The others cost a GPU next to nothing.
static void finish_cast(Lowering *lowering, Op *op)
{
    const Register from = op->in[0], to = op->out;
    if (op->opcode == OP_CONVERT && from.is_real != to.is_real)
        count_step(lowering, 0);
    op->gives_signed = op->is_signed;
    op->rounding = to.is_real ? TO_NEAREST : TOWARD_ZERO;
    if (op->opcode == OP_REINTERPRET && from.count == to.count)
        op->opcode = OP_MOVE;
    else if (op->opcode == OP_REINTERPRET && (from.width < 8 || to.width < 8))
        refuse_code(lowering, SIM_UNSUPPORTED, "a vector of single bits");
}

// The index in v[i] is checked like that of an array.
static void check_element(Lowering *lowering, Register vector, size_t index_operand)
{
    const Operand index = lowering->instruction->operands[index_operand];
    if (index.definition == NULL && constant_of(index) < vector.count)
        return;
    const Register unused = new_register(lowering, SIZE_T_SHAPE);
    Op check = {OP_OFFSET, unused, .size = element_bytes(vector), .length = vector.count};
    check.in[1] = operand_register(lowering, index_operand);
    emit(lowering, check);
}

// clang widens an int before it indexes with it, but OP_OFFSET does that by itself.
static bool is_only_an_index(const Function *function, const Instruction *instruction)
{
    const size_t next = instruction->index + 1;
    return same_text(instruction->mnemonic, "sext") && instruction->last_use == next &&
           function->instructions[next]->kind == IR_ELEMENT_POINTER;
}

void lower_value_instruction(Lowering *lowering)
{
    const Instruction *instruction = lowering->instruction;
    if (is_only_an_index(lowering->function, instruction)) {
        lowering->frame->results[instruction->index] = operand_register(lowering, 0);
        return;
    }
    size_t row = 0;
    while (row < COUNT(OPCODES) && !same_text(OPCODES[row].mnemonic, instruction->mnemonic))
        row++;
    if (row == COUNT(OPCODES)) {
        refuse_code(lowering, SIM_UNSUPPORTED, instruction->mnemonic);
        return;
    }
    Op op = {OPCODES[row].opcode, result_of(lowering, instruction),
             .is_signed = OPCODES[row].is_signed};
    for (size_t i = 0; i < 3; i++)
        op.in[i] = operand_register(lowering, i);

    switch (instruction->kind) {
    case IR_ARITHMETIC:
        count_step(lowering, op.out.is_real ? op.out.count : 0);
        // The IR marks a sum of signed numbers "nsw", for "no signed wrap".
        op.is_signed |= op.opcode == OP_ADD && same_text(instruction->predicate, "nsw");
        break;
    case IR_NEGATE:
        op.in[1] = constant_register(lowering, op.out, (Value){sign_bit(op.out.width), 0});
        break;
    case IR_COMPARE:
        count_step(lowering, 0);
        read_predicate(&op, instruction->predicate);
        break;
    case IR_SELECT:
        count_step(lowering, 0);
        op.in[0] = spread(lowering, op.in[0], op.out.count);
        break;
    case IR_CAST:
        finish_cast(lowering, &op);
        break;
    case IR_EXTRACT:
        check_element(lowering, op.in[0], 1);
        op.in[2] = op.in[1];
        op.in[1] = op.in[0];
        break;
    case IR_INSERT:
        check_element(lowering, op.in[0], 2);
        break;
    default:
        break;
    }
    emit(lowering, op);
}
