// What `grade` writes and prints for the teacher.
#include "class.h"

// Plain folders do not say when they came, so with nothing else there is no column for that.
static void print_grades(FILE *stream, const Class *class)
{
    bool has_late_column = class->book.people.count > 0;
    for (size_t i = 0; i < class->count; i++)
        has_late_column |= class->rows[i].record->from.layout != LAYOUT_PLAIN;
    fputs(BOM "student", stream); // without that mark, Excel does not read it as UTF-8
    for (size_t i = 0; i < class->assignment->count; i++)
        fprintf(stream, ",%s", class->assignment->items[i].exercise->name);
    fprintf(stream, ",total,notes%s\r\n", has_late_column ? ",late" : "");
    for (const Row *row = class->rows; row < class->rows + class->count; row++) {
        print_cell(stream, as_cell(row->label));
        for (size_t i = 0; i < class->assignment->count; i++)
            fprintf(stream, ",%s", points_text(points_of(row, i)));
        fprintf(stream, ",%s,", points_text(total_of(row)));
        print_cell(stream, as_cell(join(row->record->notes.all, " ", row->notes.all)));
        fprintf(stream, "%s\r\n", !has_late_column ? "" : is_late(row) ? ",yes" : ",");
    }
}

static void print_list(FILE *stream, const char *heading, const Strings *lines)
{
    if (lines->count > 0)
        fprintf(stream, "\n%s:\n", heading);
    for (size_t i = 0; i < lines->count; i++)
        fprintf(stream, "  %s\n", lines->items[i]);
}

static void print_summary(FILE *stream, const Class *class, const char *middle)
{
    print_pass_rates(stream, class);
    fprintf(stream, "\n%s\n", middle);
    print_list(stream, "Marks that differ from the last run", &class->changes);
    print_list(stream, "For a person to look at", &class->warnings);
}

void write_reports(Class *class, const Grader *grader)
{
    for (const Row *row = class->rows; row < class->rows + class->count; row++) {
        const char *warnings = join(row->record->notes.warnings, " ", row->notes.warnings);
        if (warnings[0] != '\0')
            add_string(&class->warnings, "%s: %s", row->label, warnings);
    }
    TempFile temp;
    FILE *stream = begin_file(&temp, format_text("%s/summary.txt", class->folder));
    print_summary(stream, class,
                  format_text("%s\nSeed: %" PRIu64, grader->description, class->assignment->seed));
    for (const Row *row = class->rows; row < class->rows + class->count; row++)
        for (size_t i = 0; i < class->assignment->count; i++)
            if (mark_of(row->record, i).hidden[0] != '\0')
                fprintf(stream, "\n== %s, on the hidden cases\n%s", row->label,
                        mark_of(row->record, i).hidden);
    finish_file(&temp);
    print_grades(begin_file(&temp, format_text("%s/grades.csv", class->folder)), class);
    finish_file(&temp);
    save_bytes(bytes_of(read_whole(temp.path)), join(class->folder, "/", GRADES_COPY));

    int judged = 0;
    for (size_t i = 0; i < class->record_count; i++)
        judged += class->records[i].judged;
    putchar('\n');
    print_summary(stdout, class,
                  format_text("Judged %d new or changed answer%s. Wrote grades.csv, %ssummary.txt, "
                              "feedback and answers in %s",
                              judged, judged == 1 ? "" : "s",
                              class->book.people.count > 0 ? "import.csv, " : "", class->folder));
}
