// Reads the command line. Anything wrong with it gets one line that lists what is allowed.
#include "common.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

static void print_help(const char *program, const char *summary, const Option *options)
{
    printf("%s\n\nUsage: %s [options]\n", summary, program);
    for (const Option *option = options; option->name != NULL; option++) {
        char left[64];
        snprintf(left, sizeof left, "%s %s", option->name,
                 option->argument ? option->argument : "");
        printf("  %-19s %s\n", left, option->help);
    }
    printf("  %-19s %s\n", "--help, --version", "show this text, or the course's version");
}

// The option that `word` names, or else the first bare word that is still free.
static const Option *find_option(const char *word, const Option *options)
{
    const size_t length = strcspn(word, "=");
    char allowed[512] = "";
    for (const Option *option = options; option->name != NULL; option++) {
        if (option->name[0] != '-' && word[0] != '-' && *option->value == NULL)
            return option;
        if (word[0] == '-' && strncmp(option->name, word, length) == 0 && !option->name[length])
            return option;
        const size_t used = strlen(allowed);
        snprintf(allowed + used, sizeof allowed - used, "%s, ", option->name);
    }
    fail(EXIT_USAGE, "unknown option '%s'; allowed: %s--help", word, allowed);
}

void parse_options(int argc, char **argv, const char *summary, const Option *options)
{
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            print_help(argv[0], summary, options);
            exit(EXIT_SUCCESS);
        }
        if (strcmp(argv[i], "--version") == 0)
            exit(puts("OpenCL in Five Days " COURSE_VERSION) < 0);
        const Option *option = find_option(argv[i], options);
        const char *equals = argv[i][0] == '-' ? strchr(argv[i], '=') : NULL;
        if (option->argument == NULL && equals != NULL)
            fail(EXIT_USAGE, "%s takes no value", option->name);
        else if (option->argument == NULL)
            *option->value = argv[i];
        else if (equals != NULL)
            *option->value = equals + 1;
        else if (i + 1 < argc)
            *option->value = argv[++i];
        else
            fail(EXIT_USAGE, "%s needs %s: %s", option->name, option->argument, option->help);
    }
}

void parse_size(const char *text, const char *form, size_t *sizes)
{
    const size_t count = (strlen(form) + 1) / 2;
    const char *next = text;
    for (size_t i = 0; i < count; i++) {
        char *end;
        const unsigned long long value = strtoull(next, &end, 10);
        const bool ends_well = tolower((unsigned char)*end) == (i + 1 < count ? 'x' : '\0');
        // strtoull also takes a sign and spaces, so look at the first character too.
        if (!isdigit((unsigned char)*next) || !ends_well || value < 1 || value > INT_MAX)
            fail(EXIT_USAGE, "bad size '%s'; allowed: %s, in whole numbers from 1 to %d", text,
                 form, INT_MAX);
        sizes[i] = (size_t)value;
        next = end + 1;
    }
}
