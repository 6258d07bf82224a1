// What a driver.c may set and ask of the simulated device, on which a host answer runs.
#ifndef KIT_LAYER_H
#define KIT_LAYER_H

#include "elements.h"
#include "layer_calls.h"

// The machine that the answer sees. All is 0 at the start of a case.
typedef struct {
    cl_uint empty_platforms;    // so many platforms without a device come before the device's own
    bool hides_device;          // that one has no device either
    cl_device_type device_type; // what the device claims to be; 0 for a GPU
    size_t group_limit;         // the most work-items in a group of any kernel; 0 for 1024
    cl_ulong clock[4];          // every event's queued, submit, start and end; 0 for the truth
    cl_int expected_error;      // a right answer meets this code too, so the feedback leaves it out
    // What comes after that device: G, C or A adds a GPU, a CPU or an accelerator, and | starts
    // another platform. "C||G" is a CPU beside it, an empty platform, and one with a GPU.
    const char *further;
} LayerMachine;

// What the answer did in this case. A driver's own calls are not counted.
typedef struct {
    int launches;
    size_t bytes_written, bytes_read;
    uint64_t flops;             // the float operations of the launches that have run
    size_t global[3], local[3]; // of the last launch; local is 0 if it was left to the device
    cl_command_queue write_queue, launch_queue, read_queue; // where the last of each went
    int waits_before_read;     // how often the host had waited when it enqueued the last read
    cl_uint platforms_fetched; // the most that it had room for, of those that there are
} LayerActivity;

// With own_kernels: what the answer uploaded and what its launches left, end to end and in order.
typedef struct {
    const char *bytes;
    const bool *is_uploaded; // for each byte
    size_t size;
} LayerHistory;

extern LayerMachine layer_machine;
extern LayerActivity layer_activity;

size_t layer_group_limit(cl_kernel kernel); // as the answer is told it
bool layer_is_device(cl_device_id device);  // the first one, or one of the further ones
int layer_line(void); // of the answer's latest call; 0 while it is not running
LayerHistory layer_history(void);

// The judge does these by itself for each case. A driver may do them sooner.
void layer_require_released(void);
void layer_require_delivered(void);
void layer_forget_commands(void);

#endif
