// Finds out how a function uses its values, which lets lower/ make fewer and cheaper operations.
#include "reader.h"

enum { MAX_ALIAS_DISTANCE = 100 }; // instructions; it keeps the search short

static bool is_address_of_access(const Instruction *user, size_t operand)
{
    return (user->kind == IR_LOAD && operand == 0) || (user->kind == IR_STORE && operand == 1);
}

// Without optimising, clang makes an alloca of every variable. One that is only ever loaded and
// stored whole can live in a register.
static bool is_whole_access(const Instruction *user, size_t operand, const Type *variable)
{
    if (!is_address_of_access(user, operand) || !fits_register(variable))
        return false;
    const Type *accessed = user->kind == IR_LOAD ? user->type : user->operands[0].type;
    return accessed->count == variable->count && accessed->width == variable->width;
}

// Returns a bit for each element that a swizzle such as v.xy takes, and all bits for any other use.
static uint64_t elements_taken(const Instruction *user, size_t operand)
{
    const Operand numbers = user->operands[user->operand_count - 1];
    if ((user->kind != IR_EXTRACT && user->kind != IR_SHUFFLE) || operand != 0 ||
        numbers.definition != NULL)
        return UINT64_MAX;
    uint64_t taken = 0;
    for (size_t i = 0; i < numbers.type->count; i++)
        if (user->used_elements >> i & 1)
            taken |= UINT64_C(1) << element_of(numbers, i) % 64;
    return taken;
}

static void note_use(const Instruction *user, size_t operand, Instruction *used)
{
    const bool goes_back = user->index < used->index;
    if (goes_back || user->index > used->last_use)
        used->last_use = goes_back ? SIZE_MAX : user->index;
    used->next_use = user;
    used->used_elements |= elements_taken(user, operand);
    if (used->kind == IR_ALLOCA && user->kind != IR_DECLARE &&
        !is_whole_access(user, operand, used->pointee))
        used->needs_memory = true;
    if (is_address_of_access(user, operand) ||
        (derives_pointer(user) && operand == 0 && user->is_dereferenced))
        used->is_dereferenced = true;
    if (used->kind == IR_LABEL && user->kind != IR_PHI && !goes_back && used->loop_end == NULL)
        used->loop_end = user;
}

// Whether the users of this load may as well read the variable itself.
static bool can_be_alias(const Function *function, const Instruction *load)
{
    const Instruction *variable = load->operands[0].definition;
    if (!is_register_variable(variable) || load->last_use > load->index + MAX_ALIAS_DISTANCE)
        return false;
    for (size_t i = load->index; i < load->last_use; i++) {
        const Instruction *between = function->instructions[i];
        if (between->kind == IR_LABEL || between->kind == IR_DECLARE ||
            (between->kind == IR_STORE && between->operands[1].definition == variable))
            return false;
    }
    return true;
}

static bool is_same_pointer(Operand a, Operand b)
{
    if (a.definition != NULL || b.definition != NULL)
        return a.definition == b.definition;
    return constant_of(a) == constant_of(b);
}

// A swizzle on the right, as in v[i] = v[i].wzyx, has nothing as its second vector.
static bool mixes_two_vectors(const Instruction *shuffle)
{
    if (shuffle->operands[2].definition != NULL)
        return false;
    bool takes_new = false;
    for (size_t i = 0; i < shuffle->type->count; i++) {
        const uint64_t source = element_of(shuffle->operands[2], i);
        if (source != i && source < shuffle->type->count)
            return false;
        takes_new |= source != i;
    }
    return takes_new;
}

// For v[i].y = 1, clang loads the whole vector, changes one element, and stores it all again. A GPU
// stores only that element, and another work-item may be storing v[i].x meanwhile.
static void fold_partial_store(const Instruction *store)
{
    Instruction *change = store->operands[0].definition;
    if (store->operands[1].type->space == SIM_PRIVATE || change == NULL ||
        (change->kind != IR_INSERT && change->kind != IR_SHUFFLE))
        return;
    Instruction *load = change->operands[0].definition;
    if (load != NULL && load->kind == IR_LOAD && load->last_use == change->index &&
        change->index + 1 == store->index && load->type->count == change->type->count &&
        is_same_pointer(load->operands[0], store->operands[1]))
        load->is_folded = change->is_folded =
            change->kind == IR_INSERT || mixes_two_vectors(change);
}

// In int i = 0, a store follows in the same block, so the variable need not be made unset first.
static bool is_set_at_once(const Instruction *declaration, size_t end_of_block)
{
    const Instruction *variable = declaration->operands[0].definition, *use = variable->next_use;
    return use != NULL && use->index < end_of_block && use->kind == IR_STORE &&
           use->operands[1].definition == variable && is_whole_access(use, 1, variable->pointee);
}

// It goes backwards, so that it knows a pointer's uses before it looks at how that was made, and
// meets a loop's last jump first.
void analyse_function(Function *function)
{
    size_t end_of_block = function->instruction_count;
    for (size_t i = function->instruction_count; i-- > 0;) {
        Instruction *user = function->instructions[i];
        if (user->kind == IR_LABEL)
            end_of_block = i;
        if (user->kind == IR_DECLARE)
            user->is_folded = is_set_at_once(user, end_of_block);
        for (size_t operand = 0; operand < user->operand_count; operand++) {
            Instruction *used = user->operands[operand].definition;
            if (used != NULL && used->kind == IR_UNDEFINED)
                sim_refuse(&function->refusal, SIM_UNREADABLE, "a name that is defined", 0);
            else if (used != NULL)
                note_use(user, operand, used);
        }
    }
    for (size_t i = 0; i < function->instruction_count; i++) {
        Instruction *instruction = function->instructions[i];
        instruction->is_alias = instruction->kind == IR_LOAD && can_be_alias(function, instruction);
        if (instruction->kind == IR_STORE)
            fold_partial_store(instruction);
    }
}
