// Layers: clips that play over an animation's own, each with its own time, mask and fade. pose.c applies
// them.
#include "animation/animation.h"
#include "base/text.h"

enum { MOST_LAYERS = 8 }; // beyond this, the oldest gives way: one that is fading out, if there is any

SC_TYPE(sc_clip_layer, "A clip that plays over the animation's own", //
        SC_FIELD(playback, "Its clip and time", .record = &sc_playback_type),
        SC_FIELD(mask, "The bones that it moves"), SC_FIELD(weight, "How much it shows"),
        SC_FIELD(speed, "Of its playback"), SC_FIELD(additive, "It adds to what is below it"),
        SC_FIELD(stopping, "It is fading out"));

SC_TYPE(sc_clip_layers, "The layers of an animation", //
        SC_FIELD_LIST(items, sc_clip_layer, "From the bottom up", .record = &sc_clip_layer_type));

static sc_clip_layer *layers_of(sc_world *world, sc_entity entity, uint32_t *count) {
    const sc_clip_layers *layers = sc_get(world, entity, sc_clip_layers);
    *count = layers ? layers->items.count : 0;
    return layers ? sc_list_get(world, layers->items, sc_clip_layer) : NULL;
}

static void remove_layer(sc_world *world, sc_entity entity, uint32_t index) {
    sc_list *list = &sc_get(world, entity, sc_clip_layers)->items;
    sc_clip_layer *items = sc_list_get(world, *list, sc_clip_layer);
    memmove(items + index, items + index + 1, (--list->count - index) * sizeof *items);
}

void sc_push_layer(sc_world *world, sc_entity entity, sc_clip_layer layer) {
    uint32_t count, oldest = 0;
    const sc_clip_layer *items = layers_of(world, entity, &count);
    while (oldest < count && !items[oldest].stopping) oldest++;
    if (count >= MOST_LAYERS) remove_layer(world, entity, oldest < count ? oldest : 0);
    *sc_list_push(world, &sc_add(world, entity, sc_clip_layers)->items, sc_clip_layer) = layer;
}

void sc_play_layer(sc_world *world, sc_entity entity, const sc_layer_desc *desc) {
    SC_ASSERT(desc->clip, "sc_play_layer needs a .clip");
    SC_ASSERT(sc_is_finite(desc->weight) && sc_is_finite(desc->speed),
              "a layer's weight or speed is not finite");
    sc_add(world, entity, sc_animation);
    sc_clip_layer layer = {
        .playback = {.clip = sc_intern(world, desc->clip), .loop = desc->loop},
        .mask = sc_intern(world, desc->mask ? desc->mask : ""),
        .weight = desc->weight != 0 ? sc_clamp(desc->weight, 0, 1) : 1,
        .speed = desc->speed != 0 ? desc->speed : 1,
        .additive = desc->additive,
    };
    uint32_t count;
    sc_clip_layer *items = layers_of(world, entity, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!sc_same_name(items[i].playback.clip, layer.playback.clip)) continue;
        if (desc->loop && items[i].playback.loop) {
            layer.playback = items[i].playback;
            items[i] = layer;
            return;
        }
        items[i].stopping = true;
    }
    sc_push_layer(world, entity, layer);
}

void sc_stop_layer(sc_world *world, sc_entity entity, const char *clip) {
    uint32_t count;
    sc_clip_layer *items = layers_of(world, entity, &count);
    for (uint32_t i = 0; i < count; i++)
        items[i].stopping |= sc_equal_ignoring_case(sc_text(world, items[i].playback.clip), clip);
}

void sc_stop_layers(sc_world *world, sc_entity entity, bool only_automatic) {
    uint32_t count;
    sc_clip_layer *items = layers_of(world, entity, &count);
    for (uint32_t i = 0; i < count; i++) items[i].stopping |= items[i].playback.automatic || !only_automatic;
}

const sc_clip_layer *sc_automatic_layer(const sc_world *world, sc_entity entity) {
    const sc_clip_layers *layers = sc_read(world, entity, sc_clip_layers);
    for (uint32_t i = 0; layers && i < layers->items.count; i++) {
        const sc_clip_layer *layer = &sc_list_read(world, layers->items, sc_clip_layer)[i];
        if (layer->playback.automatic && !layer->stopping) return layer;
    }
    return NULL;
}

static void advance_layer(sc_world *world, sc_entity entity, sc_rig *rig, sc_clip_layer *layer) {
    sc_playback *playback = &layer->playback, before = *playback;
    const sc_rig_clip *clip = sc_rig_clip_of(rig, world, playback);
    if (!clip) sc_warn_of_clip(world, entity, rig, sc_text(world, playback->clip), SC_NAME_NEEDED);
    if (layer->mask.hash && !sc_rig_mask(rig, world, layer->mask) && !sc_name_is(layer->mask, SC_UPPER_BODY))
        sc_warn_of_bone(world, entity, rig, sc_text(world, layer->mask), SC_NAME_NEEDED);

    bool arrives = sc_advance_playback(playback, clip ? sc_rig_clip_length(clip) : 0, layer->speed * SC_TICK);
    playback->blend = sc_approach(playback->blend, layer->stopping ? 0 : 1,
                                  sc_fade_step(sc_read(world, entity, sc_animation)));
    if (layer->stopping) return;
    sc_send_marks(world, entity, rig, &before, playback);
    if (arrives) sc_send(world, sc_played, entity, playback->clip);
    layer->stopping = playback->ended && !playback->loop;
}

void sc_advance_layers(sc_world *world, sc_entity entity, sc_rig *rig) {
    uint32_t count;
    sc_clip_layer *items = layers_of(world, entity, &count);
    for (uint32_t i = 0; i < count; i++) advance_layer(world, entity, rig, &items[i]);
    for (uint32_t i = count; i-- > 0;) {
        if (items[i].stopping && items[i].playback.blend <= 0) remove_layer(world, entity, i);
    }
    if (sc_read(world, entity, sc_clip_layers)->items.count == 0) sc_remove(world, entity, sc_clip_layers);
}
