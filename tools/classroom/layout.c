// How Canvas, Moodle and Blackboard name the entries of a download.
#include "download.h"

#define NUMBER "[1-9][0-9]*"
#define CANVAS_END "(" NUMBER "_|link\\.html$|text\\.html$)"

static const char *const NAMES[] = {"plain", "Canvas", "Moodle", "Blackboard"};

const char *layout_name(Layout layout)
{
    return NAMES[layout];
}

Layout layout_named(const char *name)
{
    Layout layout = LAYOUT_PLAIN;
    while (layout < LAYOUTS && strcasecmp(name, NAMES[layout]) != 0)
        layout++;
    return layout;
}

// Canvas takes LATE off a file when the student gets more time, so its id tells better.
bool is_later(const Submitter *one, const Submitter *other)
{
    return one->layout == LAYOUT_CANVAS && other->file_id > 0 ? one->file_id > other->file_id
                                                              : one->attempt > other->attempt;
}

// NAME[_LATE]_USER_FILE_OWNNAME, or [LATE_]anon_ID_FILE_OWNNAME. A link or a text has no FILE.
// Canvas leaves no space in NAME, and no number between underscores, but it may end in one:
// team_12.
static bool read_canvas(const char *entry, Upload *upload)
{
    regmatch_t groups[MAX_GROUPS];
    Submitter *from = &upload->from;
    if (has_match(entry, "^(LATE_)?anon_([a-z0-9]+)_" CANVAS_END, groups)) {
        from->name = "anon";
    } else {
        const bool ends_in_number =
            has_match(entry, "^([^0-9]*_[0-9]{1,2})_" NUMBER "_" CANVAS_END, groups);
        const int start = ends_in_number ? groups[1].rm_eo : 0;
        const char *rest = entry + start;
        if (is_folder(upload->path) ||
            !has_match(rest, "_(LATE_)?(" NUMBER ")_" CANVAS_END, groups))
            return false;
        from->name = format_text("%.*s", start + groups[0].rm_so, entry);
        entry = rest;
    }
    from->id = group_text(entry, groups[2]);
    from->student = format_text("%s_%s", from->name, from->id);
    from->layout = LAYOUT_CANVAS;
    from->is_late = groups[1].rm_so >= 0;
    from->attempt = from->is_late;
    from->file_id = strtol(entry + groups[3].rm_so, NULL, 10);
    upload->own_name = entry + (from->file_id > 0 ? groups[3].rm_eo : groups[3].rm_so);
    return strchr(from->name, ' ') == NULL;
}

// NAME_ID_assignsubmission_file_ is a folder, or the start of each file's name.
static bool read_moodle(const char *entry, Upload *upload)
{
    regmatch_t groups[MAX_GROUPS];
    if (!has_match(entry, "(_([0-9]+))?(_assignsubmission_[^_]*_?)", groups) ||
        groups[3].rm_so == 0)
        return false;
    upload->from.student = format_text("%.*s", groups[3].rm_so, entry);
    upload->from.layout = LAYOUT_MOODLE;
    upload->from.name = format_text("%.*s", groups[0].rm_so, entry);
    upload->from.id = group_text(entry, groups[2]);
    upload->own_name = entry + groups[0].rm_eo;
    return true;
}

// TITLE_USERNAME_attempt_TIME_OWNNAME, beside the receipt TITLE_USERNAME_attempt_TIME.txt. The word
// "attempt" may be in another language. The receipt starts "Name: Ada Lovelace (USERNAME)".
static bool read_blackboard(const char *entry, Upload *upload)
{
    regmatch_t groups[MAX_GROUPS], user[MAX_GROUPS];
    if (!has_match(entry, "^(.+)_([^_0-9]+)_([0-9]{4}(-[0-9]{2}){5})(_|\\.txt$)", groups))
        return false;
    const int stem = (int)(entry - upload->path) + groups[3].rm_eo;
    const char *receipt = read_bytes(format_text("%.*s.txt", stem, upload->path), NAME_SIZE).data;
    if (receipt == NULL && !starts_with(entry + groups[2].rm_so, "attempt_"))
        return false;
    upload->from.student = group_text(entry, groups[1]); // still with the title
    if (receipt != NULL && has_match(receipt, "^[^\n]*\\(([^()\n]+)\\)", user) &&
        ends_with(upload->from.student, group_text(receipt, user[1])))
        upload->from.id = group_text(receipt, user[1]);
    upload->from.layout = LAYOUT_BLACKBOARD;
    upload->from.attempt = read_time(entry + groups[3].rm_so, "%Y-%m-%d-%H-%M-%S", NULL);
    upload->own_name = entry + groups[0].rm_eo;
    return true;
}

