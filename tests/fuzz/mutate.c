// Mutations that mostly leave a file's framing whole, and so reach the code behind it.
#include "fuzz.h"

#include <math.h>

enum { LONGEST_STRING = 256, WIDEST_WINDOW = 16 }; // bytes

double awkward_number(sc_random *random) {
    static const double awkward[] = {0,    -1,    0.5,   1e-3, 1e-9,  1e-30,      1e-44,       90,   255,
                                     1000, 1e4,   65536, 1e5,  9.9e5, -9.9e5,     1e7,         1e9,  1e19,
                                     9e29, -9e29, 3e38,  1e99, 4e9,   2147483647, -2147483648, 5121, 5125};
    return sc_random_below(random, 2) ? sc_random_below(random, 9) : ONE_OF(random, awkward);
}

size_t mutate_text(uint8_t *data, size_t size, size_t room, sc_random *random) {
    (void)random;
    return LLVMFuzzerMutate(data, size, room);
}

size_t mutate_binary(uint8_t *data, size_t size, size_t room, sc_random *random) {
    if (size <= WIDEST_WINDOW || sc_random_below(random, 16) == 0) return LLVMFuzzerMutate(data, size, room);
    uint8_t *window = data + sc_random_below(random, (uint32_t)size - WIDEST_WINDOW + 1);
    const float reals[] = {NAN, INFINITY, -3e38f, 1e19f, 9e5f, 1e-40f, -1, 0};
    const uint32_t wholes[] = {1, 2, 7, 64, 1 << 20, INT32_MAX, 1u << 31, UINT32_MAX};
    switch (sc_random_below(random, 4)) {
    case 0: memcpy(window, &ONE_OF(random, reals), sizeof(float)); break;
    case 1: memcpy(window, &ONE_OF(random, wholes), sizeof(uint32_t)); break;
    default: LLVMFuzzerMutate(window, WIDEST_WINDOW, WIDEST_WINDOW);
    }
    return size;
}

// ---- JSON

json_t *mutated_string(const char *text) {
    char copy[LONGEST_STRING];
    snprintf(copy, sizeof copy, "%s", *text ? text : " ");
    copy[LLVMFuzzerMutate((uint8_t *)copy, strlen(copy), sizeof copy - 1)] = '\0';
    return json_string(copy);
}

// A member of an object, or an item of an array.
typedef struct place {
    json_t *owner, *value;
    const char *key;
    size_t index;
} place;

typedef SC_ARRAY(place) place_list;

static void list_places(place_list *places, json_t *owner) {
    place next = {.owner = owner};
    json_object_foreach(owner, next.key, next.value) {
        SC_PUSH(*places, next);
        list_places(places, next.value);
    }
    json_array_foreach(owner, next.index, next.value) {
        SC_PUSH(*places, next);
        list_places(places, next.value);
    }
}

static void put(place at, json_t *value) {
    if (at.key)
        json_object_set_new(at.owner, at.key, value);
    else
        json_array_set_new(at.owner, at.index, value);
}

static json_t *changed(const json_t *value, sc_random *random) {
    if (json_is_string(value)) return mutated_string(json_string_value(value));
    double number = awkward_number(random);
    if (sc_random_below(random, 4) == 0) number += json_number_value(value);
    return fabs(number) < 1e15 && number == floor(number) ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

static void change_a_place(json_t *json, sc_random *random) {
    place_list places = {0};
    list_places(&places, json);
    if (places.count == 0) return;
    const place at = places.items[sc_random_below(random, places.count)];
    const place other = places.items[sc_random_below(random, places.count)];
    SC_RELEASE(places);

    uint32_t way = sc_random_below(random, 8);
    if (way == 0 && at.key) {
        json_object_del(at.owner, at.key);
    } else if (way == 1) {
        put(at, json_deep_copy(other.value));
    } else if (json_is_object(at.value) && other.key) {
        json_object_set_new(at.value, other.key, json_deep_copy(other.value));
    } else if (json_is_array(at.value)) {
        json_array_append_new(at.value, json_deep_copy(json_array_get(at.value, 0)));
    } else {
        put(at, changed(at.value, random));
    }
}

size_t replace_with_json(uint8_t *data, size_t size, size_t room, json_t *json) {
    char *text = json_dumps(json, JSON_COMPACT | JSON_REAL_PRECISION(10));
    if (text && strlen(text) < room) size = (size_t)sprintf((char *)data, "%s", text);
    free(text);
    json_decref(json);
    return size;
}

size_t mutate_json(uint8_t *data, size_t size, size_t room, sc_random *random) {
    json_t *json = sc_random_below(random, 16) ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    if (!json) return LLVMFuzzerMutate(data, size, room);
    change_a_place(json, random);
    return replace_with_json(data, size, room, json);
}
