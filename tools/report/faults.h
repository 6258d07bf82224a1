// The names of the faults.
#ifndef REPORT_FAULTS_H
#define REPORT_FAULTS_H

#include "screen.h"
#include "verdict.h"

const char *fault_name(Fault fault);   // one word that never changes, such as "race"; store this
Fault fault_named(const char *name);   // or FAULT_NONE
const char *fault_phrase(Fault fault); // "a data race"

#endif
