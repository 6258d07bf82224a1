// The file in which the plugin counts: a header, then records. The plugin maps it and adds to the
// numbers in place, so it is up to date whenever the program ends, and does not grow with the work.
// It lives for one run on one machine.
#ifndef INSPECT_COUNTS_FILE_H
#define INSPECT_COUNTS_FILE_H

#include "program_counts.h"

#define FILE_VARIABLE "XRAY_COUNTS_FILE"
#define WARP_VARIABLE "XRAY_WARP"
#define COUNTS_MAGIC UINT64_C(0x31746e756f437258)

enum { MAX_FILE_BYTES = 32 << 20, MAX_RECORDS = 100000 };

typedef struct {
    uint64_t magic;
    uint64_t warp;
    uint64_t used;    // bytes, this header included; it grows only once a record is whole
    uint64_t is_full; // something went uncounted for lack of room
    LaunchProgress progress;
} FileHeader;

// Each type is the parent of the next. After a Record comes its body, then its key, which is two
// texts that each end with a zero byte, and then padding.
typedef enum {
    KERNEL_RECORD, // KernelBody; the kernel's name, and its program's source
    FILE_RECORD,   // no body; the name that the compiler gives a file, and its text if on disk
    LINE_RECORD,   // LineBody; the line's number
    USE_RECORD,    // ArrayUse; the array's name, and the kind's number
    RECORD_TYPES
} RecordType;

typedef struct {
    uint64_t type;
    uint64_t size;   // of all parts; a multiple of 8
    uint64_t parent; // the position of an earlier record among all records; 0 for a kernel
} Record;

typedef struct {
    uint64_t launches, items, groups, groups_done, local_size[3], busiest_steps;
} KernelBody;

typedef struct {
    uint64_t steps, busiest_steps, warp_steps, flops, barriers;
} LineBody;

static inline size_t body_size(RecordType type)
{
    const size_t sizes[RECORD_TYPES] = {sizeof(KernelBody), 0, sizeof(LineBody), sizeof(ArrayUse)};
    return sizes[type];
}

#endif
