// Reads types, and lays them out in memory as a device with 64-bit addresses does.
#include <ctype.h>

#include "reader.h"

// A larger size is cut to this, which is still beyond every limit. So no sum of sizes wraps round.
#define MAX_TYPE_SIZE (UINT64_C(1) << 31)

const Type VOID_TYPE = {TYPE_VOID, .alignment = 1};

static const Type *new_type(Reader *reader, Type type)
{
    type.size = smaller(type.size, MAX_TYPE_SIZE);
    return memcpy(arena_allocate(reader->arena, 1, sizeof type), &type, sizeof type);
}

static uint64_t align_up(uint64_t size, uint64_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static const Type *scalar_type(Reader *reader, TypeKind kind, unsigned width, SimSpace space)
{
    const uint64_t size = (width + 7) / 8;
    return new_type(reader, (Type){kind, size, size, width, space, .count = 1});
}

const Type *integer_type(Reader *reader, uint64_t width)
{
    if (width == 1 || width == 8 || width == 16 || width == 32 || width == 64)
        return scalar_type(reader, TYPE_INTEGER, (unsigned)width, SIM_PRIVATE);
    stop_reading(reader, SIM_UNSUPPORTED, "an integer that has not 8, 16, 32 or 64 bits");
    return &VOID_TYPE;
}

const Type *pointer_type(Reader *reader, SimSpace space)
{
    return scalar_type(reader, TYPE_POINTER, 64, space);
}

// A vector has the room and the alignment of the next power of two.
const Type *vector_type(Reader *reader, const Type *element, uint64_t count)
{
    const bool is_number = element->kind == TYPE_INTEGER || element->kind == TYPE_REAL;
    if (!is_number || count < 1 || count > MAX_ELEMENTS_OF_VECTOR) {
        stop_reading(reader, SIM_UNSUPPORTED, "a vector of other than 1 to 16 numbers");
        return &VOID_TYPE;
    }
    uint64_t size = element->size;
    while (size < count * element->size)
        size *= 2;
    return new_type(reader, (Type){TYPE_VECTOR, size, size, element->width, .count = (size_t)count,
                                   .element = element});
}

// clang 14 gives wait_group_events a pointer of space 4, which here can only be a private one.
SimSpace read_address_space(Reader *reader)
{
    expect(reader, "(");
    const uint64_t number = read_count(reader);
    expect(reader, ")");
    return number <= SIM_LOCAL ? (SimSpace)number : SIM_PRIVATE;
}

static bool is_at_integer_type(const Reader *reader)
{
    const char *word = reader->next->text;
    return word[0] == 'i' && isdigit((unsigned char)word[1]);
}

void skip_to_type(Reader *reader)
{
    static const char *const types[] = {"void", "half", "float", "double", "ptr", "target"};
    while (reader->next->kind == TOKEN_WORD && !is_at_integer_type(reader)) {
        for (size_t i = 0; i < COUNT(types); i++)
            if (is_next(reader, types[i]))
                return;
        take(reader);
        skip_parentheses(reader);
    }
}

// NOLINTBEGIN(misc-no-recursion): types hold types, and can_nest() limits the depth.

// Reads what follows the opening brace.
static const Type *read_struct(Reader *reader, bool is_packed)
{
    Type type = {TYPE_STRUCT, .alignment = 1};
    while (!is_at_line_end(reader) && !is_next(reader, "}")) {
        Member member = {.type = read_type(reader)};
        const uint64_t alignment = is_packed ? 1 : member.type->alignment;
        member.offset = align_up(type.size, alignment);
        type.size = member.offset + member.type->size;
        type.alignment = larger(type.alignment, alignment);
        APPEND(reader->arena, type.members, type.count, member);
        take_if(reader, ",");
    }
    expect(reader, "}");
    type.size = align_up(type.size, type.alignment);
    return new_type(reader, type);
}

// Reads "4 x float", of an array or a vector.
static const Type *read_elements(Reader *reader, TypeKind kind)
{
    const uint64_t count = smaller(read_count(reader), MAX_TYPE_SIZE);
    expect(reader, "x");
    const Type *element = read_type(reader);
    if (kind == TYPE_VECTOR)
        return vector_type(reader, element, count);
    return new_type(reader, (Type){TYPE_ARRAY, count * element->size, element->alignment,
                                   .count = (size_t)count, .element = element});
}

// A struct may be used before its definition, so that is read when it is first needed.
static const Type *read_named_type(Reader *reader)
{
    const char *name = take(reader)->text;
    if (is_next(reader, "*") || is_next(reader, "addrspace"))
        return &VOID_TYPE; // it is only pointed to, perhaps by one of its own members
    const Type *type = name_find(&reader->types, name);
    if (type != NULL)
        return type;
    const Token *here = reader->next, *definition = name_find(&reader->type_definitions, name);
    if (definition == NULL) {
        stop_reading(reader, SIM_UNREADABLE, "a type that is defined");
        return &VOID_TYPE;
    }
    reader->next = definition;
    type = read_type(reader);
    if (reader->refusal.kind == SIM_ACCEPTED) {
        reader->next = here;
        name_add(reader->arena, &reader->types, name, (void *)type);
    }
    return type;
}

static const Type *read_word_type(Reader *reader)
{
    if (is_at_integer_type(reader))
        return integer_type(reader, strtoull(take(reader)->text + 1, NULL, 10));
    if (take_if(reader, "half"))
        return scalar_type(reader, TYPE_REAL, 16, SIM_PRIVATE);
    if (take_if(reader, "float"))
        return scalar_type(reader, TYPE_REAL, 32, SIM_PRIVATE);
    if (take_if(reader, "double"))
        return scalar_type(reader, TYPE_REAL, 64, SIM_PRIVATE);
    if (take_if(reader, "ptr"))
        return pointer_type(reader, take_if(reader, "addrspace") ? read_address_space(reader)
                                                                 : SIM_PRIVATE);
    if (take_if(reader, "target")) { // an image, a sampler or an event
        skip_parentheses(reader);
        return pointer_type(reader, SIM_PRIVATE);
    }
    if (!take_if(reader, "void") && !take_if(reader, "label") && !take_if(reader, "opaque"))
        stop_reading(reader, SIM_UNSUPPORTED, reader->next->text);
    return &VOID_TYPE;
}

static const Type *read_base_type(Reader *reader)
{
    if (reader->next->kind == TOKEN_LOCAL)
        return read_named_type(reader);
    if (reader->next->kind == TOKEN_WORD)
        return read_word_type(reader);
    if (take_if(reader, "{"))
        return read_struct(reader, false);
    if (take_if(reader, "[")) {
        const Type *array = read_elements(reader, TYPE_ARRAY);
        expect(reader, "]");
        return array;
    }
    expect(reader, "<");
    const Type *type =
        take_if(reader, "{") ? read_struct(reader, true) : read_elements(reader, TYPE_VECTOR);
    expect(reader, ">");
    return type;
}

// Up to clang 14, a pointer is written as "float addrspace(1)*". What it points to is dropped.
const Type *read_type(Reader *reader)
{
    const Type *type = can_nest(reader) ? read_base_type(reader) : &VOID_TYPE;
    reader->depth--;
    while (is_next(reader, "*") || is_next(reader, "addrspace")) {
        const SimSpace space =
            take_if(reader, "addrspace") ? read_address_space(reader) : SIM_PRIVATE;
        expect(reader, "*");
        type = pointer_type(reader, space);
    }
    return type;
}

// NOLINTEND(misc-no-recursion)
