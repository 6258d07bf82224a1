// What the layer tells the tool that started the program. A note is one line of text,
//     @KIND SITE OTHER NUMBER TEXT
// written to the file that NOTES_VARIABLE names. Oclgrind's log may share that file.
// A site is a call and the stack that led to it; SITE and OTHER are such sites' ids, or 0.
#ifndef INSPECT_LAYER_NOTES_H
#define INSPECT_LAYER_NOTES_H

#define NOTES_VARIABLE "OPENCL_WATCH_NOTES"
#define NOTE_MARK '@'
#define NOTE_LINE_END '\036' // stands for '\n' within TEXT

typedef enum {
    // Facts.
    NOTE_SITE,    // comes before the first use of an id. TEXT: the call's name
    NOTE_FRAME,   // of its stack, innermost first. TEXT: a program or library. NUMBER: an address
    NOTE_ENTER,   // NUMBER: the process
    NOTE_LEAVE,   // NUMBER: the error code; 0 for a release, whose failure costs nothing
    NOTE_FOLDER,  // TEXT: the working directory of the call that makes a program
    NOTE_COMMAND, // TEXT: a file that its process has on its command line
    NOTE_SOURCE,  // TEXT: a piece of that program's source. NUMBER: its id
    NOTE_LAUNCH,  // TEXT: the kernel. NUMBER: its program's id
    NOTE_INPUT,   // NUMBER: the id of a buffer that this launch can only read
    NOTE_OUTPUT,  // or may write
    NOTE_LACKED,  // a call from after OpenCL 1.2, which Oclgrind does not have

    // Faults.
    NOTE_IGNORED,           // NUMBER: the error code. OTHER: the call that relied on this one
    NOTE_NULL_HANDLE,       // TEXT: the type that the call wants
    NOTE_BAD_HANDLE,        // likewise. OTHER: what made it, if it is an object of another type
    NOTE_RELEASED_HANDLE,   // likewise. OTHER: the last release
    NOTE_RELEASED_ARGUMENT, // TEXT: the parameter. OTHER: the last release
    NOTE_NOT_AN_ADDRESS,    // TEXT: the parameter. It got a handle in place of that one's address
    NOTE_ARGUMENT_SIZE,     // TEXT: the parameter. NUMBER: the size given
    NOTE_LOCAL_ARGUMENT,    // TEXT: the parameter, which is __local and got a value or no size
    NOTE_NO_VALUE,          // TEXT: the parameter, which is not __local and got NULL
    NOTE_UNSET_ARGUMENT,    // TEXT: the parameter
    NOTE_GLOBAL_SIZE,       // NUMBER: that size, which is 0 or was negative
    NOTE_LOCAL_SIZE,        // a local size is 0
    NOTE_LITTLE_ROOM,       // a query was given less room than its answer takes. NUMBER: that size

    // Debts. NUMBER is 1, or -1 to pay one off. What is still owed at the end is a fault, so the
    // layer has nothing to do when a program ends, however it ends.
    NOTE_OWES_RELEASE, // TEXT: the type of the object made
    NOTE_OWES_WAIT,    // a read or a map that does not block
    NOTE_OWES_RETRY,   // a read or a query of a time that failed, or a launch that was then awaited
    NOTE_KINDS
} NoteKind;

#endif
