// Switching the plugin on, and the sum of its counts.
#include "program_counts.h"

#include "counts_file.h"
#include "text.h"

CountingEnvironment counting_environment(const char *plugin, const char *file, unsigned warp)
{
    return (CountingEnvironment){{
        format_text("OCLGRIND_PLUGINS=%s", plugin),
        format_text("OCLGRIND_BUILD_OPTIONS=-cl-opt-disable"),
        format_text(FILE_VARIABLE "=%s", file),
        format_text(WARP_VARIABLE "=%u", warp),
    }};
}

void free_counting_environment(CountingEnvironment *environment)
{
    for (size_t i = 0; i < COUNTING_VARIABLES; i++)
        free(environment->variables[i]);
}

Work total_work(const Counts *counts)
{
    Work sum = {0};
    for (size_t i = 0; i < counts->kernel_count; i++)
        add_work(&sum, &counts->kernels[i].work);
    return sum;
}

const char *kernel_file(const KernelCounts *kernel)
{
    const LineCounts *busiest = kernel->lines;
    for (size_t i = 0; i < kernel->line_count; i++)
        if (kernel->lines[i].work.steps > busiest->work.steps)
            busiest = &kernel->lines[i];
    return busiest != NULL ? busiest->file : UNNAMED_SOURCE;
}
