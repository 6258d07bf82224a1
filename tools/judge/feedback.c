// Turns a verdict and its evidence into words. Nothing is decided here.
#include <inttypes.h>
#include <signal.h>

#include "evidence.h"
#include "oclgrind_home.h"

enum { FEEDBACK_LINES = 22, PRINTED_LINES = 4 };

// Returns the first byte of this line that is not ASCII, before any comment; or NULL.
static const char *find_non_ascii(const char *line)
{
    for (; !(*line & 0x80); line++)
        if (*line == '\0' || *line == '\n' || starts_with(line, "//") || starts_with(line, "/*"))
            return NULL;
    return line;
}

// Curly quotes and full-width punctuation look like code, and compilers explain them badly.
static void say_non_ascii(Text *text, Source source, long number)
{
    uint32_t point;
    const char *line = find_line(source.text, number);
    const char *odd = line != NULL ? find_non_ascii(line) : NULL;
    if (odd == NULL)
        return;
    const int length = (int)printable_length(odd, &point);
    say_line(text, "    %.*s (%s%02" PRIX32 ") is not ASCII. If it stands for code, type it again.",
             length > 0 ? length : 1, odd, length > 0 ? "U+" : "byte 0x",
             length > 0 ? point : (unsigned char)*odd);
}

// Returns whether it named a cure.
static bool say_build_log(Text *text, const char *log, Source source, bool is_kernel)
{
    bool has_cure = false;
    BuildError errors[SHOWN_ERRORS];
    const size_t count = read_build_log(log, errors);
    if (count == 0)
        say(text, "The build log is empty, so the driver may be at fault: run ./doctor.");
    for (const BuildError *error = errors; error < errors + count; error++) {
        if (find_line(source.text, error->line) != NULL)
            quote_line(text, source, error->line);
        else if (error->line > 0)
            say_line(text, "  %s:%ld:", source.shown, error->line);
        if (!is_kernel && say_later_name(text, error->message))
            return true;
        say_line(text, "  %s%.150s", error->line > 0 ? "  error: " : "", error->message);
        if (error == errors || error->line != error[-1].line)
            say_non_ascii(text, source, error->line);
        const size_t length = text->length;
        if (error == errors || strcmp(error->message, error[-1].message) != 0)
            (is_kernel ? say_cure : say_host_cure)(text, error->message);
        has_cure |= text->length > length;
    }
    return has_cure;
}

static void say_advice(Text *text, int code)
{
    say(text, "Likely cause: %s", error_info(code)->cause);
    say(text, "Try: %s", error_info(code)->cure);
}

// A call's note is its name, and perhaps a second line with details.
static void say_failed_call(Text *text, const Note *call, const Check *check)
{
    const int code = call->record.number, length = line_length(call->text);
    say(text, "%.*s failed: %s (%d)", length < 80 ? length : 80, call->text, error_info(code)->name,
        code);
    if (call->record.cause != 0) {
        say_layer_finding(text, check, call);
        return;
    }
    quote_line(text, check->answer, call->record.line);
    if (after(call->text, "\n") != NULL)
        say_line(text, "  %s", after(call->text, "\n"));
    // The coach's own sizes divide, and are within the limit.
    if (check->exercise->kind == KIND_KERNEL && code == CL_INVALID_WORK_GROUP_SIZE)
        say(text, "The coach chooses the groups, so remove the kernel's reqd_work_group_size.");
    else
        say_advice(text, code);
}

static void say_earlier_call(Text *text, const Check *check)
{
    if (check->failing->failed_call.text == NULL)
        return;
    say(text, "Earlier, a call returned an error and the program went on:");
    say_failed_call(text, &check->failing->failed_call, check);
}

static void say_finding(Text *text, const Check *check)
{
    const Finding *finding = &check->verdict.finding;
    say(text, "Smallest failing case: %s", check->failing->item->label);
    describe_finding(text, finding, check->kernel, check->failing->item->dimensions);
    (check->exercise->kind == KIND_HOST ? advise_host : advise_on_finding)(text, check);
    say_earlier_call(text, check);
    if (check->on_device != NULL && is_faultless(check->on_device))
        say(text, "Your device happened to give the right values. Another may not: Oclgrind, a "
                  "simulator, found this.");
}

