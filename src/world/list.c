// Lists live in one heap of 8-byte words. A block is a header word and then 2^class words of items.
// The header holds the class, or while the block is free, the place of the next free one of that class.
#include "world/state.h"

void *sc_list_items(const sc_world *world, sc_list list) {
    return list.place ? &world->list_heap.items[list.place] : NULL;
}

static size_t room_in(const sc_world *world, sc_list list) {
    return list.place ? sizeof(uint64_t) << world->list_heap.items[list.place - 1] : 0;
}

static uint32_t take_block(sc_world *world, size_t bytes) {
    uint32_t size_class = 1;
    while ((uint64_t)sizeof(uint64_t) << size_class < bytes) size_class++;
    SC_ASSERT(size_class < SC_LIST_CLASSES - 4, "a list of %zu bytes is too long", bytes);

    uint32_t place = world->free_lists[size_class];
    if (place) {
        world->free_lists[size_class] = (uint32_t)world->list_heap.items[place - 1];
    } else {
        place = world->list_heap.count + 1;
        SC_RESIZE(world->list_heap, (size_t)place + ((size_t)1 << size_class));
    }
    world->list_heap.items[place - 1] = size_class;
    return place;
}

static void give_back_block(sc_world *world, uint32_t place) {
    if (!place) return;
    uint64_t *header = &world->list_heap.items[place - 1], size_class = *header;
    *header = world->free_lists[size_class];
    world->free_lists[size_class] = place;
}

// Returns a copy of the list in a new block, with room for `bytes`.
static sc_list copied_to_new_block(sc_world *world, sc_list list, size_t item_size, size_t bytes) {
    sc_list moved = {list.count, take_block(world, bytes)};
    if (list.count) memcpy(sc_list_items(world, moved), sc_list_items(world, list), list.count * item_size);
    return moved;
}

void *sc_list_append(sc_world *world, sc_list *list, size_t item_size, uint32_t count) {
    size_t used = list->count * item_size, added = count * item_size;
    if (used + added > room_in(world, *list) || !list->place) {
        sc_assert_alone(world, "grow a list");
        uint32_t old_place = list->place;
        *list = copied_to_new_block(world, *list, item_size, used + added);
        give_back_block(world, old_place);
    }
    list->count += count;
    return memset((char *)sc_list_items(world, *list) + used, 0, added);
}

void sc_free_lists(sc_world *world, const sc_layout *layout, void *value) {
    SC_ITEMS(field, layout->lists)
        give_back_block(world, ((sc_list *)((char *)value + field->offset))->place);
}

void sc_copy_lists(sc_world *world, const sc_layout *layout, void *value) {
    SC_ITEMS(field, layout->lists) {
        sc_list *list = (sc_list *)((char *)value + field->offset);
        size_t size = field->item->size;
        *list = list->count ? copied_to_new_block(world, *list, size, list->count * size) : (sc_list){0};
    }
}
