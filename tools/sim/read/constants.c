// Reads a constant straight into the bytes that it has in memory. That goes for an address too,
// since each global variable's region is known from the start.
#include <ctype.h>

#include "reader.h"

static bool is_at_number(const Reader *reader)
{
    const char first = reader->next->text[0];
    return reader->next->kind == TOKEN_WORD && (isdigit((unsigned char)first) || first == '-');
}

// undef and poison have no value. Within a constant they fill gaps, such as a struct's padding.
static bool is_at_zero(const Reader *reader)
{
    return is_next(reader, "zeroinitializer") || is_next(reader, "null") ||
           is_next(reader, "false") || is_next(reader, "undef") || is_next(reader, "poison");
}

bool is_at_constant(const Reader *reader)
{
    return is_at_number(reader) || is_at_zero(reader) || is_next(reader, "true") ||
           is_next(reader, "splat") || kind_of_mnemonic(reader->next->text) != IR_UNDEFINED;
}

// A real is written in decimal if that is exact, and else as the bits of a double or a half.
static uint64_t parse_number(const char *text, const Type *type)
{
    if (type->kind != TYPE_REAL)
        return (uint64_t)strtoll(text, NULL, 10);
    if (has_prefix(text, "0xH"))
        return strtoull(text + strlen("0xH"), NULL, 16);
    if (has_prefix(text, "0x"))
        return bits_of_real(real_of(strtoull(text, NULL, 16), 64), type->width);
    return bits_of_real(strtod(text, NULL), type->width);
}

static uint64_t read_address(Reader *reader)
{
    const char *name = take(reader)->text;
    const Global *global = name_find(&reader->globals, name);
    if (global == NULL)
        stop_reading(reader, SIM_UNSUPPORTED, "a pointer to a function");
    else if (!global->is_defined)
        stop_reading(reader, SIM_UNDEFINED, name);
    return global != NULL ? start_of_region((size_t)(global - reader->module->globals) + 1) : 0;
}

// NOLINTBEGIN(misc-no-recursion): constants hold constants, and can_nest() limits the depth.

// Reads a type and a constant of it, which must fit in `room` bytes.
static const Type *read_typed_constant(Reader *reader, uint8_t *bytes, uint64_t room)
{
    const Type *type = read_type(reader);
    if (type->size > room)
        stop_reading(reader, SIM_UNREADABLE, "a smaller constant");
    else
        read_constant(reader, type, bytes);
    return type;
}

static uint64_t read_typed_scalar(Reader *reader, bool is_signed)
{
    uint8_t bytes[sizeof(uint64_t)] = {0};
    const Type *type = read_typed_constant(reader, bytes, sizeof bytes);
    const uint64_t bits = load_bits(bytes, sizeof bytes);
    take_if(reader, ",");
    return extend(bits, type->width, is_signed);
}

static uint64_t read_element_pointer(Reader *reader)
{
    const Type *type = read_type(reader);
    expect(reader, ",");
    const uint64_t start = read_typed_scalar(reader, false);
    uint64_t offset = read_typed_scalar(reader, true) * type->size;
    while (!is_at_line_end(reader) && !is_next(reader, ")")) {
        const uint64_t index = read_typed_scalar(reader, true);
        if (type->kind == TYPE_STRUCT && index < type->count) {
            offset += type->members[index].offset;
            type = type->members[index].type;
        } else if (type->element != NULL) {
            type = type->element;
            offset += index * type->size;
        } else {
            stop_reading(reader, SIM_UNREADABLE, "fewer indexes");
        }
    }
    return move_pointer(start, offset);
}

// clang leaves an expression unsolved only if it holds an address, which it does not know.
static uint64_t read_expression(Reader *reader)
{
    const char *mnemonic = expect_kind(reader, TOKEN_WORD, "a constant")->text;
    while (reader->next->kind == TOKEN_WORD) // flags
        take(reader);
    expect(reader, "(");
    uint64_t bits = 0;
    if (same_text(mnemonic, "getelementptr")) {
        bits = read_element_pointer(reader);
    } else if (kind_of_mnemonic(mnemonic) == IR_CAST && mnemonic[0] != 'f') {
        bits = read_typed_scalar(reader, same_text(mnemonic, "sext"));
        expect(reader, "to");
        if (holds_reals(read_type(reader)))
            stop_reading(reader, SIM_UNSUPPORTED, "an address that is converted to a float");
    } else {
        const uint64_t a = read_typed_scalar(reader, false), b = read_typed_scalar(reader, false);
        if (same_text(mnemonic, "add"))
            bits = a + b;
        else if (same_text(mnemonic, "sub"))
            bits = a - b;
        else if (same_text(mnemonic, "and"))
            bits = a & b;
        else
            stop_reading(reader, SIM_UNSUPPORTED, "this arithmetic on the address of a variable");
    }
    expect(reader, ")");
    return bits;
}

static uint64_t read_scalar(Reader *reader, const Type *type)
{
    if (take_if(reader, "true"))
        return 1;
    if (is_at_number(reader))
        return parse_number(take(reader)->text, type);
    return reader->next->kind == TOKEN_GLOBAL ? read_address(reader) : read_expression(reader);
}

// Reads the elements of a vector or an array, or the members of a struct, with their brackets.
static void read_parts(Reader *reader, const Type *type, uint8_t *bytes)
{
    const bool is_struct = type->kind == TYPE_STRUCT;
    const bool has_angles = take_if(reader, "<");
    if (type->kind != TYPE_VECTOR)
        expect(reader, is_struct ? "{" : "[");
    for (size_t i = 0; i < type->count && !is_at_line_end(reader); i++) {
        const Member part =
            is_struct ? type->members[i] : (Member){type->element, i * type->element->size};
        read_typed_constant(reader, bytes + part.offset, part.type->size);
        take_if(reader, ",");
    }
    if (type->kind != TYPE_VECTOR)
        expect(reader, is_struct ? "}" : "]");
    if (has_angles)
        expect(reader, ">");
}

static void read_splat(Reader *reader, const Type *vector, uint8_t *bytes)
{
    const size_t size = (size_t)vector->element->size;
    expect(reader, "(");
    const uint64_t bits = read_typed_scalar(reader, false);
    expect(reader, ")");
    for (size_t i = 0; i < vector->count; i++)
        store_bits(bytes + i * size, size, bits);
}

void read_constant(Reader *reader, const Type *type, uint8_t *bytes)
{
    if (!can_nest(reader) || is_at_zero(reader)) {
        take(reader);
    } else if (type->kind == TYPE_VOID) {
        stop_reading(reader, SIM_UNREADABLE, "a label");
    } else if (type->kind == TYPE_VECTOR && take_if(reader, "splat")) {
        read_splat(reader, type, bytes);
    } else if (type->kind == TYPE_ARRAY && take_if(reader, "c")) {
        const Token *string = expect_kind(reader, TOKEN_STRING, "a string");
        memcpy(bytes, string->text, (size_t)smaller(string->length, type->size));
    } else if (type->kind >= TYPE_VECTOR) {
        read_parts(reader, type, bytes);
    } else {
        store_bits(bytes, (size_t)type->size, read_scalar(reader, type) & low_bits(type->width));
    }
    reader->depth--;
}

// NOLINTEND(misc-no-recursion)