static const char *const CELL_PATTERNS[] = {
    [CELLS_UNWRITTEN] = "never written. The wrong cells still hold what they started with.",
    [CELLS_NAN] = "not a number. Look for 0 / 0, or a value from outside an array.",
    [CELLS_TRANSPOSED] = "transposed. The values are right, but rows and columns are swapped."};
static const char *const CASE_PATTERNS[] = {
    [CASES_OBLONG] = "right only for squares. Is a width mixed up with a height?",
    [CASES_PARTIAL_GROUP] = "only the last partial group is wrong, the one that sticks out.",
    [CASES_SEVERAL_GROUPS] =
        "right only while there is one group. Is a local id mixed up with a global one?"};

static void say_values(Text *text, const Check *check)
{
    const Mismatch mismatch = compare_case(check->failing);
    const Argument *argument = mismatch.argument;
    char expected[32], actual[32];
    format_cell(expected, argument, NULL, mismatch.first, 8);
    format_cell(actual, argument, mismatch.actual, mismatch.first, 8);
    say(text, "Smallest failing case: %s", check->failing->item->label);
    if (argument->rows > 1)
        say(text, "%s at row %zu, column %zu: expected %s, actual %s", argument->name,
            mismatch.first / argument->cols, mismatch.first % argument->cols, expected, actual);
    else
        say(text, "%s[%zu]: expected %s, actual %s", argument->name, mismatch.first, expected,
            actual);
    draw_inputs(text, check->failing->item);
    say(text, "Wrong cells, marked *: %zu of %zu", mismatch.wrong, element_count(argument));
    draw_grid(text, mismatch);

    const Patterns patterns = find_patterns(check->failed, argument);
    if (say_clue(text, check) || say_host_clue(text, check, mismatch))
        return;
    if (patterns.cells != CELLS_VARY && (patterns.cells != CELLS_NAN || patterns.mistake == NULL))
        say(text, "Pattern: %s", CELL_PATTERNS[patterns.cells]);
    if (patterns.cases != CASES_VARY && patterns.mistake == NULL) // that is the surer cause
        say(text, "Pattern: %s", CASE_PATTERNS[patterns.cases]);
    if (patterns.mistake != NULL)
        say(text, "%s", patterns.mistake);
    say_earlier_call(text, check);
}

static void say_kernel_name(Text *text, const Exercise *exercise, const char *kernels)
{
    char slip[NAME_SIZE];
    say(text, "There is no __kernel function called %s.", exercise->name);
    if (find_closest(exercise->name, kernels, slip))
        say(text, "Yours is called %s. Did you mean %s?", slip, exercise->name);
    say(text, "The exercise asks for: __kernel void %s", exercise->signature);
    say(text, "OpenCL calls this CL_INVALID_KERNEL_NAME (%d).", CL_INVALID_KERNEL_NAME);
    say_advice(text, CL_INVALID_KERNEL_NAME);
}

// The runtime stopped the run, and sent its reason.
static void say_stop(Text *text, const Check *check)
{
    const Note *stop = &check->failed->stop;
    const int code = stop->record.number;
    if (check->verdict.fault == FAULT_API) {
        if (check->failed->stage == STAGE_AFTER_ANSWER)
            say(text, "Your function had returned, and the caller went on with what it left:");
        say_failed_call(text, stop, check);
        if (check->failing->failed_call.record.line != stop->record.line)
            say_earlier_call(text, check);
        return;
    }
    if (stop->record.kind == RECORD_STOP_KERNEL_NAME) {
        say_kernel_name(text, check->exercise, stop->text);
        return;
    }
    if (stop->record.cause != 0) {
        say_layer_finding(text, check, stop);
        return;
    }
    say(text, "%.500s", stop->text);
    quote_line(text, check->answer, stop->record.line);
    quote_line(text, check->answer, stop->record.other_line);
    say_earlier_call(text, check);
    if (check->verdict.fault == FAULT_BUILD) {
        if (say_build_log(text, check->failed->build_log, check->kernel, true))
            return;
        say(text, "Likely cause: %s", error_info(CL_BUILD_PROGRAM_FAILURE)->cause);
        say(text, "Try: mend the first error first; the others often follow from it.");
    } else if (check->verdict.fault == FAULT_SIGNATURE) {
        say(text, "The exercise asks for: __kernel void %s", check->exercise->signature);
        if (code != CL_SUCCESS) {
            say(text, "OpenCL calls this %s (%d).", error_info(code)->name, code);
            say_advice(text, code);
        }
    }
}

