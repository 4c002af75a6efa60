// A game's own component, action and event, wired up in a level. A tap drips into a tank, and stepping on
// the plate pumps in more. When the tank overflows, the gate opens.
#include <scoria/scoria.h>

struct tank {
    float capacity, litres;
};
SC_TYPE(tank, "Takes `pour`, and sends `overflow`", //
        SC_PROP(capacity, "In litres", .initial = {10}, .range = {0, 1000}),
        SC_FIELD(litres, "What it holds"));

struct overflow {
    sc_entity entity;
};
SC_TYPE(overflow, "A tank is too full, and empties", SC_FIELD(entity, "The tank"));

static void pour(sc_world *world, const sc_call *call) {
    struct tank *tank = sc_get(world, call->target, tank);
    tank->litres += call->number;
    if (tank->litres <= tank->capacity) return;
    tank->litres = 0;
    sc_send(world, overflow, call->target);
}

static void show_tanks(const sc_world *world, sc_stage *stage) {
    SC_EACH(world, entity, &tank_type) {
        const struct tank *tank = sc_read(world, entity, tank);
        sc_draw_text(stage, &(sc_text_style){.position = {20, 20}}, "%g of %g litres", tank->litres,
                     tank->capacity);
    }
}

// In Blender, these would be objects with custom properties.
static void make_level(sc_library *library) {
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_node nodes[] = {
        {"Floor", .mesh = box, .position = {0, 0, -0.5f}, .scale = {20, 20, 1}},
        {"Player", .position = {0, -6, 0}, .rotation = sc_facing(0),
         .properties = SC_PROPERTIES({"player", "true"})},
        {"Tap", .properties = SC_PROPERTIES({"timer.loop", "true"}, {"on.timeout", "Tank: pour"})},
        {"Plate", .mesh = box, .scale = {2, 2, 0.1f},
         .properties = SC_PROPERTIES({"trigger", "true"}, {"visible", "true"}, {"on.enter", "Tank: pour 3"})},
        {"Tank", .mesh = box, .position = {3, 3, 1}, .scale = {1, 1, 2},
         .properties =
             SC_PROPERTIES({"tank.capacity", "5"}, {"on.overflow", "Gate: open; Gate: close after 3"})},
        {"Gate", .mesh = box, .position = {0, 5, 1.5f}, .scale = {3, 0.3f, 3},
         .properties = SC_PROPERTIES({"mover.offset", "0, 0, 2.5"})},
    };
    sc_library_add_model(library, "yard", &(sc_model){.nodes = nodes, .node_count = SC_COUNT(nodes)});
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Wiring",
        .level = "yard",
        .make_assets = make_level,
        .types = SC_TYPES(&tank_type),
        .events = SC_TYPES(&overflow_type),
        .actions = SC_ACTIONS({"pour", "Pours litres into a tank", pour, SC_TAKES_NUMBER, .optional = true,
                               .usual = 1, .needs = &tank_type}),
        .presenters = SC_PRESENTERS(show_tanks),
    };
    return sc_run(&game, argc, argv);
}
