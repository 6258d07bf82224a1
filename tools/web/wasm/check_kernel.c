// check_kernel ANSWER NAME SIGNATURE DAY judges a kernel. It is linked with one exercise's check.c.
#include "web.h"

static void put_pictures(json_t *report, const CaseResult *result)
{
    Picture pictures[MAX_PICTURES];
    const size_t count = list_pictures(result, pictures);
    json_t *list = array_json();
    for (const Picture *picture = pictures; picture < pictures + count; picture++) {
        json_t *entry = object_json(), *colours = array_json();
        for (size_t i = 0; i < element_count(picture->argument); i++)
            push(colours, count_json(colour_at(picture, i)));
        put(entry, "name", text_json(picture->name));
        put(entry, "width", count_json(picture->argument->cols));
        put(entry, "colours", colours);
        push(list, entry);
    }
    put(report, "pictures", list);
}

// The lanes are those of the case whose counts the feedback gives. If it gives none, they are those
// of the largest case that has run, since the smallest ones do not fill a warp.
static size_t choose_shown_case(const KernelVerdict *verdict)
{
    if (verdict->score.measure_count > 0)
        return find_shown_measure(&verdict->score)->case_index;
    size_t largest = 0;
    for (size_t i = 0; i < verdict->count; i++)
        if (verdict->runs[i].counts.items > verdict->runs[largest].counts.items)
            largest = i;
    return largest;
}

static json_t *report_verdict(const Answer *answer, const KernelVerdict *verdict, const char *log)
{
    Text text = {0};
    say_kernel_heading(&text, answer, verdict);
    say_kernel_verdict(&text, answer, verdict);
    say_first_warning(&text, log, answer->source);
    json_t *report = make_report(&text, verdict->outcome);
    put(report, "stars", count_json((uint64_t)verdict->score.stars));

    const size_t shown = choose_shown_case(verdict);
    if (has_met(answer, DAY_OF_WARPS))
        put_lanes(report, verdict->results[shown].item->label, &verdict->runs[shown].counts);
    const CaseResult *picture_case = find_picture_case((Results){verdict->results, verdict->count});
    if (picture_case != NULL)
        put_pictures(report, picture_case);
    return report;
}

static json_t *report_build_failure(const Answer *answer, const char *log)
{
    Text text = {0};
    say_heading(&text, answer->name, FAULT_BUILD, 0);
    say_kernel_build_log(&text, log, answer->source);
    return make_report(&text, OUTCOME_FAILED);
}

int main(int argc, char **argv)
{
    if (argc != 5)
        fail(EXIT_USAGE, "usage: check_kernel ANSWER NAME SIGNATURE DAY");
    const Answer answer = {.name = argv[2],
                           .signature = argv[3],
                           .day = (int)strtol(argv[4], NULL, 10),
                           .source = open_source(argv[1])};
    Compilation compilation = {.source = answer.source};
    const KernelTask task = {.name = answer.name,
                             .signature = answer.signature,
                             .plan = plan_cases(DEFAULT_SEED),
                             .compile = compile_source,
                             .seconds = DEFAULT_CPU_SECONDS,
                             .context = &compilation,
                             .wants_estimate = true};
    KernelVerdict *verdict = judge_kernel(&task);
    send_report(verdict != NULL ? report_verdict(&answer, verdict, compilation.log)
                                : report_build_failure(&answer, compilation.log));
    free_kernel_verdict(verdict);
    return EXIT_SUCCESS;
}
