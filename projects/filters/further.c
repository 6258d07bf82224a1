// What the program does after its first example: it filters a file, or takes the tour.
#include "filters.h"

#include <stdlib.h>
#include <string.h>

static void filter_file(const Device *device, const Request *request)
{
    if (request->out == NULL)
        fail(EXIT_USAGE, "name a filter and two files, as in: filter blur in.jpg out.png");
    if (request->save != NULL)
        fail(EXIT_USAGE, "--save is for the drawn picture; a file's result goes to OUT");
    Step steps[MAX_STEPS];
    const size_t count = parse_steps(request, steps);
    const char *check = request->check != NULL ? request->check : count == 1 ? "yes" : "no";
    require_picture_extension(request->out);

    const Picture in = read_picture(request->in);
    printf("Read %s: %zu x %zu\n", request->in, in.width, in.height);
    const Picture out = run_chain(device, steps, count, &in, strcmp(check, "yes") == 0);
    free(in.pixels);
    write_picture(request->out, &out);
    printf("Wrote %s: %zu x %zu\n", request->out, out.width, out.height);
    free(out.pixels);
}

void go_further(cl_device_id id, const Request *request)
{
    const char *check = request->check;
    if (check != NULL && strcmp(check, "yes") != 0 && strcmp(check, "no") != 0)
        fail(EXIT_USAGE, "bad --check '%s'; allowed: yes, no", check);

    cl_int err;
    Device device = {.id = id};
    device.context = clCreateContext(NULL, 1, &id, NULL, NULL, &err);
    CHECK(err, "clCreateContext");
    device.queue = clCreateCommandQueue(device.context, id, 0, &err);
    CHECK(err, "clCreateCommandQueue");

    if (request->filters != NULL)
        filter_file(&device, request);
    else
        take_tour(&device, request);

    CHECK(clReleaseCommandQueue(device.queue));
    CHECK(clReleaseContext(device.context));
}
