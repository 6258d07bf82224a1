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

static void note_use(const Instruction *user, size_t operand, Instruction *used)
{
    const bool goes_back = user->index < used->index;
    if (goes_back || user->index > used->last_use)
        used->last_use = goes_back ? SIZE_MAX : user->index;
    if (used->kind == IR_ALLOCA && !is_whole_access(user, operand, used->pointee))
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
    if (variable == NULL || variable->kind != IR_ALLOCA || variable->needs_memory ||
        load->last_use > load->index + MAX_ALIAS_DISTANCE)
        return false;
    for (size_t i = load->index; i < load->last_use; i++) {
        const Instruction *between = function->instructions[i];
        if (between->kind == IR_LABEL ||
            (between->kind == IR_STORE && between->operands[1].definition == variable))
            return false;
    }
    return true;
}

// It goes backwards, so that it knows a pointer's uses before it looks at how that was made, and
// meets a loop's last jump first.
void analyse_function(Function *function)
{
    for (size_t i = function->instruction_count; i-- > 0;) {
        const Instruction *user = function->instructions[i];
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
    }
}
