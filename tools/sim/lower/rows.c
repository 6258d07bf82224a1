// Looks for the product that steps from row to row in an index, as in a[y * width + x]. Only the
// pictures of a footprint use it, so a wrong guess changes no value and no count.
#include "lowering.h"

enum { MAX_DEPTH = 10, MAX_VARIABLES = 2 }; // that the search goes through

typedef struct {
    const Instruction *multiplication; // NULL if there is none
    uint64_t element_size;             // of what the index counts
} Product;

static bool is_arithmetic(const Instruction *instruction, const char *mnemonic)
{
    return instruction->kind == IR_ARITHMETIC && same_text(instruction->mnemonic, mnemonic);
}

// Returns NULL if neither factor is a constant.
static const Operand *constant_factor(const Instruction *multiplication)
{
    for (size_t i = 0; i < 2; i++)
        if (multiplication->operands[i].definition == NULL)
            return &multiplication->operands[i];
    return NULL;
}

// In a[y * width + tile * 16 + x], a factor that is known only at run time is likelier to be a
// row's length than a constant. A large constant is likelier than a small one.
static uint64_t likelihood(Product product)
{
    if (product.multiplication == NULL)
        return 0;
    const Operand *constant = constant_factor(product.multiplication);
    return constant != NULL ? constant_of(*constant) : UINT64_MAX;
}

static Product likelier(Product first, Product second)
{
    return likelihood(second) > likelihood(first) ? second : first;
}

// Searches the terms of a pointer or an index. It goes through at most so many variables, and only
// through those that are set in one place.
// NOLINTNEXTLINE(misc-no-recursion): expressions hold expressions, and `depth` is the limit.
static Product find_product(Operand value, uint64_t element_size, int variables, int depth)
{
    const Instruction *maker = value.definition;
    if (maker == NULL || depth == 0)
        return (Product){0};
    const Operand *operands = maker->operands;
    if (is_arithmetic(maker, "mul"))
        return (Product){maker, element_size};
    if (is_arithmetic(maker, "add") || is_arithmetic(maker, "sub"))
        return likelier(find_product(operands[0], element_size, variables, depth - 1),
                        find_product(operands[1], element_size, variables, depth - 1));
    if (maker->kind == IR_CAST)
        return find_product(operands[0], element_size, variables, depth - 1);
    if (maker->kind == IR_ELEMENT_POINTER) {
        const Type *type = maker->pointee;
        if (maker->operand_count > 2 && type->element != NULL)
            type = type->element;
        const Operand index = operands[maker->operand_count - 1];
        return likelier(find_product(operands[0], 0, variables, depth - 1),
                        find_product(index, type->size, variables, depth - 1));
    }
    const Instruction *variable = maker->kind == IR_LOAD ? operands[0].definition : NULL;
    if (variables > 0 && is_register_variable(variable) && variable->store_count == 1)
        return find_product(variable->store->operands[0], element_size, variables - 1, depth - 1);
    return (Product){0};
}

RowStep find_row_step(Lowering *lowering, Operand pointer)
{
    // A product in the index itself counts before one that went into a variable.
    Product product = {0};
    for (int variables = 0; variables <= MAX_VARIABLES && likelihood(product) == 0; variables++)
        product = find_product(pointer, 0, variables, MAX_DEPTH);
    if (product.multiplication == NULL)
        return (RowStep){0};

    RowStep step = {.element_size = product.element_size};
    const Operand *constant = constant_factor(product.multiplication);
    if (constant != NULL) {
        step.factors[0] = register_of(lowering, *constant);
    } else {
        step.factors[0] = register_of(lowering, product.multiplication->operands[0]);
        step.factors[1] = register_of(lowering, product.multiplication->operands[1]);
    }
    return step;
}
