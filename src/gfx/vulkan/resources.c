// Buffers and textures. Between commands, every texture that can be sampled is laid out for that.
#include "gfx/vulkan/vulkan.h"

VkFormat sc_vulkan_format(sc_gfx_format format) {
    static const VkFormat formats[] = {
        [SC_GFX_NO_FORMAT] = VK_FORMAT_UNDEFINED,
        [SC_GFX_RGBA8] = VK_FORMAT_R8G8B8A8_UNORM,
        [SC_GFX_SRGBA8] = VK_FORMAT_R8G8B8A8_SRGB,
        [SC_GFX_RGBA16F] = VK_FORMAT_R16G16B16A16_SFLOAT,
        [SC_GFX_RGBA32F] = VK_FORMAT_R32G32B32A32_SFLOAT,
        [SC_GFX_R32F] = VK_FORMAT_R32_SFLOAT,
        [SC_GFX_DEPTH] = VK_FORMAT_D32_SFLOAT,
    };
    return formats[format];
}

// The first of the allowed types that has these flags, or else the number of types.
static uint32_t find_memory_type(const VkPhysicalDeviceMemoryProperties *properties, uint32_t allowed,
                                 VkMemoryPropertyFlags flags) {
    uint32_t type = 0;
    while (type < properties->memoryTypeCount &&
           (!(allowed >> type & 1) || (properties->memoryTypes[type].propertyFlags & flags) != flags)) {
        type++;
    }
    return type;
}

// Mapped memory is cached if it can be, since instances are sorted straight into it, and scattered writes to
// uncached memory are slow.
static VkDeviceMemory allocate(sc_vulkan *vulkan, VkMemoryRequirements needs, VkMemoryPropertyFlags wanted) {
    VkPhysicalDeviceMemoryProperties properties;
    vkGetPhysicalDeviceMemoryProperties(vulkan->physical, &properties);
    VkMemoryPropertyFlags cached =
        wanted & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : 0;
    uint32_t type = find_memory_type(&properties, needs.memoryTypeBits, wanted | cached);
    // The standard promises a type for each of the two sets of flags that callers ask for.
    if (type == properties.memoryTypeCount)
        type = find_memory_type(&properties, needs.memoryTypeBits, wanted);
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = needs.size,
                                 .memoryTypeIndex = type};
    VkDeviceMemory memory;
    SC_VK(vkAllocateMemory(vulkan->device, &info, NULL, &memory));
    return memory;
}

// ---- Buffers

