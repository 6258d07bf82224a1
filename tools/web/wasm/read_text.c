// read_text FILE reports the text of a saved file as the coach reads it, whatever its encoding.
#include "web.h"

int main(int argc, char **argv)
{
    if (argc != 2)
        fail(EXIT_USAGE, "usage: read_text FILE");
    const Source source = open_source(argv[1]);
    json_t *report = make_report(&(Text){0}, OUTCOME_PASSED);
    put(report, "text", text_json(source.text));
    send_report(report);
    return EXIT_SUCCESS;
}
