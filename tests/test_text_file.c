#include "support/support.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "files.h"

enum { TEXT_SIZE = 16384, ROUNDS = 500, MEBIBYTE = 1 << 20 };

static char path[] = "/tmp/text_file.XXXXXX";
static char problem[PROBLEM_SIZE];

static char *load_bytes(const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return load_source(path, "a.cl", problem);
}

static char *load(const char *text)
{
    return load_bytes(text, strlen(text));
}

static void assert_gives(char *source, const char *expected)
{
    assert_string_equal(source != NULL ? source : problem, expected);
    free(source);
}

static void assert_refused(const char *source, const char *reason)
{
    assert_null(source);
    assert_contains(problem, reason);
    assert_null(strchr(problem, '\n'));
}

// Returns the size of `text`, which is UTF-8, in another encoding; or SIZE_MAX if it has none.
static size_t encode(const char *text, const char *encoding, char *bytes, size_t room)
{
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_true((intptr_t)converter != -1);
    char *in = (char *)text, *out = bytes;
    size_t left = strlen(text);
    const size_t result = iconv(converter, &in, &left, &out, &room);
    assert_int_equal(iconv_close(converter), 0);
    return result == SIZE_MAX ? SIZE_MAX : (size_t)(out - bytes);
}

static char *load_encoded(const char *text, const char *encoding)
{
    static char bytes[4 * TEXT_SIZE];
    const size_t size = encode(text, encoding, bytes, sizeof bytes);
    assert_true(size != SIZE_MAX);
    return load_bytes(bytes, size);
}

static char *load_fixture(const char *name)
{
    char fixture[PATH_SIZE];
    snprintf(fixture, sizeof fixture, "tests/fixtures/saved/%s", name);
    return load_source(fixture, name, problem);
}

static void saved_files_give_the_clean_text(void **state)
{
    (void)state;
    char *clean = load_fixture("clean.cl");
    assert_contains(clean, "    // stay inside\n    if (i < n)\n");
    assert_gives(load_fixture("bom_crlf.cl"), clean);
    assert_gives(load_fixture("utf16le.cl"), clean);
    assert_gives(load_fixture("nbsp_indent.cl"), clean);
    free(clean);

    char *gbk = load_fixture("gbk_comment.cl");
    assert_contains(gbk, "\n    if (i < n)\n");
    assert_null(strchr(gbk, '\\'));
    free(gbk);
    assert_gives(load_fixture("empty.cl"), "empty.cl: the file is empty");
}

static void what_is_no_source_is_refused_in_one_line(void **state)
{
    (void)state;
    assert_refused(load("\uFEFF \r\n\u00A0\t"), "a.cl: the file is empty");
    assert_refused(load_bytes("\xFF\xFE", 2), "empty");
    assert_refused(load_bytes("int a;\0int b;", 13), "UTF-8");
    assert_refused(load_encoded("int a;", "UTF-16LE"), "save it as plain text in UTF-8");
    assert_refused(load_bytes("\xFF\xFE"
                              "a\0b\0\0\xD8;\0",
                              10),
                   "UTF-8"); // half a surrogate pair
    assert_refused(load_bytes("\xFF\xFE"
                              "a\0\0\0b\0",
                              8),
                   "UTF-8");
    assert_refused(load("{\\rtf1\\ansi int a;}"), "plain text");
    assert_refused(load_source("tests", "tests", problem), "tests: this is a folder");
    assert_refused(load_source("no/such.cl", "such.cl", problem), "such.cl: No such file");

    assert_int_equal(unlink(path), 0);
    assert_int_equal(mkfifo(path, 0600), 0);
    assert_refused(load_source(path, "pipe", problem), "not an ordinary file");
    assert_int_equal(unlink(path), 0);
}

static void the_limit_is_one_mebibyte(void **state)
{
    (void)state;
    char *text = memset(allocate(MEBIBYTE + 2, 1), ';', MEBIBYTE);
    assert_gives(load(text), text);
    text[MEBIBYTE] = ';';
    assert_refused(load(text), "larger than 1 MiB");
    free(text);
}

static void what_a_compiler_takes_is_left_alone(void **state)
{
    (void)state;
    const char *const sources[] = {"int größe; // “表”；\n",
                                   "#if 0\n说明：（一）\n#endif\n",
                                   "# 姓名：张三\n",
                                   "s = \"\xE9\";",
                                   "// \xD6\xD0\xCE\xC4\n",
                                   "#define B é\\\n 2\n",
                                   "/*/ ； */ // one \\\n two；\n",
                                   "#error don't\n// it’s\n",
                                   "s = \"a\\\n；\";",
                                   "#define A 1 + \\\n 2\n"};
    for (size_t i = 0; i < COUNT(sources); i++)
        assert_gives(load(sources[i]), sources[i]);
}

// ---- properties, over seeded random sources ----

#define PICK(array, seed) ((array)[next_random(seed) % COUNT(array)])

static void append(char text[TEXT_SIZE], const char *more)
{
    const size_t used = strlen(text);
    assert_true(snprintf(text + used, TEXT_SIZE - used, "%s", more) < (int)(TEXT_SIZE - used));
}

