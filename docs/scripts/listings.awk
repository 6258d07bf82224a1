# Prints a page with its listings taken afresh from their sources. pages.sh describes the syntax.

function complain(message) {
    print FILENAME ":" FNR ": " message | "cat >&2"
    failed = 1
}

# A path written on the page, as seen from the working directory.
function beside_page(path,    folder) {
    folder = FILENAME
    sub(/[^\/]*$/, "", folder)
    return folder path
}

# Given the fence that is open before this line ("" for none), returns the one open after it.
function fence_after(line, open,    marks) {
    if (!match(line, /^[ >]*(```+|~~~+)/))
        return open
    marks = substr(line, 1, RLENGTH)
    line = substr(line, RLENGTH + 1)
    sub(/^[ >]*/, "", marks)
    if (open == "")
        return line ~ /`/ ? "" : marks
    return index(marks, open) == 1 && line ~ /^[ \r]*$/ ? "" : open
}

function holds(line, text) {
    return text ~ /^\^/ ? index(line, substr(text, 2)) == 1 : index(line, text) > 0
}

# Reads a file into source[1..lines].
function load(file,    line) {
    for (lines = 0; (getline line < file) > 0;)
        source[++lines] = line
    close(file)
    if (lines == 0)
        complain("cannot read " file)
    return lines > 0
}

function only_line(text,    i, count, found) {
    for (i = 1; i <= lines; i++)
        if (holds(source[i], text)) {
            count++
            found = i
        }
    if (count != 1)
        complain("\"" text "\" must be on one line of the source, but is on " (count + 0))
    return found + 0
}

function next_line(text, from,    i) {
    for (i = from; i <= lines; i++)
        if (holds(source[i], text))
            return i
    complain("\"" text "\" does not follow in the source")
    return 0
}

# Sets first and last from what follows the file's name.
function select_lines(range,    end) {
    first = 1
    last = lines
    if (range == "")
        return
    range = substr(range, length(" from \"") + 1)
    sub(/"$/, "", range)
    if (!match(range, /" (to|before) "/)) {
        for (last = first = only_line(range); last < lines && source[last + 1] != "";)
            last++
        return
    }
    end = substr(range, RSTART + RLENGTH)
    first = only_line(substr(range, 1, RSTART - 1))
    last = RLENGTH == length("\" to \"") ? next_line(end, first) : next_line(end, first + 1) - 1
    while (last > first && source[last] == "")
        last--
}

function print_lines(margin,    i, indent) {
    indent = 1000
    for (i = first; i <= last; i++)
        if (match(source[i], /[^ ]/) && RSTART < indent)
            indent = RSTART
    for (i = first; i <= last; i++)
        print (source[i] == "" ? "" : margin substr(source[i], indent))
}

{
    was_open = fence
    fence = fence_after($0, fence)
    if (!(replacing && fence != ""))
        print
    if (fence == "")
        replacing = 0
}

request != "" {
    file = request
    sub(/ .*/, "", file)
    if (fence == "")
        complain("a code block must follow the listing's comment")
    else if (load(beside_page(file))) {
        select_lines(substr(request, length(file) + 1))
        print_lines(substr($0, 1, index($0, fence) - 1))
        replacing = 1
    }
    request = ""
}

was_open == "" && /^ *<!-- *listing/ {
    if (/^ *<!-- listing [^ ]+( from ".+")? -->$/) {
        request = $0
        sub(/^ *<!-- listing /, "", request)
        sub(/ -->$/, "", request)
    } else
        complain("malformed listing; see docs/scripts/pages.sh")
}

END {
    if (request != "" || fence != "")
        complain("the page ends where a code block is missing or still open")
    exit failed
}