static sc_vulkan_buffer make_buffer(sc_vulkan *vulkan, VkDeviceSize size, bool mapped) {
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    };
    sc_vulkan_buffer buffer = {0};
    SC_VK(vkCreateBuffer(vulkan->device, &info, NULL, &buffer.buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(vulkan->device, buffer.buffer, &needs);
    VkMemoryPropertyFlags shared = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    buffer.memory = allocate(vulkan, needs, mapped ? shared : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    SC_VK(vkBindBufferMemory(vulkan->device, buffer.buffer, buffer.memory, 0));
    if (mapped)
        SC_VK(vkMapMemory(vulkan->device, buffer.memory, 0, VK_WHOLE_SIZE, 0, (void **)&buffer.mapped));
    return buffer;
}

static void retire_buffer(sc_vulkan *vulkan, const sc_vulkan_buffer *buffer) {
    sc_vulkan_retire(vulkan, (sc_vulkan_remains){.buffer = buffer->buffer, .memory = buffer->memory});
}

void *sc_vulkan_create_buffer(sc_gfx *gfx, const sc_gfx_resource *resource) {
    sc_vulkan_buffer *buffer = SC_NEW(sc_vulkan_buffer, 1);
    *buffer = make_buffer(gfx->device, resource->buffer.size, resource->buffer.usage == SC_GFX_STREAM);
    return buffer;
}

static const sc_vulkan_buffer *buffer_of(const sc_gfx *gfx, sc_gfx_slice slice) {
    return sc_gfx_resource_of(gfx, slice.buffer.id)->native;
}

void *sc_vulkan_map_stream(sc_gfx *gfx, sc_gfx_slice slice) {
    return buffer_of(gfx, slice)->mapped + slice.offset;
}

void sc_vulkan_write_buffer(sc_gfx *gfx, sc_gfx_slice slice, const void *data) {
    sc_vulkan *vulkan = gfx->device;
    const sc_vulkan_buffer *buffer = buffer_of(gfx, slice);
    if (buffer->mapped) {
        memcpy(sc_vulkan_map_stream(gfx, slice), data, slice.size);
        return;
    }
    sc_gfx_slice staged = sc_gfx_stream(gfx, data, slice.size);
    VkBufferCopy copy = {.srcOffset = staged.offset, .dstOffset = slice.offset, .size = slice.size};
    sc_vulkan_barrier(vulkan);
    vkCmdCopyBuffer(vulkan->frame->commands, buffer_of(gfx, staged)->buffer, buffer->buffer, 1, &copy);
    sc_vulkan_barrier(vulkan);
}

// ---- Textures

static VkImageUsageFlags usage_of(const sc_gfx_texture_desc *desc) {
    VkImageUsageFlags usage = desc->multisampled ? 0 : VK_IMAGE_USAGE_SAMPLED_BIT;
    if (desc->format == SC_GFX_DEPTH) return usage | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    return usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
           (desc->target ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT : VK_IMAGE_USAGE_TRANSFER_DST_BIT);
}

void *sc_vulkan_create_texture(sc_gfx *gfx, const sc_gfx_texture_desc *desc) {
    sc_vulkan *vulkan = gfx->device;
    sc_vulkan_image *image = SC_NEW(sc_vulkan_image, 1);
    image->aspect = desc->format == SC_GFX_DEPTH ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = sc_vulkan_format(desc->format),
        .extent = {desc->width, desc->height, 1},
        .mipLevels = sc_gfx_mip_levels(desc),
        .arrayLayers = 1,
        .samples = desc->multisampled ? SC_GFX_SAMPLES : 1,
        .usage = usage_of(desc),
    };
    SC_VK(vkCreateImage(vulkan->device, &info, NULL, &image->image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(vulkan->device, image->image, &needs);
    image->memory = allocate(vulkan, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    SC_VK(vkBindImageMemory(vulkan->device, image->image, image->memory, 0));

    VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = info.format,
        .subresourceRange = {.aspectMask = image->aspect, .levelCount = info.mipLevels, .layerCount = 1},
    };
    SC_VK(vkCreateImageView(vulkan->device, &view, NULL, &image->view));
    if (!desc->multisampled) sc_vulkan_change_layout(vulkan, image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return image;
}

static VkImageSubresourceLayers mip_level(uint32_t level) {
    return (VkImageSubresourceLayers){
        .aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .mipLevel = level, .layerCount = 1};
}

static VkOffset3D mip_corner(const sc_gfx_texture_desc *desc, uint32_t level) {
    return (VkOffset3D){(int32_t)SC_MAX(desc->width >> level, 1), (int32_t)SC_MAX(desc->height >> level, 1),
                        1};
}

void sc_vulkan_write_texture(sc_gfx *gfx, const sc_gfx_resource *texture, sc_gfx_rect rect,
                             const void *pixels) {
    sc_vulkan *vulkan = gfx->device;
    sc_vulkan_image *image = texture->native;
    const sc_gfx_texture_desc *desc = &texture->texture;
    sc_gfx_slice staged =
        sc_gfx_stream(gfx, pixels, (size_t)rect.width * rect.height * sc_gfx_pixel_bytes(desc->format));
    VkBufferImageCopy copy = {.bufferOffset = staged.offset,
                              .imageSubresource = mip_level(0),
                              .imageOffset = {(int32_t)rect.x, (int32_t)rect.y, 0},
                              .imageExtent = {rect.width, rect.height, 1}};

    // The general layout lets one level be read while the next is written.
    VkCommandBuffer commands = vulkan->frame->commands;
    sc_vulkan_change_layout(vulkan, image, VK_IMAGE_LAYOUT_GENERAL);
    vkCmdCopyBufferToImage(commands, buffer_of(gfx, staged)->buffer, image->image, image->layout, 1, &copy);
    for (uint32_t level = 1; level < sc_gfx_mip_levels(desc); level++) {
        VkImageBlit blit = {.srcSubresource = mip_level(level - 1),
                            .srcOffsets[1] = mip_corner(desc, level - 1),
                            .dstSubresource = mip_level(level),
                            .dstOffsets[1] = mip_corner(desc, level)};
        sc_vulkan_barrier(vulkan);
        vkCmdBlitImage(commands, image->image, image->layout, image->image, image->layout, 1, &blit,
                       VK_FILTER_LINEAR);
    }
    sc_vulkan_change_layout(vulkan, image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

void sc_vulkan_read_texture(sc_gfx *gfx, const sc_gfx_resource *texture, void *pixels) {
    sc_vulkan *vulkan = gfx->device;
    sc_vulkan_image *image = texture->native;
    const sc_gfx_texture_desc *desc = &texture->texture;
    size_t size = (size_t)desc->width * desc->height * sc_gfx_pixel_bytes(desc->format);
    sc_vulkan_buffer buffer = make_buffer(vulkan, size, true);
    VkBufferImageCopy copy = {.imageSubresource = mip_level(0),
                              .imageExtent = {desc->width, desc->height, 1}};

    sc_vulkan_change_layout(vulkan, image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    vkCmdCopyImageToBuffer(vulkan->frame->commands, image->image, image->layout, buffer.buffer, 1, &copy);
    sc_vulkan_change_layout(vulkan, image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    sc_vulkan_barrier(vulkan);
    sc_vulkan_finish(vulkan);
    SC_ASSERT(!vulkan->lost, "the graphics device was lost, so its picture cannot be read");
    memcpy(pixels, buffer.mapped, size);
    retire_buffer(vulkan, &buffer);
}

void sc_vulkan_destroy(sc_gfx *gfx, const sc_gfx_resource *resource) {
    if (resource->kind == SC_GFX_BUFFER) {
        retire_buffer(gfx->device, resource->native);
    } else if (resource->kind == SC_GFX_TEXTURE) {
        const sc_vulkan_image *image = resource->native;
        sc_vulkan_retire(
            gfx->device,
            (sc_vulkan_remains){.image = image->image, .view = image->view, .memory = image->memory});
    } else {
        sc_vulkan_retire(gfx->device, (sc_vulkan_remains){.pipeline = *(VkPipeline *)resource->native});
    }
    free(resource->native);
}
