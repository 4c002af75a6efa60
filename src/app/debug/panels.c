// The debug views that are tables of text: the time in each system, and the fields of an entity.
#include "app/cli/values.h"
#include "app/debug/debugger.h"
#include "base/sort.h"
#include "stage/paint.h"
#include "stage/subsystem.h"

#include <scoria/physics.h>

static const float LINE = 17, MARGIN = 10; // points

void sc_draw_debug_panel(sc_stage *stage, sc_vec2 anchor, const char *left_column, const char *right_column) {
    float margin = MARGIN * sc_point_size(stage);
    sc_text_layout_desc left = {.height = LINE * sc_point_size(stage), .color = {1, 1, 1, 1}}, right = left;
    right.align = 1;
    right.color = (sc_color){1, 0.75f, 0.25f, 1};
    sc_vec2 left_size = sc_measure_text(stage, &left, left_column), screen = sc_screen_pixels(stage);
    float right_width = sc_measure_text(stage, &right, right_column).x;
    sc_vec2 size = sc_v2(left_size.x + right_width + 4 * margin, left_size.y + 2 * margin);
    sc_vec2 corner = sc_v2(sc_lerp(margin, screen.x - size.x - margin, anchor.x),
                           sc_lerp(margin, screen.y - size.y - margin, anchor.y));
    sc_paint_rect(stage,
                  &(sc_canvas_rect){corner, size, {0.005f, 0.005f, 0.01f, 0.88f}, .radius = margin / 2});
    sc_paint_text(stage, &left, sc_v2(corner.x + margin, corner.y + margin), left_column);
    sc_paint_text(stage, &right, sc_v2(corner.x + size.x - margin - right_width, corner.y + margin),
                  right_column);
}

static bool takes_longer(const void *a, const void *b) {
    return ((const sc_system_time *)a)->seconds > ((const sc_system_time *)b)->seconds;
}

void sc_draw_system_times(sc_stage *stage, const sc_system_time *times, uint32_t count) {
    enum { MOST_ROWS = 14 };
    sc_system_time *sorted = SC_NEW(sc_system_time, 2 * (size_t)count);
    double total = 0;
    for (uint32_t i = 0; i < count; i++) total += (sorted[i] = times[i]).seconds;
    sc_sort(sorted, count, sizeof *sorted, sorted + count, takes_longer);

    sc_bytes names = {0}, values = {0};
    sc_bytes_print(&names, "A whole tick");
    sc_bytes_print(&values, "%.3f ms", total * 1e3);
    for (uint32_t i = 0; i < SC_MIN(count, MOST_ROWS); i++) {
        if (sorted[i].name) sc_bytes_print(&names, "\n    %s", sorted[i].name);
        if (!sorted[i].name) sc_bytes_print(&names, "\n    no .name, in phase %d", sorted[i].phase);
        sc_bytes_print(&values, "\n%.3f ms", sorted[i].seconds * 1e3);
    }
    sc_draw_debug_panel(stage, sc_v2(0, 0), (char *)names.items, (char *)values.items);
    SC_RELEASE(names);
    SC_RELEASE(values);
    free(sorted);
}

// ---- Fields

static void print_value(sc_bytes *text, const sc_world *world, const sc_field *field, const void *value) {
    if (field->kind >= SC_KIND_FLOAT && field->kind <= SC_KIND_QUAT) {
        for (size_t i = 0; i < field->size / sizeof(float); i++) {
            sc_bytes_print(text, "%s%g", i ? ", " : "", round(((const float *)value)[i] * 100.0) / 100 + 0.0);
        }
    } else {
        sc_json_value(text, world, field, value);
    }
}

// Arrays, lists and records are the engine's bookkeeping more often than not, and `sim --watch` has them.
static void print_component(sc_bytes *text, const sc_world *world, const sc_type *type,
                            const char *component) {
    enum { LONGEST_LINE = 64 };
    uint32_t line_start = text->count;
    sc_bytes_print(text, "\n%s:", sc_type_name(type));
    for (uint32_t i = 0; i < type->field_count; i++) {
        const sc_field *field = &type->fields[i];
        if (field->form != SC_FORM_SINGLE || field->kind == SC_KIND_RECORD) continue;
        if (text->count - line_start > LONGEST_LINE) {
            line_start = text->count;
            sc_bytes_print(text, "\n     ");
        }
        sc_bytes_print(text, "   %s ", field->name);
        print_value(text, world, field, component + field->offset);
    }
}

void sc_draw_fields_at(sc_stage *stage, sc_vec2 pixel) {
    const sc_world *world = sc_stage_world(stage);
    const sc_view *view = sc_player_view(stage, sc_first_local_player(stage));
    sc_ray sight = sc_ray_through_pixel(stage, pixel);
    sc_query_hit hit;
    const sc_query_filter filter = {.ignore = view ? view->hidden : SC_NO_ENTITY};
    if (!sc_raycast(world, (sc_ray){sight.origin, sight.direction, 1000}, &filter, &hit)) {
        sc_draw_debug_panel(stage, sc_v2(1, 0), "Point at something solid to see its fields", "");
        return;
    }
    sc_bytes text = {0};
    sc_bytes_print(&text, "%s (entity %u)", sc_name_of(world, hit.owner), hit.owner.index);
    for (const sc_type *const *type = sc_world_types(world); *type; type++) {
        const void *component = sc_read_type(world, hit.owner, *type);
        if (component && *type != &sc_label_type) print_component(&text, world, *type, component);
    }
    sc_bytes_print(&text, "%s", ""); // JSON is appended without a NUL
    sc_draw_debug_panel(stage, sc_v2(1, 0), (char *)text.items, "");
    SC_RELEASE(text);

    float radius = 5 * sc_point_size(stage);
    sc_paint_rect(stage, &(sc_canvas_rect){sc_v2(pixel.x - radius, pixel.y - radius),
                                           sc_v2(2 * radius, 2 * radius),
                                           {1, 0.75f, 0.25f, 1},
                                           .radius = radius,
                                           .outline = radius / 3});
}
