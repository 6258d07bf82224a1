// An assignment file. docs/teaching.md describes the format.
#ifndef CLASSROOM_ASSIGNMENT_H
#define CLASSROOM_ASSIGNMENT_H

#include "catalog.h"
#include "faults.h"
#include "support.h"

typedef int64_t Points; // in hundredths, so that sums are exact

enum { POINT = 100, TITLE_SIZE = 180 };

#define NO_POINTS INT64_MIN

// What can earn part of the points: each Fault, and a pass with fewer than three stars.
enum { ONE_STAR = FAULT_KINDS, TWO_STARS, SHORTFALLS };

typedef struct {
    const Exercise *exercise;
    Points points;
    Points parts[SHORTFALLS]; // NO_POINTS where the file names none
} Item;

typedef struct {
    char path[PATH_SIZE]; // "" if there is no file
    char title[TITLE_SIZE];
    uint64_t seed;
    bool has_seed; // else it is random
    long due;      // YYYYMMDDhhmmss, or 0
    Points late_penalty;
    int time_limit; // CPU seconds; 0 for the judge's own
    Catalog catalog;
    Item *items;
    size_t count;
} Assignment;

// A NULL path gives the exercises of the five days at one point. A mistake is reported as
// "FILE:LINE: cause".
bool load_assignment(Assignment *assignment, const char *path, char problem[PROBLEM_SIZE]);

Points full_marks(const Assignment *assignment);
bool is_past_due(const Assignment *assignment, long long time);
char *points_text(Points points);                  // "10" or "2.25"; "" for NO_POINTS
Points divide_points(Points points, long divisor); // to the nearest hundredth
Points read_points(const char *text);              // or NO_POINTS
// As YYYYMMDDhhmmss, or 0 if the text does not start with strptime()'s format. `rest` may be NULL.
long read_time(const char *text, const char *format, const char **rest);

#endif
