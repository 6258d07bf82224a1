// The playground runs one kernel as the launch comment in its file says. docs/playground.md has
// that comment's format. Each part names the file that holds its code.
#ifndef PLAYGROUND_PLAYGROUND_H
#define PLAYGROUND_PLAYGROUND_H

#include "web.h"

enum { MAX_ARGUMENT_LINES = 64, OPTIONS_SIZE = 1024 };

// ---- comment.c ----

typedef struct { // one line of the comment: TYPE NAME[COUNT] = VALUES
    long line;
    char type[WORD_SIZE]; // empty if it is left out
    char name[WORD_SIZE];
    double count;       // 0 if it is left out
    const char *values; // NULL if they are left out
} LaunchSetting;

typedef struct {
    Source source;
    LaunchSetting kernel, global, local; // the line is 0 for one that is not there
    char options[OPTIONS_SIZE];
    LaunchSetting arguments[MAX_ARGUMENT_LINES];
    size_t argument_count;
} LaunchComment;

// All of these exit with a report if the comment has a mistake.
void read_launch_comment(Source source, LaunchComment *comment); // it is empty if there is none
void set_range(const LaunchComment *comment, SimLaunch *launch);
// Reads the next number of the setting's list, from *rest on. *rest is NULL after the last.
double take_number(Source source, const LaunchSetting *setting, const char **rest);
_Noreturn void refuse_line(Source source, long line, const char *format, ...) PRINTF_LIKE(3, 4);

// ---- arrays.c ----

typedef struct {
    const char *name;
    size_t size;
    enum { SIGNED, UNSIGNED, REAL } kind;
} NumberType;

typedef struct { // what one parameter is given
    const NumberType *type;
    SimBuffer buffer;
} Array;

// Both have an element for each parameter, and the arguments point into the arrays.
void make_arguments(const LaunchComment *comment, const SimSignature *signature, Array *arrays,
                    SimArgument *arguments);
void forget_writes(const Array *array);
void say_first_values(Text *text, const char *name, const Array *array);

#endif
