// Lists the platforms and their devices, tests each device, and names the cause of a failure.
#include "doctor.h"

#define POCL "Portable Computing Language"
#define INSTALL_POCL \
    "Cure: ./setup.sh installs PoCL, a driver for the CPU. For others: docs/setup.md"
#define UNHIDE_DRIVERS \
    "Cure: unset OCL_ICD_VENDORS, which hides the system's drivers; then ./setup.sh"

static void explain_empty_platform(const char *platform, bool has_devices)
{
    static const struct {
        const char *platform, *advice;
    } known[] = {
        {"rusticl", "Mesa's rusticl offers only those that RUSTICL_ENABLE names.\n"
                    "Cure: export RUSTICL_ENABLE=radeonsi (AMD), iris (Intel) or llvmpipe (CPU)"},
        {"Clover", "It is Mesa's driver for older AMD GPUs."},
        {POCL, "Cure: unset POCL_DEVICES; POCL_DEBUG=err clinfo shows any other cause."},
        {"NVIDIA", "Cure: run nvidia-smi. After an update of the driver, restart the machine."},
        {"AMD", "Cure: sudo usermod -aG render,video \"$USER\", and log in again."},
        {"Intel", "Cure: sudo usermod -aG render \"$USER\", and log in again."},
        {"", INSTALL_POCL},
    };
    puts(has_devices ? "  no device; harmless, unless you expected one here" : "  no device");
    if (strcmp(platform, POCL) == 0 && !check_pocl_cache(!has_devices))
        return;
    // Mesa adds these two on any machine, so they are seldom what has to be cured.
    const bool is_mesa = strcmp(platform, "rusticl") == 0 || strcmp(platform, "Clover") == 0;
    if (is_mesa && has_devices)
        return;
    size_t i = 0;
    while (strstr(platform, known[i].platform) == NULL)
        i++;
    add_finding(!has_devices && !is_mesa, "The platform %s has no device.\n%s", platform,
                known[i].advice);
}

static void explain_failed_test(const Child *test, const char *platform, const char *device,
                                bool blocks)
{
    char stage[LINE_SIZE] = "starting";
    for (const char *rest = test->output; rest != NULL;)
        rest = find_report(rest, "stage", stage);
    printf("    its driver %s while %s\n", how_it_ended(test), stage);
    quote_complaints(test);

    if (strstr(test->output, "unknown target CPU") != NULL)
        add_finding(blocks, "This PoCL is older than the CPU, and cannot compile for it.\n"
                            "Cure: install a newer PoCL, or Intel's CPU runtime (docs/setup.md).\n"
                            "Until then, small sizes run on the simulator: ./xray ./day01");
    else if (strcmp(platform, POCL) != 0 || check_pocl_cache(blocks))
        add_finding(
            blocks, "The driver of %s %s while %s.\nCure: update that driver (docs/setup.md)%s",
            device, how_it_ended(test), stage,
            test->outcome == HUNG ? ". On a busy machine, try ./doctor --timeout 120" : ".");
}

static void check_device(Checkup *checkup, const char *platform, const char *name, int number,
                         bool is_chosen)
{
    printf("  Device %d: %s%s\n", number, name, is_chosen ? "  <- the lessons take this one" : "");
    char text[LINE_SIZE];
    snprintf(text, sizeof text, "%d", number);
    const Child test = run_probe(checkup, "device", text);
    if (find_report(test.output, "about", text))
        printf("    %s\n", text);
    checkup->has_gpu |= strncmp(text, "GPU", 3) == 0;

    if (find_report(test.output, "too-old", text)) {
        add_finding(is_chosen, "%s offers less than OpenCL 1.2, which the course needs.\n%s", name,
                    is_chosen ? INSTALL_POCL : "So it is not chosen by default, nor tested here.");
    } else if (test.outcome != PASSED || !find_report(test.output, "clock", text)) {
        explain_failed_test(&test, platform, name, is_chosen);
    } else {
        printf("    a known-good kernel builds and gives the right result; event timing %s\n",
               text);
        if (checkup->working_device < 0)
            checkup->working_device = number;
        if (is_chosen)
            snprintf(checkup->chosen, sizeof checkup->chosen, "%s", name);
        if (is_chosen && strcmp(text, "works") != 0)
            add_finding(false, "The event clock of %s %s, so day 5 will show less.", name, text);
    }
}

// Returns the number of the device that the lessons will take, or -1.
static int find_chosen_device(const Checkup *checkup)
{
    char number[LINE_SIZE];
    const Child choice = run_probe(checkup, "choice", checkup->device_name);
    if (choice.outcome == PASSED && find_report(choice.output, "chosen", number))
        return (int)strtol(number, NULL, 10);

    if (choice.outcome != FAILED || choice.status != EXIT_USAGE) {
        add_finding(true,
                    "A driver %s while a device was chosen.\nCure: update it (docs/setup.md).",
                    how_it_ended(&choice));
    } else if (checkup->device_name == NULL) {
        add_finding(true,
                    "OPENCL_DEVICE matches none of the devices above.\nCure: unset OPENCL_DEVICE");
    } else {
        fputs(choice.output, stderr);
        exit(EXIT_USAGE);
    }
    return -1;
}

bool check_devices(Checkup *checkup)
{
    putchar('\n');
    const Child list = run_probe(checkup, "list", NULL);
    if (list.outcome != PASSED) {
        printf("Listing the devices %s.\n", how_it_ended(&list));
        quote_complaints(&list);
        return false;
    }
    char platform[LINE_SIZE], name[LINE_SIZE];
    const bool sees_all = checkup->settings == NULL; // as a lesson does
    const bool has_devices = !sees_all || find_report(list.output, "device", name) != NULL;
    const int chosen = sees_all && has_devices ? find_chosen_device(checkup) : -1;
    if (sees_all && !find_report(list.output, "platform", platform)) {
        puts("Platform: none; clGetPlatformIDs gives CL_PLATFORM_NOT_FOUND_KHR (-1001)");
        add_finding(true, "The loader finds no OpenCL driver.\n%s",
                    getenv("OCL_ICD_VENDORS") != NULL ? UNHIDE_DRIVERS : INSTALL_POCL);
    }

    int number = 0; // as --device counts
    const char *rest = list.output;
    while ((rest = find_report(rest, "platform", platform)) != NULL) {
        printf("Platform: %s\n", platform);
        checkup->has_nvidia |= strstr(platform, "NVIDIA") != NULL;
        const char *end = find_report(rest, "platform", name), *at = rest;
        const int first = number;
        for (; (at = find_report(at, "device", name)) && (end == NULL || at < end); number++)
            check_device(checkup, platform, name, number, number == chosen);
        if (number == first)
            explain_empty_platform(platform, has_devices);
    }

    putchar('\n');
    if (!has_devices && !is_blocked())
        add_finding(true, "No platform has a device.\n" INSTALL_POCL);
    if (chosen >= 0 && checkup->chosen[0] == '\0' && checkup->working_device >= 0)
        add_finding(true,
                    "The lessons take device %d, but it is device %d that works.\n"
                    "Cure: export OPENCL_DEVICE=%d",
                    chosen, checkup->working_device, checkup->working_device);
    return true;
}
