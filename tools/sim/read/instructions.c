// Reads a function's parameters and instructions.
#include "reader.h"

static const struct {
    InstructionKind kind;
    size_t operands; // the least that it has
    const char *mnemonics[20];
} FORMS[] = {
    {IR_LOAD, 1, {"load"}},
    {IR_STORE, 2, {"store"}},
    {IR_BRANCH, 1, {"br"}},
    {IR_CALL, 0, {"call"}},
    {IR_ELEMENT_POINTER, 2, {"getelementptr"}},
    {IR_ALLOCA, 0, {"alloca"}},
    {IR_ARITHMETIC,
     2,
     {"add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or",
      "xor", "fadd", "fsub", "fmul", "fdiv"}},
    {IR_NEGATE, 1, {"fneg"}},
    {IR_COMPARE, 2, {"icmp", "fcmp"}},
    {IR_CAST,
     1,
     {"trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp",
      "ptrtoint", "inttoptr", "bitcast", "addrspacecast"}},
    {IR_SELECT, 3, {"select"}},
    {IR_EXTRACT, 2, {"extractelement"}},
    {IR_INSERT, 3, {"insertelement"}},
    {IR_SHUFFLE, 3, {"shufflevector"}},
    {IR_PHI, 2, {"phi"}},
    {IR_SWITCH, 2, {"switch"}},
    {IR_RETURN, 0, {"ret"}},
    {IR_UNREACHABLE, 0, {"unreachable"}},
};

// Returns an index into FORMS, or their count.
static size_t find_form(const char *mnemonic)
{
    for (size_t form = 0; form < COUNT(FORMS); form++)
        for (const char *const *known = FORMS[form].mnemonics; *known != NULL; known++)
            if (same_text(*known, mnemonic))
                return form;
    return COUNT(FORMS);
}

InstructionKind kind_of_mnemonic(const char *mnemonic)
{
    const size_t form = find_form(mnemonic);
    return form < COUNT(FORMS) ? FORMS[form].kind : IR_UNDEFINED;
}

// A name may be used before its line, so whichever comes first makes the instruction.
static Instruction *find_local(Reader *reader, const char *name)
{
    Instruction *instruction = name[0] != '\0' ? name_find(&reader->locals, name) : NULL;
    if (instruction == NULL) {
        instruction = arena_allocate(reader->arena, 1, sizeof *instruction);
        instruction->name = name;
        instruction->type = &VOID_TYPE;
        instruction->file = "";
        name_add(reader->arena, &reader->locals, name, instruction);
    }
    return instruction;
}

static Instruction *define(Reader *reader, Function *function, const char *name,
                           InstructionKind kind)
{
    Instruction *instruction = find_local(reader, name);
    if (instruction->kind != IR_UNDEFINED)
        stop_reading(reader, SIM_UNREADABLE, "a new name");
    instruction->kind = kind;
    instruction->index = function->instruction_count;
    APPEND(reader->arena, function->instructions, function->instruction_count, instruction);
    return instruction;
}

// Skips what may stand between a type and a value, but for the two attributes that matter. Returns
// the alignment, or 0.
static uint64_t read_attributes(Reader *reader, const Type **by_value)
{
    uint64_t alignment = 0;
    while (reader->next->kind == TOKEN_WORD && !is_at_constant(reader)) {
        if (take_if(reader, "align")) {
            alignment = read_count(reader);
        } else if (take_if(reader, "byval")) {
            expect(reader, "(");
            *by_value = read_type(reader);
            expect(reader, ")");
        } else {
            take(reader);
            skip_parentheses(reader);
        }
    }
    return alignment;
}

void read_parameters(Reader *reader, Function *function)
{
    expect(reader, "(");
    while (!is_at_line_end(reader) && !is_next(reader, ")")) {
        const Type *type = read_type(reader), *by_value = NULL;
        read_attributes(reader, &by_value);
        const char *name = expect_kind(reader, TOKEN_LOCAL, "a parameter's name")->text;
        Instruction *parameter = define(reader, function, name, IR_PARAMETER);
        parameter->type = type;
        parameter->pointee = by_value;
        take_if(reader, ",");
    }
    expect(reader, ")");
    function->parameter_count = function->instruction_count;
}

// Reads a value whose type is known, and a comma after it.
static void read_operand(Reader *reader, Instruction *instruction, const Type *type)
{
    const Type *by_value;
    Operand operand = {.type = type, .alignment = read_attributes(reader, &by_value)};
    if (reader->next->kind == TOKEN_LOCAL) {
        operand.definition = find_local(reader, take(reader)->text);
    } else if (fits_register(type)) {
        uint8_t *bytes = arena_allocate(reader->arena, (size_t)type->size, 1);
        operand.is_poison = is_next(reader, "poison");
        read_constant(reader, type, bytes);
        operand.bytes = bytes;
    } else {
        stop_reading(reader, SIM_UNSUPPORTED, "a struct or an array as a single value");
    }
    APPEND(reader->arena, instruction->operands, instruction->operand_count, operand);
    take_if(reader, ",");
}

// Reads operands that each have their type, up to whatever else follows.
static void read_typed_operands(Reader *reader, Instruction *instruction)
{
    while (!is_at_line_end(reader) && reader->next->kind != TOKEN_METADATA &&
           !is_next(reader, "align") && !is_next(reader, "to") &&
           !(instruction->kind == IR_SWITCH && is_next(reader, "[")) && !is_next(reader, "]") &&
           !is_next(reader, ")"))
        read_operand(reader, instruction, read_type(reader));
}