static void say_ending(Text *text, const Check *check)
{
    const int code = check->failed->process.code;
    if (check->verdict.fault == FAULT_TIMEOUT)
        say(text,
            "It did not finish within the time limit of %d s, and was stopped. Look for a loop "
            "that never ends, or a wait for something that never comes.",
            code);
    else if (check->verdict.fault == FAULT_OUTPUT)
        say(text,
            "It printed or wrote too much (the limit for printing is %d MiB), and was stopped. Is "
            "there a printf in a loop?",
            OUTPUT_LIMIT >> 20);
    else if (check->verdict.fault == FAULT_MEMORY)
        say(text, "It went over the limit on memory, %d MiB, and was stopped.",
            memory_limit(check->judge));
    else if (check->verdict.fault == FAULT_CRASH && check->clue != CLUE_NONE)
        say(text, "It crashed: %s (signal %d). Under Oclgrind it stays inside its arrays.",
            strsignal(code), code);
    else if (check->verdict.fault == FAULT_CRASH && check->failed->stage == STAGE_AFTER_ANSWER)
        say(text,
            "It crashed once your function had returned: %s (signal %d). Look at what it hands "
            "back: can the caller use that, and free or release it if the task says so?",
            strsignal(code), code);
    else if (check->verdict.fault == FAULT_CRASH)
        say(text, "It crashed: %s (signal %d). The usual cause is %s.", strsignal(code), code,
            code == SIGFPE   ? "a whole number divided by 0"
            : code == SIGSYS ? "a signal that it sent itself"
                             : "an index or a pointer that leads outside its array");
    else
        say(text,
            "The program ended, with exit status %d, before its results were in. An answer has to "
            "return, not exit.",
            code);
    say_clue(text, check);
    if (find_line(check->answer.text, check->failed->last_line) != NULL)
        say(text, "The last OpenCL call or allocation that it began:");
    quote_line(text, check->answer, check->failed->last_line);
    say_earlier_call(text, check);
}

static void say_printed(Text *text, const char *output)
{
    size_t shown = 0;
    for (const char *line = output; line != NULL && shown < PRINTED_LINES;
         line = after(line, "\n")) {
        char copy[SCREEN_COLUMNS - 4];
        snprintf(copy, sizeof copy, "%.*s", line_length(line), line);
        if (copy[0] == '\0' || ends_with(copy, " generated.")) // the kernel compiler's own count
            continue;
        if (shown++ == 0)
            say(text, "What it printed, from the first case on:");
        say_line(text, "  | %s", copy);
    }
}

static void say_failed_run(Text *text, const Check *check)
{
    const Run *run = check->failed;
    const Fault fault = check->verdict.fault;
    if (run != check->on_device && check->on_device != NULL)
        say(text, "It works on your device, but not under Oclgrind, a strict simulator.");
    if (fault != FAULT_VALUES && fault != FAULT_BUILD && fault != FAULT_SIGNATURE)
        say(text, "Failing case: %s", check->failing->item->label);
    if (fault == FAULT_RULE && run->stop.text == NULL && check->failing->rule_if_right.text != NULL)
        say(text, "%.500s", check->failing->rule_if_right.text);
    else
        (fault == FAULT_VALUES    ? say_values
         : run->stop.text != NULL ? say_stop
                                  : say_ending)(text, check);
    if (fault != FAULT_BUILD && run != check->counted)
        say_printed(text, run->process.output.data);
}

static void say_quiz(Text *text, const QuizMarks *marks, Source answer)
{
    say(text, "%zu of %zu are right.", marks->right, marks->right + marks->wrong + marks->open);
    for (size_t i = 0; i < marks->wrong && i < SHOWN_CHOICES; i++) {
        quote_line(text, answer, marks->first_wrong[i].line);
        say_line(text, "    Not quite. %s", marks->first_wrong[i].nudge);
    }
    if (marks->open > 0)
        say(text, "Not answered yet: %zu, starting with \"%s = ...\".", marks->open,
            marks->first_open.question);
    say_non_ascii(text, answer, marks->first_open.line);
}

