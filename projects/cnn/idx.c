// Reads images and labels from IDX files, the format of MNIST. A file starts with the bytes 0, 0, 8
// and its number of dimensions. The dimensions' sizes follow, as big-endian 32-bit numbers.
#include "cnn.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#define DEBIAN_FOLDER "/usr/share/datasets/fashion-mnist"
#define WHERE_FROM                                                                            \
    "On Debian, ./setup.sh installs Fashion-MNIST. Elsewhere, take its four .gz files from\n" \
    "https://github.com/zalandoresearch/fashion-mnist, and name their folder with --data."

enum { MAX_IMAGES = 300000 }; // so that they and their copy stay well under 1 GB

const char *const CLASS_NAMES[CLASSES] = {"T-shirt", "trousers", "pullover", "dress", "coat",
                                          "sandal",  "shirt",    "sneaker",  "bag",   "ankle boot"};

// Recognises Fashion-MNIST's test set by its first labels, since IDX files do not name classes.
bool is_fashion_mnist(Dataset test_set)
{
    const uint8_t first[] = {9, 2, 1, 1, 6, 1, 4, 6, 5, 7};
    return test_set.count >= sizeof first && memcmp(test_set.labels, first, sizeof first) == 0;
}

static bool is_wanted(const char *name, bool is_training, const char *content)
{
    const bool is_of_set = is_training
                               ? strstr(name, "train") != NULL
                               : strstr(name, "t10k") != NULL || strstr(name, "test") != NULL;
    const char *ending = strstr(name, "ubyte");
    return name[0] != '.' && is_of_set && strstr(name, content) != NULL && ending != NULL &&
           (strcmp(ending, "ubyte") == 0 || strcmp(ending, "ubyte.gz") == 0);
}

// Finds the file of a set's images or labels. Their names vary between data sets, as in
// train-images-idx3-ubyte.gz, t10k-labels.idx1-ubyte and emnist-digits-test-images-idx3-ubyte.
static void find_file(const char *folder, bool is_training, const char *content,
                      char found[PATH_SIZE])
{
    DIR *entries = opendir(folder);
    if (entries == NULL)
        fail(EXIT_FAILURE, "cannot open %s: %s\n" WHERE_FROM, folder, strerror(errno));
    found[0] = '\0';
    for (const struct dirent *entry; (entry = readdir(entries)) != NULL;) {
        char path[PATH_SIZE];
        struct stat info;
        if (!is_wanted(entry->d_name, is_training, content) ||
            snprintf(path, sizeof path, "%s/%s", folder, entry->d_name) >= PATH_SIZE ||
            stat(path, &info) != 0 || !S_ISREG(info.st_mode))
            continue;
        const size_t length = strlen(path), other = strlen(found);
        if (strncmp(path, found, length < other ? length : other) != 0)
            fail(EXIT_FAILURE, "both %s and %s match; give each data set its own folder", found,
                 path);
        if (length > other) // prefer the .gz of a file, because it has a checksum
            strcpy(found, path);
    }
    if (closedir(entries) != 0 || found[0] == '\0')
        fail(EXIT_FAILURE,
             "%s has no file such as %s-%s-idx%d-ubyte, with or without .gz\n" WHERE_FROM, folder,
             is_training ? "train" : "t10k", content, strcmp(content, "images") == 0 ? 3 : 1);
}

// Reads up to `count` bytes and returns how many it got. gzread() also reads uncompressed files.
static size_t read_some(gzFile file, const char *path, void *bytes, size_t count)
{
    const int got = gzread(file, bytes, (unsigned)count);
    int code;
    const char *cause = gzerror(file, &code); // it starts with the path
    if (got < 0 || code != Z_OK)
        fail(EXIT_FAILURE, "%s; %s is damaged or truncated", cause, path);
    return (size_t)got;
}

static uint8_t *read_idx(const char *path, uint8_t dimensions, size_t *count)
{
    gzFile file = gzopen(path, "rb");
    if (file == NULL)
        fail(EXIT_FAILURE, "cannot open %s: %s", path, strerror(errno));
    uint8_t header[16];
    const size_t header_size = 4 + 4 * (size_t)dimensions;
    if (read_some(file, path, header, header_size) < header_size ||
        memcmp(header, (const uint8_t[]){0, 0, 8, dimensions}, 4) != 0)
        fail(EXIT_FAILURE, "%s is not an IDX file of %s", path,
             dimensions == 3 ? "images" : "labels");
    size_t sizes[3] = {0};
    for (size_t i = 4; i < header_size; i++)
        sizes[i / 4 - 1] = sizes[i / 4 - 1] * 256 + header[i];
    if (dimensions == 3 && (sizes[1] != SIDE || sizes[2] != SIDE))
        fail(EXIT_FAILURE, "%s has images of %zu x %zu, but the network takes %d x %d", path,
             sizes[1], sizes[2], SIDE, SIDE);
    if (sizes[0] < 1 || sizes[0] > MAX_IMAGES)
        fail(EXIT_FAILURE, "%s has %zu images; allowed: 1 to %d", path, sizes[0], MAX_IMAGES);

    const size_t size = sizes[0] * (dimensions == 3 ? PIXELS : 1);
    uint8_t *bytes = allocate(size + 1, 1);
    const size_t got = read_some(file, path, bytes, size + 1);
    if (got != size)
        fail(EXIT_FAILURE, "%s is too %s for its %zu images", path, got < size ? "short" : "long",
             sizes[0]);
    if (gzclose(file) != Z_OK)
        fail(EXIT_FAILURE, "%s is damaged or truncated", path);
    *count = sizes[0];
    return bytes;
}

Dataset read_dataset(const char *folder, bool is_training)
{
    char pixels_path[PATH_SIZE], labels_path[PATH_SIZE];
    find_file(folder != NULL ? folder : DEBIAN_FOLDER, is_training, "images", pixels_path);
    find_file(folder != NULL ? folder : DEBIAN_FOLDER, is_training, "labels", labels_path);
    Dataset dataset;
    size_t labels;
    dataset.labels = read_idx(labels_path, 1, &labels);
    dataset.pixels = read_idx(pixels_path, 3, &dataset.count);
    if (labels != dataset.count)
        fail(EXIT_FAILURE, "%s has %zu images, but %s has %zu labels", pixels_path, dataset.count,
             labels_path, labels);
    for (size_t i = 0; i < labels; i++)
        if (dataset.labels[i] >= CLASSES)
            fail(EXIT_FAILURE, "%s has the label %d, but the network has only the classes 0 to %d",
                 labels_path, dataset.labels[i], CLASSES - 1);
    return dataset;
}

void free_dataset(Dataset *dataset)
{
    free((void *)dataset->pixels);
    free((void *)dataset->labels);
    *dataset = (Dataset){0};
}
