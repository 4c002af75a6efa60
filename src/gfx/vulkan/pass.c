// Passes and draw calls, and the table of the back end's functions.
#include "gfx/vulkan/vulkan.h"

static sc_vulkan_image *image_of(const sc_gfx *gfx, sc_gfx_texture texture) {
    return sc_gfx_resource_of(gfx, texture.id)->native;
}

static VkBuffer buffer_of(const sc_gfx *gfx, sc_gfx_slice slice) {
    return ((const sc_vulkan_buffer *)sc_gfx_resource_of(gfx, slice.buffer.id)->native)->buffer;
}

static bool is_multisampled(const sc_gfx *gfx, sc_gfx_texture texture) {
    return sc_gfx_resource_of(gfx, texture.id)->texture.multisampled;
}

static VkRenderingAttachmentInfo attach(sc_gfx *gfx, sc_gfx_texture texture, bool keep) {
    if (!texture.id) return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO};
    sc_vulkan_image *image = image_of(gfx, texture);
    if (!keep) image->layout = VK_IMAGE_LAYOUT_UNDEFINED;
    sc_vulkan_change_layout(gfx->device, image, VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL);
    return (VkRenderingAttachmentInfo){
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = image->view,
        .imageLayout = image->layout,
        .loadOp = keep ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
    };
}

static void begin_pass(sc_gfx *gfx, sc_gfx_rect whole) {
    sc_vulkan *vulkan = gfx->device;
    const sc_gfx_pass *pass = &gfx->pass;
    VkRenderingAttachmentInfo color = attach(gfx, pass->color, pass->keep_color);
    VkRenderingAttachmentInfo depth = attach(gfx, pass->depth, pass->keep_depth);
    color.clearValue.color =
        (VkClearColorValue){{pass->clear.r, pass->clear.g, pass->clear.b, pass->clear.a}};
    if (pass->resolve.id) {
        VkRenderingAttachmentInfo resolve = attach(gfx, pass->resolve, false);
        color.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
        color.resolveImageView = resolve.imageView;
        color.resolveImageLayout = resolve.imageLayout;
    }
    VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea.extent = {whole.width, whole.height},
        .layerCount = 1,
        .colorAttachmentCount = pass->color.id != 0,
        .pColorAttachments = &color,
        .pDepthAttachment = pass->depth.id ? &depth : NULL,
    };
    vkCmdBeginRendering(vulkan->frame->commands, &info);
}

static void end_pass(sc_gfx *gfx) {
    sc_vulkan *vulkan = gfx->device;
    vkCmdEndRendering(vulkan->frame->commands);
    sc_gfx_texture targets[] = {gfx->pass.color, gfx->pass.depth, gfx->pass.resolve};
    for (size_t i = 0; i < SC_COUNT(targets); i++) {
        if (!targets[i].id || is_multisampled(gfx, targets[i])) continue;
        sc_vulkan_change_layout(vulkan, image_of(gfx, targets[i]), VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    }
}

static void set_viewport(sc_gfx *gfx, sc_gfx_rect rect) {
    sc_vulkan *vulkan = gfx->device;
    VkViewport viewport = {(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height, 0, 1};
    VkRect2D scissor = {{(int32_t)rect.x, (int32_t)rect.y}, {rect.width, rect.height}};
    vkCmdSetViewport(vulkan->frame->commands, 0, 1, &viewport);
    vkCmdSetScissor(vulkan->frame->commands, 0, 1, &scissor);
}

static void push_bindings(sc_gfx *gfx, const sc_gfx_draw_call *call, uint32_t used) {
    sc_vulkan *vulkan = gfx->device;
    VkWriteDescriptorSet writes[SC_GFX_BINDINGS];
    VkDescriptorBufferInfo buffers[SC_GFX_UNIFORM_SLOTS];
    VkDescriptorImageInfo images[SC_GFX_TEXTURE_SLOTS];
    uint32_t count = 0;
    SC_BITS(i, used) {
        VkWriteDescriptorSet write = {
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstBinding = (uint32_t)i, .descriptorCount = 1};
        if (i < SC_GFX_UNIFORM_SLOTS) {
            sc_gfx_slice slice = call->uniforms[i];
            if (sc_gfx_same_slice(slice, gfx->previous.uniforms[i])) continue;
            buffers[i] = (VkDescriptorBufferInfo){buffer_of(gfx, slice), slice.offset, slice.size};
            write.descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
            write.pBufferInfo = &buffers[i];
        } else {
            size_t slot = i - SC_GFX_UNIFORM_SLOTS;
            sc_gfx_binding binding = call->textures[slot];
            if (sc_gfx_same_binding(binding, gfx->previous.textures[slot])) continue;
            const sc_vulkan_image *image = image_of(gfx, binding.texture);
            images[slot] = (VkDescriptorImageInfo){
                vulkan->samplers[binding.filter][binding.wrap_u][binding.wrap_v], image->view, image->layout};
            write.descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
            write.pImageInfo = &images[slot];
        }
        writes[count++] = write;
    }
    if (!count) return;
    vkCmdPushDescriptorSetKHR(vulkan->frame->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                              vulkan->pipeline_layout, 0, count, writes);
}

static void draw(sc_gfx *gfx, const sc_gfx_draw_call *call) {
    VkCommandBuffer commands = ((sc_vulkan *)gfx->device)->frame->commands;
    const sc_gfx_resource *pipeline = sc_gfx_resource_of(gfx, call->pipeline.id);
    const sc_gfx_draw_call *previous = &gfx->previous;
    bool fresh = !previous->pipeline.id;
    if (fresh) vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *(VkPipeline *)pipeline->native);
    if (fresh || call->cull_back != previous->cull_back || call->mirrored != previous->mirrored) {
        vkCmdSetCullMode(commands, call->cull_back ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE);
        vkCmdSetFrontFace(commands,
                          call->mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    }
    push_bindings(gfx, call, pipeline->pipeline.bindings);

    for (uint32_t i = 0; i < SC_GFX_VERTEX_SLOTS; i++) {
        sc_gfx_slice slice = call->vertices[i];
        if (!pipeline->pipeline.desc->slots[i].stride || sc_gfx_same_slice(slice, previous->vertices[i]))
            continue;
        vkCmdBindVertexBuffers(commands, i, 1, (VkBuffer[]){buffer_of(gfx, slice)},
                               (VkDeviceSize[]){slice.offset});
    }
    if (!call->indices.buffer.id) {
        vkCmdDraw(commands, call->count, call->instances, 0, 0);
        return;
    }
    if (call->indices.buffer.id != previous->indices.buffer.id) {
        vkCmdBindIndexBuffer(commands, buffer_of(gfx, call->indices), 0, VK_INDEX_TYPE_UINT32);
    }
    vkCmdDrawIndexed(commands, call->count, call->instances, call->indices.offset / sizeof(uint32_t), 0, 0);
}

const sc_gfx_backend sc_vulkan_backend = {
    .start = sc_vulkan_start,
    .stop = sc_vulkan_stop,
    .end_frame = sc_vulkan_end_frame,
    .create_buffer = sc_vulkan_create_buffer,
    .create_texture = sc_vulkan_create_texture,
    .create_pipeline = sc_vulkan_create_pipeline,
    .destroy = sc_vulkan_destroy,
    .map_stream = sc_vulkan_map_stream,
    .write_buffer = sc_vulkan_write_buffer,
    .write_texture = sc_vulkan_write_texture,
    .read_texture = sc_vulkan_read_texture,
    .begin_pass = begin_pass,
    .set_viewport = set_viewport,
    .draw = draw,
    .end_pass = end_pass,
};