// Writes one random source twice: clean, and as it might come from a web page.
static void make_source(uint64_t *seed, char clean[TEXT_SIZE], char pasted[TEXT_SIZE])
{
    static const char *const words[] = {"a",    "42",          ";",     "a/b",       "*p",
                                        "'\"'", "\"// \\\"\"", "'\\''", "/* “é” */", "/*😀*/"};
    static const char *const tails[] = {"", "", "// it's 表；", "\\", "/* \" */"};
    static const char *const spaces[] = {" ",      "\u00A0",       "\u3000",       "\u2003",
                                         "\u202F", "\u200B\u00A0", " \uFEFF\u200E"};
    static const char *const endings[] = {"\n", "\r\n", "\r", "\r\r\n"};
    const char *ending = PICK(endings, seed);
    strcpy(clean, "int");
    strcpy(pasted, "\uFEFFin\u200Bt");
    for (uint32_t pieces = 5 + next_random(seed) % 100; pieces > 0; pieces--) {
        const bool ends_line = next_random(seed) % 4 == 0;
        const char *piece = ends_line ? PICK(tails, seed) : PICK(words, seed);
        append(clean, " ");
        append(pasted, piece[0] == '\\' ? " " : PICK(spaces, seed));
        append(clean, piece);
        append(pasted, piece);
        append(clean, ends_line ? "\n" : "");
        append(pasted, ends_line ? ending : "");
    }
}

static const char *const UNICODE[] = {"UTF-8",  "UTF-16LE", "UTF-16BE",
                                      "UTF-16", "UTF-32LE", "UTF-32BE"};

static void any_pasted_source_gives_the_clean_one(void **state)
{
    (void)state;
    static char clean[TEXT_SIZE], pasted[TEXT_SIZE];
    for (uint64_t round = 0, seed = 1; round < ROUNDS; round++) {
        make_source(&seed, clean, pasted);
        assert_gives(load(clean), clean);
        assert_gives(load_encoded(pasted, PICK(UNICODE, &seed)), clean);
    }
}

// Any two-byte characters of GBK, Big5 or Shift JIS, the last of them ending in a backslash's byte.
static void no_legacy_comment_swallows_the_next_line(void **state)
{
    (void)state;
    for (uint64_t round = 0, seed = 3; round < 4 * ROUNDS; round++) {
        unsigned char text[64] = "a; //";
        size_t size = 5;
        for (uint32_t left = next_random(&seed) % 4 + 1; left > 0; left--) {
            text[size++] = (unsigned char)(0x81 + next_random(&seed) % 126);
            text[size++] = left == 1 ? '\\' : (unsigned char)(0x80 + next_random(&seed) % 127);
        }
        strcpy((char *)text + size, " \r\nb;");
        char *source = load((const char *)text + (round % 2 ? strlen("a; ") : 0));
        assert_contains(source, " \nb;");
        assert_null(strchr(source, '\\'));
        free(source);
    }
}

static void any_bytes_give_text_or_one_line(void **state)
{
    (void)state;
    static const unsigned char alphabet[] =
        "//**\"'\\\r\n a;\xFF\xFE\xEF\xBC\x9B\xA0\xC2\xED\xF4\x81";
    size_t loaded = 0;
    for (uint64_t round = 0, seed = 4; round < 4 * ROUNDS; round++) {
        unsigned char bytes[12];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = PICK(alphabet, &seed);
        char *source = load_bytes(bytes, next_random(&seed) % sizeof bytes);
        if (source == NULL) {
            assert_refused(source, "a.cl:");
            continue;
        }
        loaded++;
        assert_null(strchr(source, '\r'));
        free(source);
    }
    assert_in_range(loaded, ROUNDS, 4 * ROUNDS - 1);
}

static void a_kernel_at_an_absolute_path_keeps_its_name_and_line_numbers(void **state)
{
    (void)state;
    char expected[PATH_SIZE];
    free(load("// note\na;\n"));
    snprintf(expected, sizeof expected, "#line 1 \"%s\"\n// note\na;\n", path);
    assert_gives(read_kernel_file(path), expected);
    assert_string_equal(BESIDE_SOURCE("a.cl"), "tests/a.cl");
    assert_string_equal(path_beside("main.c", "a.cl"), "a.cl");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saved_files_give_the_clean_text),
        cmocka_unit_test(what_is_no_source_is_refused_in_one_line),
        cmocka_unit_test(the_limit_is_one_mebibyte),
        cmocka_unit_test(what_a_compiler_takes_is_left_alone),
        cmocka_unit_test(any_pasted_source_gives_the_clean_one),
        cmocka_unit_test(no_legacy_comment_swallows_the_next_line),
        cmocka_unit_test(any_bytes_give_text_or_one_line),
        cmocka_unit_test(a_kernel_at_an_absolute_path_keeps_its_name_and_line_numbers),
    };
    const int file = mkstemp(path);
    if (file < 0 || close(file) != 0)
        return EXIT_FAILURE;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return unlink(path) != 0 || failures > 0;
}
