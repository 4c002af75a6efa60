// Batches the 2D canvas's rectangles by texture, and draws them.
#include "stage/draw/canvas.h"

void sc_canvas_release(sc_canvas *canvas) {
    SC_RELEASE(canvas->instances);
    SC_RELEASE(canvas->runs);
}

void sc_canvas_clear(sc_canvas *canvas) { canvas->instances.count = canvas->runs.count = 0; }

void sc_canvas_add(sc_canvas *canvas, const sc_canvas_rect *rect, sc_gfx_texture texture) {
    sc_gfx_binding image = {.texture = texture, .filter = rect->unfiltered ? SC_GFX_NEAREST : SC_GFX_SMOOTH};
    const sc_canvas_batch *last = canvas->runs.count ? &SC_LAST(canvas->runs) : NULL;
    if (!last || last->image.texture.id != texture.id || last->image.filter != image.filter) {
        SC_PUSH(canvas->runs, (sc_canvas_batch){image, 0});
    }
    SC_LAST(canvas->runs).count++;

    float radius = sc_min(rect->radius, sc_min(rect->size.x, rect->size.y) / 2);
    SC_PUSH(canvas->instances, (sc_canvas_instance){rect->corner, rect->size, sc_uvs_or_whole(rect->uvs),
                                                    rect->color, rect->angle, radius, rect->outline});
}

void sc_canvas_cover(sc_canvas *canvas, sc_canvas *top) {
    SC_ITEMS(instance, top->instances) SC_PUSH(canvas->instances, *instance);
    SC_ITEMS(run, top->runs) SC_PUSH(canvas->runs, *run);
    sc_canvas_clear(top);
}

void sc_canvas_draw(const sc_canvas *canvas, sc_gfx *gfx, const sc_pipelines *pipelines,
                    sc_vec2 screen_size) {
    if (!canvas->instances.count) return;
    sc_vec4 uniforms = {screen_size.x, screen_size.y, 0, 0};
    sc_gfx_draw_call call = {.pipeline = pipelines->canvas_rects, .count = 6};
    call.uniforms[0] = sc_gfx_stream(gfx, &uniforms, sizeof uniforms);
    call.vertices[0] =
        sc_gfx_stream(gfx, canvas->instances.items, canvas->instances.count * sizeof(sc_canvas_instance));
    SC_ITEMS(run, canvas->runs) {
        call.textures[0] = run->image;
        call.instances = run->count;
        call.vertices[0].size = run->count * sizeof(sc_canvas_instance);
        sc_gfx_draw(gfx, &call);
        call.vertices[0].offset += call.vertices[0].size;
    }
}
