// The few calls with which the data of a page is built. Whoever links this folder defines them:
// xray with Jansson, and the browser with JavaScript's own values. None of them returns a failure.
#ifndef LANES_JSON_H
#define LANES_JSON_H

#include <stdbool.h>
#include <stdint.h>

typedef struct json_t json_t;

json_t *object_json(void);
json_t *array_json(void);
json_t *count_json(uint64_t count);
json_t *real_json(double number);
json_t *text_json(const char *text); // it need not be valid UTF-8
json_t *flag_json(bool flag);
json_t *null_json(void);

// The object or the array takes over the value.
void put(json_t *object, const char *key, json_t *value);
void push(json_t *array, json_t *value);

#endif
