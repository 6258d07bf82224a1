// Parses the command line, and creates the network that it describes.
#include "cnn.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char SUMMARY[] =
    "A neural network that learns to sort images into ten classes.\n\n"
    "Commands (without one, a single filter learns):\n"
    "  train               train from random weights, and test after each epoch\n"
    "  test                test the weights that --load names\n"
    "  classify PICTURE    say what a PNG or JPEG file shows, with those weights\n"
    "  check               check every gradient of every rung\n"
    "  ladder              time a step on each rung\n"
    "  timeline            show the kernels of one step";

static const struct {
    const char *name, *options; // the options that it allows, each followed by a space
} COMMANDS[] = {
    [NO_COMMAND] = {"without a command, cnn", ""},
    [TRAIN] =
        {"train",
         "--epochs --steps --seed --kernels --answers --data --save --draw --csv --batch --fork "},
    [TEST] = {"test", "--load --kernels --answers --data --batch --fork "},
    [CLASSIFY] = {"classify", "PICTURE --load --kernels --answers --fork "},
    [CHECK_GRADIENTS] = {"check", "--answers --batch --fork "},
    [LADDER] = {"ladder", "--answers --batch --fork "},
    [TIMELINE] = {"timeline", "--kernels --launches --answers --batch --fork "},
};

// Returns the value of a numeric option, or 0 if its text is NULL.
static uint64_t parse_number(const char *option, const char *text, uint64_t min, uint64_t max)
{
    if (text == NULL)
        return 0;
    char *end;
    errno = 0;
    const unsigned long long value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end != '\0' || errno != 0 || value < min || value > max)
        fail(EXIT_USAGE, "bad %s '%s'; allowed: whole numbers from %llu to %llu", option, text,
             (unsigned long long)min, (unsigned long long)max);
    return value;
}

static Rung parse_rung(const char *name)
{
    for (Rung rung = PLAIN; rung < RUNG_COUNT; rung++)
        if (strcmp(name, RUNG_NAMES[rung]) == 0)
            return rung;
    fail(EXIT_USAGE, "unknown --kernels '%s'; allowed: plain, split, fused, fast", name);
}

static Command parse_command(const char *name)
{
    for (Command command = TRAIN; command <= TIMELINE; command++)
        if (strcmp(name, COMMANDS[command].name) == 0)
            return command;
    fail(EXIT_USAGE,
         "unknown command '%s'; allowed: train, test, classify, check, ladder, timeline", name);
}

Settings parse_command_line(int argc, char **argv)
{
    Settings settings = {0};
    const char *command = NULL, *epochs = NULL, *steps = NULL, *seed = NULL, *batch = NULL;
    const char *kernels = NULL, *answers = NULL, *csv = NULL, *launches = NULL;
    const Option options[] = {
        {"COMMAND", NULL, "one of the commands above", &command},
        {"--device", "DEVICE", DEVICE_HELP, &settings.device},
        {"PICTURE", NULL, "classify: the file", &settings.picture},
        {"--epochs", "N", "train on all the images N times (3)", &epochs},
        {"--steps", "N", "stop after N batches", &steps},
        {"--seed", "N", "for the initial weights and the order of the images (1)", &seed},
        {"--kernels", "RUNG", "plain, split, fused or fast (fast)", &kernels},
        {"--answers", NULL, "use the plain kernels and your passed answers", &answers},
        {"--data", "DIR", "a folder of IDX files (Debian's Fashion-MNIST)", &settings.data},
        {"--save", "FILE", "write the weights, as safetensors", &settings.save},
        {"--load", "FILE", "read such weights", &settings.load},
        {"--draw", "FILE", "draw the loss, the filters and some mistakes, as SVG", &settings.draw},
        {"--csv", NULL, "print only epoch,seconds,loss,accuracy to stdout", &csv},
        {"--batch", "N", "images in a step, up to 128 (128)", &batch},
        {"--launches", "N", "timeline: stop after N launches", &launches},
        {"--fork", "KIND", "gpu or cpu: which fast kernels to use", &settings.fork},
        {0}};
    parse_options(argc, argv, SUMMARY, options);
    settings.command = command != NULL ? parse_command(command) : NO_COMMAND;
    if (settings.load == NULL && (settings.command == TEST || settings.command == CLASSIFY))
        fail(EXIT_USAGE, "%s needs --load FILE, with weights that train --save wrote", command);
    if (settings.picture == NULL && settings.command == CLASSIFY)
        fail(EXIT_USAGE, "classify needs a PICTURE: a PNG or JPEG file");

    // The first two options, COMMAND and --device, are always allowed.
    const char *name = COMMANDS[settings.command].name;
    const char *allowed = COMMANDS[settings.command].options;
    for (const Option *option = options + 2; option->name != NULL; option++)
        if (*option->value != NULL && strstr(allowed, option->name) == NULL)
            fail(EXIT_USAGE, "%s takes no %s; allowed: %s--device", name, option->name, allowed);
    if (settings.fork != NULL && strcmp(settings.fork, "gpu") != 0 &&
        strcmp(settings.fork, "cpu") != 0)
        fail(EXIT_USAGE, "unknown --fork '%s'; allowed: gpu, cpu", settings.fork);

    settings.epochs = (size_t)parse_number("--epochs", epochs, 1, 1000);
    settings.steps = (size_t)parse_number("--steps", steps, 1, 1000000);
    settings.batch = (size_t)parse_number("--batch", batch, 1, MAX_BATCH);
    settings.launches = (size_t)parse_number("--launches", launches, 1, MAX_KERNELS);
    settings.seed = seed != NULL ? parse_number("--seed", seed, 0, UINT64_MAX) : 1;
    settings.uses_answers = answers != NULL;
    settings.is_csv = csv != NULL;
    settings.messages = settings.is_csv ? stderr : stdout;
    settings.rung = kernels != NULL ? parse_rung(kernels) : answers != NULL ? PLAIN : FAST;
    if (settings.uses_answers && settings.rung != PLAIN)
        fail(EXIT_USAGE, "--answers replaces plain kernels, so it cannot go with --kernels %s",
             kernels);
    return settings;
}

// Chooses the device, creates the network, and loads its kernels. *rung receives the rung that was
// asked for, or a lower one if the device cannot run that.
Network *open_network(const Settings *settings, Rung *rung)
{
    cl_device_id device = choose_device(settings->device);
    print_device(settings->messages, device);
    const size_t batch = settings->batch > 0 ? settings->batch : MAX_BATCH;
    // A CPU driver without vectors runs work-items side by side, so the GPU kernels suit it.
    const bool has_vectors = device_number(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT) > 1;
    const bool uses_cpu_kernels =
        settings->fork != NULL ? strcmp(settings->fork, "cpu") == 0 : is_cpu(device) && has_vectors;
    Network *net = create_network(device, batch, uses_cpu_kernels, settings->command == TIMELINE);
    *rung = load_rung(net, settings->rung);
    if (*rung != settings->rung)
        fprintf(settings->messages,
                "This device's groups or local memory are too small for the rungs above %s.\n",
                RUNG_NAMES[*rung]);
    if (settings->uses_answers)
        net->answer_count = use_answers(net, settings->messages);
    return net;
}
