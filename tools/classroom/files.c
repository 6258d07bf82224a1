// Reads whole files, and writes files that appear whole or not at all.
#include "support.h"

#include <archive.h>
#include <archive_entry.h>
#include <time.h>

const char *read_whole(const char *path)
{
    const Bytes bytes = read_bytes(path, SIZE_MAX);
    if (bytes.data == NULL)
        fail(EXIT_FAILURE, "cannot read %s: %s", path, strerror(errno));
    return bytes.data;
}

char *output_of(const Command *command, const char *purpose)
{
    const Process process = run_process(command);
    if (!succeeded(&process))
        fail(EXIT_FAILURE, "%s cannot %s: %s", command->argv[0], purpose,
             process.ending == ENDED_NOT_STARTED ? strerror(process.code) : process.output.data);
    return process.output.data;
}

void require_written(bool is_written, const char *path)
{
    if (!is_written)
        fail(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
}

FILE *begin_file(TempFile *temp, const char *path)
{
    require_written(make_parents(path) && open_temp_file(temp, path), path);
    return temp->file;
}

void finish_file(TempFile *temp)
{
    require_written(commit_temp_file(temp), temp->path);
}

bool is_same_bytes(Bytes one, Bytes other)
{
    return one.data != NULL && other.data != NULL && one.size == other.size &&
           memcmp(one.data, other.data, one.size) == 0;
}

void save_bytes(Bytes bytes, const char *path)
{
    const Bytes old = read_bytes(path, bytes.size + 1);
    if (!is_same_bytes(old, bytes)) {
        TempFile temp;
        fwrite(bytes.data, 1, bytes.size, begin_file(&temp, path));
        finish_file(&temp);
    }
    free(old.data);
}

void save_json(json_t *json, const char *path)
{
    TempFile temp;
    FILE *file = begin_file(&temp, path);
    require_written(json_dumpf(json, file, JSON_INDENT(1) | JSON_REAL_PRECISION(12)) == 0, path);
    fputc('\n', file);
    finish_file(&temp);
    json_decref(json);
}

void set_json(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0)
        fail(EXIT_FAILURE, "cannot record %s", key);
}

void append_json(json_t *array, json_t *value)
{
    if (json_array_append(array, value) != 0)
        fail(EXIT_FAILURE, "the host has no memory left");
}

const char *json_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

json_t *load_state(const char *path, int format)
{
    json_t *state = json_load_file(path, 0, NULL);
    const json_int_t found = json_integer_value(json_object_get(state, "format"));
    if (found > format)
        fail(EXIT_FAILURE, "%s is of a later release (format %lld); grade with that", path, found);
    if (found != format)
        fail(EXIT_FAILURE, DAMAGED, path);
    return state;
}

void save_archive(const char *path, const char *folder, Strings names)
{
    TempFile temp;
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    require_written(archive != NULL && entry != NULL &&
                        archive_write_set_format_filter_by_ext_def(archive, path, ".tar.gz") ==
                            ARCHIVE_OK &&
                        archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
                        archive_write_open_FILE(archive, begin_file(&temp, path)) == ARCHIVE_OK,
                    path);
    for (size_t i = 0; i < names.count; i++) {
        const Bytes bytes = read_bytes(join(folder, "/", names.items[i]), SIZE_MAX);
        require_written(bytes.data != NULL, path);
        archive_entry_set_pathname(entry, names.items[i]);
        archive_entry_set_mode(entry, AE_IFREG | (starts_with(bytes.data, "#!") ? 0755 : 0644));
        archive_entry_set_size(entry, (la_int64_t)bytes.size);
        archive_entry_set_mtime(entry, time(NULL), 0);
        require_written(archive_write_header(archive, entry) == ARCHIVE_OK &&
                            archive_write_data(archive, bytes.data, bytes.size) ==
                                (la_ssize_t)bytes.size,
                        path);
        free(bytes.data);
    }
    archive_entry_free(entry);
    require_written(archive_write_close(archive) == ARCHIVE_OK, path);
    archive_write_free(archive);
    finish_file(&temp);
}
