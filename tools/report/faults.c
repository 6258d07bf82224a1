#include "faults.h"

static const struct {
    const char *name, *phrase;
} FAULTS[FAULT_KINDS] = {
    [FAULT_NONE] = {"none", ""},
    [FAULT_FILE] = {"file", "the file cannot be used"},
    [FAULT_BUILD] = {"build", "it does not compile"},
    [FAULT_SIGNATURE] = {"signature", "the signature is not the one asked for"},
    [FAULT_API] = {"api", "an OpenCL call failed"},
    [FAULT_CRASH] = {"crash", "a crash"},
    [FAULT_TIMEOUT] = {"timeout", "it timed out"},
    [FAULT_OUTPUT] = {"output", "too much output"},
    [FAULT_MEMORY] = {"memory", "too much memory"},
    [FAULT_EXIT] = {"exit", "an early exit"},
    [FAULT_VALUES] = {"values", "wrong values"},
    [FAULT_LEAK] = {"leak", "a leaked object"},
    [FAULT_ORDER] = {"order", "a missing wait"},
    [FAULT_RULE] = {"rule", "not what the task asks for"},
    [FAULT_OUT_OF_BOUNDS] = {"out-of-bounds", "out of bounds"},
    [FAULT_ACCESS] = {"access", "a forbidden access"},
    [FAULT_DIVISION] = {"division", "a division by zero"},
    [FAULT_DIVERGENCE] = {"divergence", "a divergent barrier"},
    [FAULT_RACE] = {"race", "a data race"},
    [FAULT_UNINITIALISED] = {"uninitialised", "an uninitialised value"},
    [FAULT_BUDGET] = {"budget", "right, but over its budget"},
};

const char *fault_name(Fault fault)
{
    return FAULTS[fault].name;
}

Fault fault_named(const char *name)
{
    Fault fault = FAULT_KINDS - 1;
    while (fault > FAULT_NONE && strcmp(name, FAULTS[fault].name) != 0)
        fault--;
    return fault;
}

const char *fault_phrase(Fault fault)
{
    return FAULTS[fault].phrase;
}