static void read_call(Reader *reader, Instruction *call)
{
    call->type = read_type(reader);
    skip_parentheses(reader); // printf's parameters
    if (reader->next->kind != TOKEN_GLOBAL)
        stop_reading(reader, SIM_UNSUPPORTED,
                     is_next(reader, "asm") ? "inline assembly" : "a call through a pointer");
    call->callee = name_find(&reader->functions, take(reader)->text);
    if (call->callee == NULL)
        stop_reading(reader, SIM_UNREADABLE, "a function that is declared");
    expect(reader, "(");
    read_typed_operands(reader, call);
    expect(reader, ")");
}

static void read_phi(Reader *reader, Instruction *phi)
{
    phi->type = read_type(reader);
    while (take_if(reader, "[")) {
        read_operand(reader, phi, phi->type);
        read_operand(reader, phi, &VOID_TYPE);
        expect(reader, "]");
        take_if(reader, ",");
    }
}

static void read_operands(Reader *reader, Instruction *instruction)
{
    switch (instruction->kind) {
    case IR_ARITHMETIC:
    case IR_COMPARE: {
        const Type *type = read_type(reader);
        read_operand(reader, instruction, type);
        read_operand(reader, instruction, type);
        break;
    }
    case IR_CAST:
        read_typed_operands(reader, instruction);
        expect(reader, "to");
        instruction->type = read_type(reader);
        break;
    case IR_ALLOCA:
    case IR_LOAD:
    case IR_ELEMENT_POINTER:
        instruction->pointee = read_type(reader);
        take_if(reader, ",");
        read_typed_operands(reader, instruction);
        break;
    case IR_CALL:
        read_call(reader, instruction);
        break;
    case IR_PHI:
        read_phi(reader, instruction);
        break;
    case IR_SWITCH:
        read_typed_operands(reader, instruction);
        expect(reader, "[");
        read_typed_operands(reader, instruction);
        expect(reader, "]");
        break;
    default:
        take_if(reader, "void"); // of a return
        take_if(reader, ",");
        read_typed_operands(reader, instruction);
    }
    instruction->alignment = take_if(reader, "align") ? read_count(reader) : 1;
}

// Most instructions leave the type of their result unsaid, as it follows from their operands.
static const Type *result_type(Reader *reader, const Instruction *instruction)
{
    const Operand *operands = instruction->operands;
    switch (instruction->kind) {
    case IR_ARITHMETIC:
    case IR_NEGATE:
    case IR_INSERT:
    case IR_ELEMENT_POINTER:
        return operands[0].type;
    case IR_SELECT:
        return operands[1].type;
    case IR_LOAD:
        return instruction->pointee;
    case IR_ALLOCA:
        return pointer_type(reader, SIM_PRIVATE);
    case IR_COMPARE:
        return vector_type(reader, integer_type(reader, 1), operands[0].type->count);
    case IR_EXTRACT:
    case IR_SHUFFLE:
        if (operands[0].type->kind != TYPE_VECTOR)
            return &VOID_TYPE;
        return vector_type(reader, operands[0].type->element,
                           instruction->kind == IR_SHUFFLE ? operands[2].type->count : 1);
    default:
        return instruction->type;
    }
}

static void read_instruction(Reader *reader, Function *function)
{
    const char *name = "";
    if (reader->next->kind == TOKEN_LOCAL) {
        name = take(reader)->text;
        expect(reader, "=");
    }
    const char *mnemonic = expect_kind(reader, TOKEN_WORD, "an instruction")->text;
    const size_t form = find_form(mnemonic);
    if (form == COUNT(FORMS)) {
        stop_reading(reader, SIM_UNSUPPORTED, mnemonic);
        return;
    }
    Instruction *instruction = define(reader, function, name, FORMS[form].kind);
    instruction->mnemonic = mnemonic;
    if (!is_next(reader, "label"))
        skip_to_type(reader);
    instruction->predicate = reader->next->kind != TOKEN_END ? reader->next[-1].text : "";
    read_operands(reader, instruction);
    if (instruction->operand_count < FORMS[form].operands)
        stop_reading(reader, SIM_UNREADABLE, "more operands");
    else
        instruction->type = result_type(reader, instruction);
    read_location(reader, instruction);
}

static void read_declaration(Reader *reader, Function *function)
{
    Instruction *alloca = read_debug_line(reader);
    if (alloca == NULL)
        return;
    Instruction *declaration = define(reader, function, "", IR_DECLARE);
    const Operand variable = {alloca->type, .definition = alloca};
    APPEND(reader->arena, declaration->operands, declaration->operand_count, variable);
}

void read_body(Reader *reader, Function *function)
{
    const Token *start = reader->next; // of the latest line
    while (reader->next->kind != TOKEN_END && !is_next(reader, "}")) {
        start = reader->next;
        if (reader->next->kind == TOKEN_NEWLINE)
            take(reader);
        else if (reader->next->kind == TOKEN_LABEL)
            define(reader, function, take(reader)->text, IR_LABEL);
        else if (is_at_debug_line(reader))
            read_declaration(reader, function);
        else
            read_instruction(reader, function);
    }
    if (reader->refusal.kind == SIM_UNSUPPORTED || reader->refusal.kind == SIM_UNDEFINED)
        reader->refusal.line = source_line_of(reader, start);
    expect(reader, "}");
}
