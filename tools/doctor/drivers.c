// On Linux the loader finds each driver through an .icd file, whose one line names a library. It
// passes over a missing library in silence, and one that crashes takes every program down.
#include "doctor.h"

#include <dlfcn.h>
#include <unistd.h>

#include "process.h"

#define VENDORS "/etc/OpenCL/vendors"
#define NVIDIA_LIBRARY "libnvidia-opencl.so.1"

static void load_and_exit(const Command *command, void *context)
{
    (void)context;
    if (dlopen(command->argv[0], RTLD_LAZY) == NULL)
        fail(EXIT_FAILURE, "%s", dlerror());
    _exit(EXIT_SUCCESS);
}

static Child load_library(const Checkup *checkup, const char *name)
{
    return run_child(checkup, (Command){.argv = (char **)&name, .hook.exec = load_and_exit});
}

// With the whole list down, a healthy driver's own devices are tested too.
static void check_driver(Checkup checkup, const char *file, char *library, bool tests_devices)
{
    printf("Driver:   %s: ", file);
    if (library == NULL || library[0] == '\0') {
        puts("empty or unreadable");
        add_finding(false, "%s is empty or cannot be read.\nCure: install that driver again.",
                    file);
        return;
    }
    Child child = load_library(&checkup, library);
    if (child.outcome == FAILED) {
        puts("its library does not load");
        quote_complaints(&child);
        add_finding(false,
                    "%s names a library that is missing or does not load: %s\n"
                    "Cure: install that driver again, or drop the file: sudo rm '%s'",
                    file, library, file);
        return;
    }
    Strings alone = {0};
    add_string(&alone, "OCL_ICD_VENDORS=%s", file);      // for the loader that Debian uses
    add_string(&alone, "OCL_ICD_FILENAMES=%s", library); // for that of Khronos, and CUDA's
    checkup.settings = alone.items;
    if (child.outcome == PASSED)
        child = run_probe(&checkup, "list", NULL);
    printf("%s %s\n", library, child.outcome == PASSED ? "loads" : how_it_ended(&child));
    if (child.outcome != PASSED) {
        quote_complaints(&child);
        // Khronos's loader takes only a folder in OCL_ICD_VENDORS, and an old one needs the slash.
        const char *name = base_name(file);
        add_finding(child.outcome != FAILED,
                    "The driver %s %s when it was asked for its devices.\n"
                    "Cure: update it, or switch it off: sudo mv '%s' '%s.off'\n"
                    "Without sudo: export OCL_ICD_VENDORS=$(mktemp -d)/ &&\n"
                    "      cp '%.*s'*.icd \"$OCL_ICD_VENDORS\" && rm \"$OCL_ICD_VENDORS\"'%s'",
                    library, how_it_ended(&child), file, file, (int)(name - file), file, name);
    } else if (tests_devices) {
        check_devices(&checkup);
    }
    free_strings(&alone);
}

void check_drivers(Checkup *checkup, bool were_listed)
{
    const char *place = getenv("OCL_ICD_VENDORS"); // another folder, or one file
    Strings files = list_folder(place != NULL && place[0] != '\0' ? place : VENDORS);
    if (place != NULL && ends_with(place, ".icd"))
        add_string(&files, "%s%s", strchr(place, '/') != NULL ? "" : VENDORS "/", place);
    for (size_t i = 0; i < files.count; i++) {
        if (!ends_with(files.items[i], ".icd"))
            continue;
        char *text = read_bytes(files.items[i], PATH_SIZE).data, *rest = text;
        check_driver(*checkup, files.items[i], take_line(&rest), !were_listed);
        checkup->has_nvidia |= after(text, "libnvidia-opencl") != NULL;
        free(text);
    }
    free_strings(&files);

    if (were_listed && !checkup->has_nvidia &&
        load_library(checkup, NVIDIA_LIBRARY).outcome == PASSED)
        add_finding(checkup->working_device < 0,
                    "NVIDIA's driver is installed but not registered, as is usual in containers.\n"
                    "Cure: %ssudo mkdir -p " VENDORS " &&\n"
                    "      echo " NVIDIA_LIBRARY " | sudo tee " VENDORS "/nvidia.icd",
                    place != NULL ? "unset OCL_ICD_VENDORS; " : "");
}
