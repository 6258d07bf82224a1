// Prints results as they come. With CSV on stdout, the readable table goes to stderr as progress.
#include "bench.h"

#include <string.h>
#include <unistd.h>

static FILE *table(bool csv)
{
    return csv ? stderr : stdout;
}

static void format_size(const Problem *p, char text[64])
{
    if (p->op == MATMUL)
        snprintf(text, 64, "%zux%zux%zu", p->m, p->k, p->n);
    else if (p->op == MATVEC)
        snprintf(text, 64, "%zux%zu", p->m, p->k);
    else
        snprintf(text, 64, "%zu", p->m);
}

static const char *unit(const Problem *p)
{
    return p->op == MATMUL ? "GFLOP/s" : "GB/s";
}

// Operations for matmul. For the others, bytes of the large operand: reading it is the limit.
static double work(const Problem *p)
{
    return (double)p->m * (double)p->k * (p->op == MATMUL ? 2.0 * (double)p->n : 4.0);
}

void show_progress(const char *doing, const char *name)
{
    if (!isatty(STDERR_FILENO))
        return;
    fprintf(stderr, "%40s\r", "");
    if (doing != NULL)
        fprintf(stderr, "  %s %s ...\r", doing, name);
}

void print_csv_header(void)
{
    puts("op,size,impl,median_ms,rate,unit,error,q1_ms,q3_ms,runs,device,driver,note,role");
}

void print_csv_role(Role role)
{
    static const char *const NAMES[] = {
        [PEER] = "peer", [RUNG] = "rung", [BEST] = "best", [VENDOR] = "vendor", [OWN] = "own"};
    printf(",%s\n", NAMES[role]);
}

// Prints a comma and a quoted field. Text that a spreadsheet would take for a formula gets a '.
void print_csv_text(const char *text)
{
    printf(",\"%s", text[0] != '\0' && strchr("=+-@\t\r", text[0]) ? "'" : "");
    for (; *text != '\0'; text++)
        printf("%s%c", *text == '"' ? "\"" : "", *text);
    putchar('"');
}

void report_problem(const Problem *problem, bool csv)
{
    char size[64];
    format_size(problem, size);
    fprintf(table(csv), "\n%s %s\n  %-12s %10s %7s %9s %8s\n", OP_NAMES[problem->op], size, "",
            "median ms", "spread", unit(problem), "error");
    fflush(stdout);
}

void report_row(const Problem *problem, const Row *row, bool csv)
{
    const Timing time = row->timing;
    const double rate = work(problem) / time.median / 1e9;
    fprintf(table(csv), "  %-12s %10.3f %6.1f%% %9.1f %8.1e  %s\n", row->contender->name,
            time.median * 1e3, 100 * (time.high - time.low) / time.median, rate, row->error,
            row->note);
    if (csv) {
        char size[64], device[NAME_SIZE], driver[NAME_SIZE];
        format_size(problem, size);
        device_text(problem->device, CL_DEVICE_NAME, device);
        device_text(problem->device, CL_DRIVER_VERSION, driver);
        printf("%s,%s,%s,%.6g,%.6g,%s,%.2e,%.6g,%.6g,%zu", OP_NAMES[problem->op], size,
               row->contender->name, time.median * 1e3, rate, unit(problem), row->error,
               time.low * 1e3, time.high * 1e3, time.runs);
        print_csv_text(device);
        print_csv_text(driver);
        print_csv_text(row->note);
        print_csv_role(row->contender->role);
    }
    fflush(stdout);
}

void report_skipped(const char *name, const char *reason, bool csv)
{
    show_progress(NULL, NULL);
    fprintf(table(csv), "  %-12s skipped: %s\n", name, reason);
    fflush(stdout);
}

void report_ratio(const Row *rung, const Row *other, bool csv)
{
    fprintf(table(csv), "  %s runs at %.2f times the speed of %s\n", rung->contender->name,
            other->timing.median / rung->timing.median, other->contender->name);
}
