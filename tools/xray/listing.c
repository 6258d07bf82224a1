#include "listing.h"

#include <limits.h>

#include "text.h"

static const char *after_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

// Undoes the escapes of the string that starts after a quotation mark.
static char *unquote(const char *text)
{
    char *name = allocate(strlen(text) + 1, 1);
    for (char *end = name; *text != '\0' && *text != '"'; text++) {
        if (text[0] == '\\' && strspn(text + 1, "01234567") >= 3) {
            *end++ = (char)((text[1] - '0') * 64 + (text[2] - '0') * 8 + text[3] - '0');
            text += 3;
        } else {
            text += text[0] == '\\' && text[1] != '\0';
            *end++ = *text;
        }
    }
    return name;
}

// Reads `#line 12 "name"`, in which `line` and the name may be absent.
static bool read_directive(const char *line, const char *file, Listing *next)
{
    line = after_blanks(line);
    if (*line != '#')
        return false;
    line = after_blanks(line + 1);
    line = after_blanks(starts_with(line, "line") ? line + strlen("line") : line);
    char *rest;
    const unsigned long number = strtoul(line, &rest, 10);
    if (*line < '0' || *line > '9' || number > UINT_MAX)
        return false;
    const char *name = after_blanks(rest);
    *next =
        (Listing){*name == '"' ? unquote(name + 1) : format_text("%s", file), .first_line = number};
    return true;
}

static bool ends_in_comment(const char *line, bool in_comment)
{
    for (bool in_string = false; *line != '\0'; line++) {
        if (in_string) {
            in_string = *line != '"';
            line += line[0] == '\\' && line[1] != '\0';
        } else if (starts_with(line, in_comment ? "*/" : "/*")) {
            in_comment = !in_comment;
            line++;
        } else if (!in_comment && starts_with(line, "//")) {
            break;
        } else {
            in_string = !in_comment && *line == '"';
        }
    }
    return in_comment;
}

static void free_listing(Listing *listing)
{
    for (size_t i = 0; i < listing->line_count; i++)
        free(listing->lines[i]);
    free(listing->lines);
    free(listing->file);
}

static void keep(Listings *listings, Listing listing)
{
    if (listings->count == MAX_LISTINGS) {
        free_listing(&listing);
        return;
    }
    *NEW_ELEMENT(listings->items, listings->count) = listing;
}

void add_listings(Listings *listings, const char *file, const char *text)
{
    Listing listing = {format_text("%s", file), .first_line = 1}, next;
    size_t room = 0;
    for (bool in_comment = false; *text != '\0' && listings->count < MAX_LISTINGS;) {
        const size_t length = strcspn(text, "\r\n");
        char *line = memcpy(allocate(length + 1, 1), text, length);
        text += length + (starts_with(text + length, "\r\n") ? 2 : text[length] != '\0');
        const bool is_directive = !in_comment && read_directive(line, listing.file, &next);
        in_comment = ends_in_comment(line, in_comment);
        if (is_directive) {
            free(line);
            if (listing.line_count > 0)
                keep(listings, listing);
            else
                free_listing(&listing);
            listing = next;
            room = 0;
            continue;
        }
        if (listing.line_count == room) {
            room = 2 * room + 16;
            listing.lines = reallocate(listing.lines, room * sizeof line);
        }
        listing.lines[listing.line_count++] = line;
    }
    keep(listings, listing);
}

static bool holds(const Listing *listing, size_t line)
{
    return line >= listing->first_line && line - listing->first_line < listing->line_count;
}

const Listing *find_listing(const Listings *listings, const char *file, size_t line)
{
    const Listing *found = NULL;
    for (size_t i = 0; i < listings->count; i++) {
        const Listing *listing = &listings->items[i];
        if ((found == NULL || holds(listing, line) || !holds(found, line)) &&
            strcmp(listing->file, file) == 0)
            found = listing;
    }
    return found;
}

const char *listed_line(const Listing *listing, size_t line)
{
    return holds(listing, line) ? listing->lines[line - listing->first_line] : "";
}
