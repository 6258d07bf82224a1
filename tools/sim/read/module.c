// Reads a whole module. Anything in it may be used before it is defined, so a first pass only notes
// the names, and where their lines are.
#include "reader.h"

enum { MAX_IR_BYTES = 16 << 20, MAX_CONSTANT_BYTES = 1 << 20, MAX_GLOBALS = MAX_REGIONS / 2 };

typedef struct { // the first token of each global variable and each function
    const Token **globals, **functions;
    size_t global_count, function_count;
} Starts;

static void note_line(Reader *reader, Starts *starts)
{
    const Token *first = reader->next;
    if (is_next(reader, "define") || is_next(reader, "declare")) {
        APPEND(reader->arena, starts->functions, starts->function_count, first);
    } else if (first->kind == TOKEN_GLOBAL) {
        APPEND(reader->arena, starts->globals, starts->global_count, first);
    } else if (first->kind == TOKEN_METADATA) {
        name_add(reader->arena, &reader->metadata, first->text, (void *)first);
    } else if (take(reader)->kind == TOKEN_LOCAL && take_if(reader, "=") &&
               take_if(reader, "type")) {
        name_add(reader->arena, &reader->type_definitions, first->text, (void *)reader->next);
    }
}

static void name_global(Reader *reader, Global *global)
{
    global->name = take(reader)->text;
    name_add(reader->arena, &reader->globals, global->name, global);
    expect(reader, "=");
    global->is_defined = !take_if(reader, "external");
}

static void name_function(Reader *reader, Function *function)
{
    function->is_defined = is_next(reader, "define");
    while (!is_at_line_end(reader) && reader->next->kind != TOKEN_GLOBAL) {
        function->is_kernel |= function->is_defined && is_next(reader, "spir_kernel");
        take(reader);
    }
    function->name = expect_kind(reader, TOKEN_GLOBAL, "a function's name")->text;
    name_add(reader->arena, &reader->functions, function->name, function);
}

//     @weights = dso_local addrspace(2) constant [2 x float] [float 1.0, float 2.0], align 4
static void read_global(Reader *reader, Global *global)
{
    while (!is_at_line_end(reader) && !is_next(reader, "constant") && !is_next(reader, "global")) {
        global->is_generated |= is_next(reader, "private");
        if (take_if(reader, "addrspace"))
            global->space = read_address_space(reader);
        else
            take(reader);
    }
    take(reader);
    global->type = read_type(reader);
    if (global->space == SIM_GLOBAL) // from OpenCL C 2.0 on
        stop_reading(reader, SIM_UNSUPPORTED, "a __global variable outside the kernels");
    if (!global->is_defined || global->space == SIM_LOCAL || is_next(reader, "zeroinitializer"))
        return;
    if (global->type->size > MAX_CONSTANT_BYTES) {
        stop_reading(reader, SIM_TOO_LARGE, "first values for one array");
        return;
    }
    global->bytes = arena_allocate(reader->arena, (size_t)global->type->size, 1);
    read_constant(reader, global->type, global->bytes);
}

//     define dso_local spir_func float @twice(float noundef %x) #0 !dbg !8 {
static void read_function(Reader *reader, Function *function)
{
    reader->locals = (NameTable){0};
    skip_to_type(reader);
    function->result = read_type(reader);
    expect_kind(reader, TOKEN_GLOBAL, "a function's name");
    read_parameters(reader, function);
    if (function->is_kernel)
        read_signature(reader, function);
    while (!is_at_line_end(reader))
        take(reader);
    read_body(reader, function);

    function->refusal = reader->refusal;
    reader->refusal = (SimRefusal){0};
    if (function->refusal.kind == SIM_ACCEPTED)
        analyse_function(function);
}

static Starts note_names(Reader *reader)
{
    SimModule *module = reader->module;
    Starts starts = {0};
    while (reader->next->kind != TOKEN_END) {
        if (!is_at_line_end(reader))
            note_line(reader, &starts);
        while (!is_at_line_end(reader))
            take(reader);
        take(reader);
    }
    module->global_count = starts.global_count;
    module->function_count = starts.function_count;
    module->globals = arena_allocate(reader->arena, module->global_count, sizeof(Global));
    for (size_t i = 0; i < starts.global_count; i++) {
        reader->next = starts.globals[i];
        name_global(reader, &module->globals[i]);
    }
    module->functions = arena_allocate(reader->arena, module->function_count, sizeof(Function));
    for (size_t i = 0; i < starts.function_count; i++) {
        reader->next = starts.functions[i];
        module->functions[i].index = i;
        name_function(reader, &module->functions[i]);
    }
    return starts;
}

static void read_module(Reader *reader)
{
    SimModule *module = reader->module;
    const Starts starts = note_names(reader);
    if (module->global_count > MAX_GLOBALS)
        stop_reading(reader, SIM_TOO_LARGE, "__constant and __local variables");
    for (size_t i = 0; i < starts.global_count && reader->refusal.kind == SIM_ACCEPTED; i++) {
        reader->next = starts.globals[i];
        read_global(reader, &module->globals[i]);
    }
    for (size_t i = 0; i < starts.function_count && reader->refusal.kind == SIM_ACCEPTED; i++) {
        reader->next = starts.functions[i];
        if (module->functions[i].is_defined)
            read_function(reader, &module->functions[i]);
    }
}

SimModule *sim_read(const char *ir, SimRefusal *refusal)
{
    SimModule *module = sim_allocate(1, sizeof *module);
    Reader reader = {.module = module, .arena = &module->arena};
    if (strlen(ir) > MAX_IR_BYTES) {
        sim_refuse(&reader.refusal, SIM_TOO_LARGE, "compiled code", 0);
    } else {
        reader.next = split_into_tokens(reader.arena, ir);
        read_module(&reader);
    }
    *refusal = reader.refusal;
    if (refusal->kind == SIM_ACCEPTED)
        return module;
    sim_free_module(module);
    return NULL;
}

static const Function *find_kernel(const SimModule *module, size_t index)
{
    for (size_t i = 0; i < module->function_count; i++)
        if (module->functions[i].is_kernel && index-- == 0)
            return &module->functions[i];
    return NULL;
}

const char *sim_kernel_name(const SimModule *module, size_t index)
{
    const Function *kernel = find_kernel(module, index);
    return kernel != NULL ? kernel->name : NULL;
}

const SimSignature *sim_declared_signature(const SimModule *module, size_t index)
{
    return &find_kernel(module, index)->signature;
}

void sim_free_module(SimModule *module)
{
    if (module != NULL)
        arena_free(&module->arena);
    free(module);
}