// Moodle's and Blackboard's names cannot be mistaken, so they count in any LMS's download.
static Upload read_upload(const char *path, Layout layout)
{
    const char *entry = base_name(path);
    const size_t ending = is_folder(path) ? 0 : archive_ending(entry);
    const char *name = format_text("%.*s", (int)(strlen(entry) - ending), entry);
    const Submitter from = {
        .student = name, .name = name, .id = "", .entry = printable(entry), .source = ""};
    const Upload plain = {from, .path = path, .own_name = entry};
    Upload upload = plain;
    if (layout != LAYOUT_PLAIN && (read_moodle(entry, &upload) || read_blackboard(entry, &upload)))
        return upload;
    return layout == LAYOUT_CANVAS && read_canvas(entry, &upload) ? upload : plain;
}

// Titles and usernames may both hold underscores. Without a receipt, the title is the start that
// all entries share.
static const char *blackboard_title(const Upload *uploads, size_t count)
{
    char *title = NULL;
    for (size_t i = 0; i < count; i++) {
        const Submitter *from = &uploads[i].from;
        if (from->layout != LAYOUT_BLACKBOARD)
            continue;
        if (from->id[0] != '\0')
            return format_text("%.*s", (int)(strlen(from->student) - strlen(from->id)),
                               from->student);
        title = title != NULL ? title : format_text("%s", from->student);
        while (title[0] != '\0' && !(starts_with(from->student, title) && ends_with(title, "_")))
            title[strlen(title) - 1] = '\0';
    }
    return title;
}

Upload *read_uploads(const Strings *paths, Layout layout)
{
    Upload *uploads = allocate(paths->count, sizeof *uploads);
    for (size_t i = 0; i < paths->count; i++)
        uploads[i] = read_upload(paths->items[i], layout);
    const char *title = blackboard_title(uploads, paths->count);
    for (size_t i = 0; i < paths->count; i++) {
        Submitter *from = &uploads[i].from;
        if (from->layout == LAYOUT_BLACKBOARD) {
            from->student += starts_with(from->student, title) ? strlen(title) : 0;
            from->name = from->id = from->student;
        }
        uploads[i].stem = file_stem(from->student);
        from->student = printable(from->student);
        from->name = printable(from->name);
        from->id = printable(from->id);
    }
    return uploads;
}

// Names such as cs101_2026_17_ada.zip and cs101_2026_18_ben.zip fit Canvas's pattern too, as files
// of one student. So a download is not Canvas's if its students would have two archives each.
Layout detect_layout(const Strings *paths)
{
    size_t fitting[LAYOUTS] = {0}, students = 0, archives = 0;
    const Upload *uploads = read_uploads(paths, LAYOUT_CANVAS);
    for (size_t i = 0; i < paths->count; i++) {
        fitting[uploads[i].from.layout]++;
        students += i == 0 || strcmp(uploads[i].from.student, uploads[i - 1].from.student) != 0;
        archives += archive_ending(uploads[i].own_name) > 0;
    }
    if (fitting[LAYOUT_MOODLE] + fitting[LAYOUT_BLACKBOARD] > fitting[LAYOUT_CANVAS])
        return fitting[LAYOUT_MOODLE] > 0 ? LAYOUT_MOODLE : LAYOUT_BLACKBOARD;
    return 2 * fitting[LAYOUT_CANVAS] >= paths->count && archives < 2 * students ? LAYOUT_CANVAS
                                                                                 : LAYOUT_PLAIN;
}
