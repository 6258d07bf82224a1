// Stage 1 reads the text of LLVM's IR into a module. Each part names the file that holds its code.
//
// After a refusal the reader sees only TOKEN_END, and every function returns something harmless. So
// no caller has to check, as long as each loop stops at that token.
#ifndef SIM_READER_H
#define SIM_READER_H

#include "ir.h"

// ---- tokens.c ----

typedef enum {
    TOKEN_END,
    TOKEN_NEWLINE,
    TOKEN_SYMBOL,   // one character, such as = or (
    TOKEN_WORD,     // a keyword or a number
    TOKEN_LABEL,    // name:
    TOKEN_LOCAL,    // %name
    TOKEN_GLOBAL,   // @name
    TOKEN_METADATA, // !name
    TOKEN_STRING,
} TokenKind;

typedef struct {
    TokenKind kind;
    unsigned line;
    const char *text; // without its marks and quotes
    size_t length;    // a string may hold a '\0'
} Token;

typedef struct {
    SimModule *module;
    Arena *arena; // the module's
    SimRefusal refusal;
    const Token *next;
    unsigned depth; // of types and constants within each other

    NameTable type_definitions, metadata; // these two hold tokens
    NameTable types, globals, functions;
    NameTable locals; // the instructions of the function that is being read
} Reader;

Token *split_into_tokens(Arena *arena, const char *text); // the last is TOKEN_END

const Token *take(Reader *reader);
bool is_next(const Reader *reader, const char *word_or_symbol);
bool take_if(Reader *reader, const char *word_or_symbol); // takes it, if it is next
void expect(Reader *reader, const char *word_or_symbol);
const Token *expect_kind(Reader *reader, TokenKind kind, const char *description);
uint64_t read_count(Reader *reader);
bool is_at_line_end(const Reader *reader);
void skip_parentheses(Reader *reader); // and all between them, if any come next
void stop_reading(Reader *reader, SimRefusalKind kind, const char *name);
bool can_nest(Reader *reader); // adds 1 to the depth, which the caller takes off again

// ---- types.c ----

extern const Type VOID_TYPE;

const Type *read_type(Reader *reader);
const Type *vector_type(Reader *reader, const Type *element, uint64_t count);
const Type *integer_type(Reader *reader, uint64_t width);
const Type *pointer_type(Reader *reader, SimSpace space);
SimSpace read_address_space(Reader *reader); // "(N)"
void skip_to_type(Reader *reader);           // past any flags and attributes

// ---- constants.c ----

bool is_at_constant(const Reader *reader);
void read_constant(Reader *reader, const Type *type, uint8_t *bytes); // which start as 0

// ---- instructions.c ----

InstructionKind kind_of_mnemonic(const char *mnemonic); // IR_UNDEFINED if there is none
void read_parameters(Reader *reader, Function *function);
void read_body(Reader *reader, Function *function);

// ---- metadata.c ----

void read_location(Reader *reader, Instruction *instruction); // from the rest of its line
void read_signature(Reader *reader, Function *kernel);        // likewise
unsigned source_line_of(const Reader *reader, const Token *instruction); // from any of its tokens
bool is_at_debug_line(const Reader *reader);
Instruction *
read_debug_line(Reader *reader); // returns the alloca of the variable it declares, if any

// ---- analyse.c ----

void analyse_function(Function *function);

#endif
