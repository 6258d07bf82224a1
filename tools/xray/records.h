// What the monitor in each of the program's processes tells xray. Both ends run on one machine, and
// nothing in this form is ever stored. The pointers in these structs mean nothing at the other end.
#ifndef XRAY_RECORDS_H
#define XRAY_RECORDS_H

#include "files.h"

#include "device.h"

// The variables that xray sets, and the files in the folder that the first of them names.
#define FOLDER_VARIABLE "XRAY_FOLDER"
#define WARP_VARIABLE "XRAY_WARP"
#define ALL_GROUPS_VARIABLE "XRAY_ALL_GROUPS"
#define PIPE_FILE "records"
#define LOCK_FILE "lock"
#define ENVIRONMENT_FILE "environment" // xray's own, with a '\0' after each variable
#define FOLDERS_FILE "folders"         // likewise, those of the files on the command line
#define REAL_DRIVER_FILE "real_driver"

// A record is a RecordStart, and then what is listed here. Each text ends with its '\0'.
typedef enum {
    RECORD_SITE,           // uint64_t place; the call's name; for each frame a uint64_t and a path
    RECORD_FINDING,        // HostFinding
    RECORD_FAILURE,        // HostFinding
    RECORD_CRASH,          // Site
    RECORD_LACK,           // text
    RECORD_SMALL_READ,     // nothing; it does not block, and has no whole page that can be sealed
    RECORD_COPY,           // double seconds
    RECORD_BUILD,          // Build; the working directory; the source; the log
    RECORD_PROGRESS,       // LaunchFacts; uint64_t groups done; the real device's name, or ""
    RECORD_COUNTS,         // LaunchFacts; Coverage; then, if it has any, see send_counts()
    RECORD_LAUNCH_END,     // bool has_failed; the real device's name, or ""
    RECORD_KERNEL_FINDING, // KernelFinding; the files of its two sites
    RECORD_LOOP,           // likewise
    RECORD_BUFFER,         // BufferUse
    RECORD_END,            // nothing
} RecordKind;

typedef struct {
    RecordKind kind;
    uint32_t size; // of the rest
    long process;
} RecordStart;

#endif
