// Splits the text into tokens, and steps through them.
#include <ctype.h>

#include "reader.h"

enum { MAX_DEPTH = 64 };

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || (c != '\0' && strchr("_.$-+", c) != NULL);
}

// `text` follows the opening quote. An escape is \\ or two hexadecimal digits.
static const char *scan_string(Arena *arena, const char *text, Token *token)
{
    const char *end = text + strcspn(text, "\"\n");
    char *string = arena_allocate(arena, (size_t)(end - text) + 1, 1);
    token->text = string;
    while (text < end) {
        if (text[0] == '\\' && isxdigit((unsigned char)text[1]) &&
            isxdigit((unsigned char)text[2])) {
            const char digits[] = {text[1], text[2], '\0'};
            string[token->length++] = (char)strtol(digits, NULL, 16);
            text += 3;
        } else {
            string[token->length++] = *text;
            text += text[0] == '\\' && text[1] == '\\' ? 2 : 1;
        }
    }
    return *end == '"' ? end + 1 : end;
}

// Returns where the next token starts.
static const char *scan_token(Arena *arena, const char *text, Token *token)
{
    token->kind = *text == '%'               ? TOKEN_LOCAL
                  : *text == '@'             ? TOKEN_GLOBAL
                  : *text == '!'             ? TOKEN_METADATA
                  : *text == '"'             ? TOKEN_STRING
                  : *text == '\n'            ? TOKEN_NEWLINE
                  : is_word_character(*text) ? TOKEN_WORD
                                             : TOKEN_SYMBOL;
    if (token->kind == TOKEN_SYMBOL || token->kind == TOKEN_NEWLINE) {
        token->text = arena_string(arena, text, 1);
        return text + 1;
    }
    if (token->kind != TOKEN_WORD && token->kind != TOKEN_STRING)
        text++;
    if (*text == '"') {
        text = scan_string(arena, text + 1, token);
    } else {
        while (is_word_character(text[token->length]))
            token->length++;
        token->text = arena_string(arena, text, token->length);
        text += token->length;
    }
    if (*text != ':')
        return text;
    token->kind = TOKEN_LABEL;
    return text + 1;
}

Token *split_into_tokens(Arena *arena, const char *text)
{
    Token *tokens = NULL;
    size_t count = 0;
    unsigned line = 1;
    bool is_in_brackets = false; // the cases of a switch go on over several lines
    for (;;) {
        text += strspn(text, " \t\r");
        if (*text == ';')
            text += strcspn(text, "\n");
        if (*text == '\0')
            break;
        if (*text == '[' || *text == ']')
            is_in_brackets = *text == '[';
        Token token = {.line = line};
        text = scan_token(arena, text, &token);
        line += token.kind == TOKEN_NEWLINE;
        if (token.kind != TOKEN_NEWLINE || !is_in_brackets)
            APPEND(arena, tokens, count, token);
    }
    const Token end = {TOKEN_END, line, "", 0};
    APPEND(arena, tokens, count, end);
    return tokens;
}

void stop_reading(Reader *reader, SimRefusalKind kind, const char *name)
{
    static const Token end = {TOKEN_END, 0, "", 0};
    sim_refuse(&reader->refusal, kind, name, kind == SIM_UNREADABLE ? reader->next->line : 0);
    reader->next = &end;
}

const Token *take(Reader *reader)
{
    return reader->next->kind == TOKEN_END ? reader->next : reader->next++;
}

bool is_next(const Reader *reader, const char *word_or_symbol)
{
    const Token *token = reader->next;
    return (token->kind == TOKEN_WORD || token->kind == TOKEN_SYMBOL) &&
           same_text(token->text, word_or_symbol);
}

bool take_if(Reader *reader, const char *word_or_symbol)
{
    if (!is_next(reader, word_or_symbol))
        return false;
    take(reader);
    return true;
}

void expect(Reader *reader, const char *word_or_symbol)
{
    if (!take_if(reader, word_or_symbol))
        stop_reading(reader, SIM_UNREADABLE, word_or_symbol);
}

const Token *expect_kind(Reader *reader, TokenKind kind, const char *description)
{
    if (reader->next->kind != kind)
        stop_reading(reader, SIM_UNREADABLE, description);
    return take(reader);
}

uint64_t read_count(Reader *reader)
{
    if (!isdigit((unsigned char)reader->next->text[0]))
        stop_reading(reader, SIM_UNREADABLE, "a number");
    return strtoull(take(reader)->text, NULL, 10);
}

bool is_at_line_end(const Reader *reader)
{
    return reader->next->kind == TOKEN_NEWLINE || reader->next->kind == TOKEN_END;
}

void skip_parentheses(Reader *reader)
{
    size_t open = take_if(reader, "(");
    while (open > 0 && !is_at_line_end(reader)) {
        open += is_next(reader, "(");
        open -= is_next(reader, ")");
        take(reader);
    }
}

bool can_nest(Reader *reader)
{
    if (++reader->depth > MAX_DEPTH)
        stop_reading(reader, SIM_TOO_LARGE, "types or constants within each other");
    return reader->depth <= MAX_DEPTH;
}
