// Picks the fuzzer that SCORIA_FUZZER names, and writes its seeds and its dictionary to the working folder.
#include "base/file.h"
#include "base/text.h"
#include "fuzz.h"

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

static const fuzzer *chosen;
static sc_bytes dictionary, seed_list; // a list, since the order of a folder differs between machines

sc_bytes read_whole(const char *path) {
    sc_bytes contents = {0};
    sc_error error;
    SC_ASSERT(sc_file_read(path, INT32_MAX, &contents, &error), "%s", error.message);
    return contents;
}

// Unlike sc_file_write, it does not wait for the disk.
void write_whole(const char *path, const void *data, size_t size) {
    remove(path);
    FILE *file = fopen(path, "wb");
    SC_ASSERT(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, "cannot write %s", path);
}

void write_sealed(const char *path, const char *signature, const void *contents, size_t size) {
    const uint32_t version_and_size[] = {1, (uint32_t)size};
    sc_bytes file = {0};
    sc_bytes_print(&file, "%s", signature);
    SC_WRITE(&file, version_and_size);
    sc_bytes_write(&file, contents, size);
    uint64_t checksum = sc_hash_bytes(0, file.items, file.count);
    SC_WRITE(&file, checksum);
    write_whole(path, file.items, file.count);
    SC_RELEASE(file);
}

void add_seed(const void *data, size_t size) {
    static int count;
    char *path = sc_format("seeds/%d", count++);
    write_whole(path, data, size);
    sc_bytes_print(&seed_list, "%s%s", seed_list.count ? "," : "", path);
    free(path);
}

void add_seed_file(const char *path) {
    sc_bytes contents = read_whole(path);
    add_seed(contents.items, contents.count);
    SC_RELEASE(contents);
}

void add_seed_inside(const char *path) {
    sc_bytes file = read_whole(path);
    add_seed(file.items + HEAD, file.count - HEAD - TAIL);
    SC_RELEASE(file);
}

void add_words(const char *words) {
    sc_bytes_print(&dictionary, "\"");
    for (const uint8_t *letter = (const uint8_t *)words; *letter; letter++) {
        if (*letter == ' ')
            sc_bytes_print(&dictionary, "\"\n\"");
        else
            sc_bytes_print(&dictionary, "\\x%02x", *letter);
    }
    sc_bytes_print(&dictionary, "\"\n");
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    const fuzzer *const fuzzers[] = {&gltf_fuzzer,     &properties_fuzzer, &grid_fuzzer,      &script_fuzzer,
                                     &settings_fuzzer, &save_fuzzer,       &recording_fuzzer, &pack_fuzzer,
                                     &packets_fuzzer,  &snapshot_fuzzer,   &relay_fuzzer,     &slot_fuzzer,
                                     &light_fuzzer};
    const char *name = getenv("SCORIA_FUZZER");
    for (size_t i = 0; name && i < SC_COUNT(fuzzers); i++) {
        if (strcmp(name, fuzzers[i]->name) == 0) chosen = fuzzers[i];
    }
    SC_ASSERT(chosen, "SCORIA_FUZZER names no fuzzer: use tools/fuzz");

    sc_error error;
    SC_ASSERT(sc_folder_create("seeds", &error), "%s", error.message);
    chosen->sow();
    write_whole("dictionary", dictionary.items, dictionary.count);
    write_whole("seed-list", seed_list.items, seed_list.count);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    chosen->run(data, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    sc_random random = sc_random_seeded(seed);
    return chosen->mutate(data, size, room, &random);
}
