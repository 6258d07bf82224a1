// Reads what clang notes beside the code: source lines, the names of variables, and what a kernel's
// parameters are in OpenCL C. All of it is in numbered nodes at the end of the text, such as
//
//     !12 = !DILocation(line: 7, column: 5, scope: !8)
//     !13 = !{!"float*", !"int"}
#include "reader.h"

static const Token NOTHING = {TOKEN_END, 0, "", 0};

// Returns the token after the first one of this kind and text, up to the end of the line.
static const Token *find_after(const Token *token, TokenKind kind, const char *text)
{
    for (; token->kind != TOKEN_NEWLINE && token->kind != TOKEN_END; token++)
        if (token->kind == kind && same_text(token->text, text))
            return token + 1;
    return &NOTHING;
}

static const Token *follow(const Reader *reader, const Token *reference)
{
    const Token *node = name_find(&reader->metadata, reference->text);
    return node != NULL ? node : &NOTHING;
}

// Returns the node that the rest of this line attaches under this name.
static const Token *attachment(const Reader *reader, const char *name)
{
    return follow(reader, find_after(reader->next, TOKEN_METADATA, name));
}

static const Token *field(const Token *node, const char *name)
{
    return find_after(node, TOKEN_LABEL, name);
}

// Returns a string or a number from a node that is a list.
static const char *list_item(const Token *node, size_t index)
{
    const Token *token = find_after(node, TOKEN_SYMBOL, "{");
    for (; index > 0 && token->kind != TOKEN_END; index--)
        token = find_after(token, TOKEN_SYMBOL, ",");
    return token->kind == TOKEN_WORD ? token[1].text : token->text; // a number follows its type
}

unsigned source_line_of(const Reader *reader, const Token *instruction)
{
    const Token *location = follow(reader, find_after(instruction, TOKEN_METADATA, "dbg"));
    return (unsigned)strtoul(field(location, "line")->text, NULL, 10);
}

void read_location(Reader *reader, Instruction *instruction)
{
    const Token *scope = follow(reader, field(attachment(reader, "dbg"), "scope"));
    const Token *file = follow(reader, field(scope, "file"));
    instruction->line = source_line_of(reader, reader->next);
    instruction->file = field(file, "filename")->text;
    while (!is_at_line_end(reader))
        take(reader);
}

// These lines tie an alloca to its variable. The first form is that of clang 18 and earlier.
//
//     call void @llvm.dbg.declare(metadata ptr %sum3, metadata !14, ...
//     #dbg_declare(ptr %sum3, !14, ...
bool is_at_debug_line(const Reader *reader)
{
    const Token *token = reader->next;
    const bool is_call = is_next(reader, "call") && token[1].kind == TOKEN_WORD &&
                         token[2].kind == TOKEN_GLOBAL && has_prefix(token[2].text, "llvm.dbg.");
    return is_call || is_next(reader, "#");
}

Instruction *read_debug_line(Reader *reader)
{
    Instruction *alloca = NULL;
    const Token *variable = NULL;
    while (!is_at_line_end(reader)) {
        const Token *token = take(reader);
        if (token->kind == TOKEN_LOCAL)
            alloca = name_find(&reader->locals, token->text);
        else if (token->kind == TOKEN_METADATA && alloca != NULL && variable == NULL)
            variable = follow(reader, token);
    }
    if (alloca == NULL || variable == NULL)
        return NULL;
    alloca->variable = field(variable, "name")->text;
    alloca->is_parameter = field(variable, "arg") != &NOTHING;
    alloca->line = (unsigned)strtoul(field(variable, "line")->text, NULL, 10);
    return alloca->kind == IR_ALLOCA && !alloca->is_parameter ? alloca : NULL;
}

// clang spells float4 as "float __attribute__((ext_vector_type(4)))".
static const char *plain_type_name(Reader *reader, const char *spelled)
{
    static const char vector[] = " __attribute__((ext_vector_type(";
    const char *attribute = strstr(spelled, vector);
    if (attribute == NULL)
        return spelled;
    char *name = arena_allocate(reader->arena, strlen(spelled), 1);
    strncat(name, spelled, (size_t)(attribute - spelled));
    const char *count = attribute + strlen(vector), *after_count = count + strcspn(count, ")");
    strncat(name, count, (size_t)(after_count - count));
    return strcat(name, after_count + strspn(after_count, ")"));
}

static SimParameter describe_parameter(const Instruction *parameter, const char *name,
                                       const char *type)
{
    if (parameter->pointee != NULL)
        return (SimParameter){name, type, SIM_VALUE, .size = (size_t)parameter->pointee->size};
    if (parameter->type->kind != TYPE_POINTER)
        return (SimParameter){name, type, SIM_VALUE, .size = (size_t)parameter->type->size};
    if (strchr(type, '*') != NULL)
        return (SimParameter){name, type, SIM_POINTER, .space = parameter->type->space};
    if (same_text(type, "sampler_t"))
        return (SimParameter){name, type, SIM_SAMPLER, .size = sizeof(uint32_t)};
    return (SimParameter){name, type, SIM_IMAGE, .space = SIM_GLOBAL};
}

static void qualify_parameter(SimParameter *parameter, const char *qualifiers, const char *access)
{
    parameter->is_const = strstr(qualifiers, "const") != NULL;
    parameter->is_restrict = strstr(qualifiers, "restrict") != NULL;
    parameter->is_volatile = strstr(qualifiers, "volatile") != NULL;
    if (same_text(access, "read_only"))
        parameter->image_access = SIM_READ_ONLY;
    if (same_text(access, "write_only"))
        parameter->image_access = SIM_WRITE_ONLY;
}

void read_signature(Reader *reader, Function *kernel)
{
    const Token *names = attachment(reader, "kernel_arg_name");
    const Token *types = attachment(reader, "kernel_arg_base_type");
    const Token *declared = attachment(reader, "kernel_arg_type");
    const Token *qualifiers = attachment(reader, "kernel_arg_type_qual");
    const Token *accesses = attachment(reader, "kernel_arg_access_qual");
    const Token *group = attachment(reader, "reqd_work_group_size");
    SimParameter *parameters =
        arena_allocate(reader->arena, kernel->parameter_count, sizeof *parameters);
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        parameters[i] = describe_parameter(kernel->instructions[i], list_item(names, i),
                                           plain_type_name(reader, list_item(types, i)));
        parameters[i].declared_type = list_item(declared, i);
        qualify_parameter(&parameters[i], list_item(qualifiers, i), list_item(accesses, i));
    }
    kernel->signature.parameters = parameters;
    kernel->signature.parameter_count = kernel->parameter_count;
    for (size_t d = 0; d < 3; d++)
        kernel->signature.required_group[d] = strtoul(list_item(group, d), NULL, 10);
}