static void say_cause(Text *text, const Check *check)
{
    if (check->verdict.fault == FAULT_FILE) {
        say_line(text, "%s", check->problem);
    } else if (check->exercise->kind == KIND_QUIZ) {
        say_quiz(text, &check->quiz, check->answer);
    } else if (check->has_misfit) {
        const Misfit *misfit = &check->misfit;
        say(text,
            "Argument %zu, %s, is declared as %s *, and should be %s *. So the kernel takes its "
            "bytes for other numbers than they are.",
            misfit->index, check->failing->item->arguments[misfit->index].name, misfit->given,
            misfit->wanted);
        say(text, "The exercise asks for: __kernel void %s", check->exercise->signature);
    } else if (check->failed != NULL) {
        (check->verdict.finding.fault != FAULT_NONE ? say_finding : say_failed_run)(text, check);
    } else if (check->verdict.fault == FAULT_BUILD) {
        if (check->build.compiler.ending == ENDED_EXIT)
            say_build_log(text, check->build.compiler.output.data, check->answer, false);
        else
            say(text, "The compiler ran out of time or memory on this file.");
        say(text, "The exercise asks for: %s", check->exercise->signature);
    } else if (check->verdict.measure_count > 0) {
        say_counts(text, check);
    }
}

static void say_footer(Text *text, const Check *check)
{
    const unsigned left_out = check->verdict.left_out;
    const char *folder = check->judge->options.picture_folder;
    if (check->picture_error != 0)
        say(text, "The pictures could not be saved in %s: %s", folder,
            strerror(check->picture_error));
    else if (check->has_pictures)
        say(text,
            "Pictures: %s/%s.input.png, .expected.png and .actual.png (magenta: never written, or "
            "NaN)",
            folder, check->exercise->name);
    say_host_remarks(text, check);
    if (left_out & LEFT_OUT_SIMULATOR)
        say(text,
            "Left out, because Oclgrind %s: the checks for overruns, races, divergent barriers and "
            "uninitialised reads%s. %s",
            left_out & LEFT_OUT_THIS_ANSWER ? "broke down on this answer"
                                            : "is missing or does not work",
            left_out & LEFT_OUT_BUDGET ? ", and the budgets" : "",
            left_out & LEFT_OUT_THIS_ANSWER
                ? "That is Oclgrind's fault; plainer code may get through."
                : oclgrind_cure());
    else if (left_out & LEFT_OUT_BUDGET)
        say(text, "Left out: the budgets. Counting needs g++ and Oclgrind's headers when the coach "
                  "is built. Run ./setup.sh, and then make.");
    if (left_out & LEFT_OUT_DEVICE)
        say(text, "Left out, because no OpenCL device works: the large cases. Oclgrind alone "
                  "judged this; ./doctor says what is wrong.");
    if (left_out & LEFT_OUT_UNINITIALISED)
        say(text, "Left out, because Oclgrind breaks down: the check for uninitialised reads.");
    if (left_out & LEFT_OUT_LARGE_GROUPS)
        say(text, "Left out on the device: the cases with larger work-groups than it allows.");
}

void write_feedback(const Check *check, Text *text)
{
    const Verdict *verdict = &check->verdict;
    const char *name = check->exercise->name;
    if (verdict->outcome == OUTCOME_MACHINE_FAULT) {
        say(text, "%s: not checked. The fault is not in the answer.\n%s", name, check->problem);
    } else if (verdict->outcome != OUTCOME_PASSED) {
        say(text, "%s: failed: %s", name, fault_phrase(verdict->fault));
        say_cause(text, check);
    } else {
        if (verdict->left_out & LEFT_OUT_SIMULATOR)
            say(text, "%s: values right; %s not checked", name,
                check->exercise->kind == KIND_KERNEL ? "races" : "overruns");
        else if (verdict->left_out & LEFT_OUT_BUDGET)
            say(text, "%s: values right; budgets not checked", name);
        else if (verdict->stars > 0)
            say(text, "%s: passed, with %d of 3 stars", name, verdict->stars);
        else
            say(text, "%s: passed", name);
        if (check->on_device != NULL)
            say(text, "Right in %zu cases on %s.",
                check->on_device->case_count - check->on_device->left_out_count,
                check->judge->device_name);
        if (check->simulated != NULL && !(verdict->left_out & LEFT_OUT_SIMULATOR))
            say(text, "Right in %zu cases under Oclgrind, which found no fault.",
                check->simulated->case_count);
        say_cause(text, check);
    }
    Text footer = {0};
    say_footer(&footer, check);
    keep_lines(&footer, FEEDBACK_LINES / 2);
    keep_lines(text, FEEDBACK_LINES - line_count(&footer));
    say(text, "%s", footer.chars);
}
