// Showing pictures in a window. The swapchain is only ever copied to, so nothing else depends on its
// format or size, and a new one costs no pipeline and no wait.
#include "gfx/vulkan/vulkan.h"

void sc_vulkan_retire_swapchain(sc_vulkan *vulkan) {
    sc_vulkan_swapchain *swapchain = &vulkan->swapchain;
    sc_vulkan_retire(vulkan, (sc_vulkan_remains){.swapchain = swapchain->handle});
    SC_ITEMS(image, swapchain->images)
        sc_vulkan_retire(vulkan, (sc_vulkan_remains){.semaphore = image->drawn});
    swapchain->handle = VK_NULL_HANDLE;
    swapchain->images.count = 0;
}

// Pictures are already in sRGB, so the copy must not convert them.
static VkSurfaceFormatKHR choose_format(const sc_vulkan *vulkan) {
    VkSurfaceFormatKHR formats[64];
    uint32_t count = SC_COUNT(formats);
    SC_VK(vkGetPhysicalDeviceSurfaceFormatsKHR(vulkan->physical, vulkan->surface, &count, formats));
    for (uint32_t i = 0; i < count; i++) {
        bool plain =
            formats[i].format == VK_FORMAT_B8G8R8A8_UNORM || formats[i].format == VK_FORMAT_R8G8B8A8_UNORM;
        if (plain && formats[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) return formats[i];
    }
    return formats[0];
}

static void take_images(sc_vulkan *vulkan) {
    sc_vulkan_swapchain *swapchain = &vulkan->swapchain;
    uint32_t count;
    SC_VK(vkGetSwapchainImagesKHR(vulkan->device, swapchain->handle, &count, NULL));
    VkImage *images = SC_NEW(VkImage, count);
    SC_VK(vkGetSwapchainImagesKHR(vulkan->device, swapchain->handle, &count, images));
    for (uint32_t i = 0; i < count; i++) {
        VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
        sc_vulkan_screen_image image = {.image = images[i]};
        SC_VK(vkCreateSemaphore(vulkan->device, &info, NULL, &image.drawn));
        SC_PUSH(swapchain->images, image);
    }
    free(images);
}

// On Wayland the window takes the swapchain's size, and elsewhere it is the other way round.
static VkExtent2D extent_for(const VkSurfaceCapabilitiesKHR *can, VkExtent2D picture) {
    if (can->currentExtent.width != UINT32_MAX) return can->currentExtent;
    return (VkExtent2D){
        SC_MIN(SC_MAX(picture.width, can->minImageExtent.width), can->maxImageExtent.width),
        SC_MIN(SC_MAX(picture.height, can->minImageExtent.height), can->maxImageExtent.height)};
}

// Asks for triple buffering: with two images, a frame that just misses the display's refresh would halve the
// rate.
static uint32_t image_count_for(const VkSurfaceCapabilitiesKHR *can) {
    uint32_t wanted = SC_MAX(can->minImageCount, 3);
    return can->maxImageCount ? SC_MIN(wanted, can->maxImageCount) : wanted;
}

// Returns false while the window has no area, or is being resized.
static bool renew_swapchain(sc_vulkan *vulkan, VkExtent2D picture_extent) {
    VkSurfaceCapabilitiesKHR can;
    VkResult result = vkGetPhysicalDeviceSurfaceCapabilitiesKHR(vulkan->physical, vulkan->surface, &can);
    if (sc_vulkan_is_loss(vulkan, result) || result < 0) return false;
    VkExtent2D extent = extent_for(&can, picture_extent);
    if (!extent.width || !extent.height) return false;

    VkSurfaceFormatKHR format = choose_format(vulkan);
    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = vulkan->surface,
        .minImageCount = image_count_for(&can),
        .imageFormat = format.format,
        .imageColorSpace = format.colorSpace,
        .imageExtent = extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = can.currentTransform,
        .compositeAlpha = 1u << __builtin_ctz(can.supportedCompositeAlpha), // opaque, where there is a choice
        .presentMode = vulkan->present_mode,
        .clipped = true,
        .oldSwapchain = vulkan->swapchain.handle,
    };
    VkSwapchainKHR handle;
    result = vkCreateSwapchainKHR(vulkan->device, &info, NULL, &handle);
    sc_vulkan_retire_swapchain(vulkan);
    if (sc_vulkan_is_loss(vulkan, result) || result != VK_SUCCESS) return false;

    vulkan->swapchain.handle = handle;
    vulkan->swapchain.extent = extent;
    vulkan->swapchain.picture_extent = picture_extent;
    vulkan->swapchain.stale = false;
    take_images(vulkan);
    return true;
}

int32_t sc_vulkan_copy_to_window(sc_vulkan *vulkan, const sc_gfx_resource *picture) {
    sc_vulkan_swapchain *swapchain = &vulkan->swapchain;
    VkExtent2D from = {picture->texture.width, picture->texture.height};
    bool fits =
        swapchain->picture_extent.width == from.width && swapchain->picture_extent.height == from.height;
    if ((!swapchain->handle || swapchain->stale || !fits) && !renew_swapchain(vulkan, from)) return -1;

    // A window that cannot be seen may never free an image, and the game must go on.
    const uint64_t patience = 250000000; // nanoseconds
    uint32_t index;
    VkResult result = vkAcquireNextImageKHR(vulkan->device, swapchain->handle, patience,
                                            vulkan->frame->acquired, VK_NULL_HANDLE, &index);
    swapchain->stale = result < 0 || result == VK_SUBOPTIMAL_KHR;
    if (sc_vulkan_is_loss(vulkan, result) || (result != VK_SUCCESS && result != VK_SUBOPTIMAL_KHR)) return -1;

    sc_vulkan_image *source = picture->native;
    sc_vulkan_image screen = {.image = swapchain->images.items[index].image,
                              .aspect = VK_IMAGE_ASPECT_COLOR_BIT};
    VkImageSubresourceLayers whole = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1};
    VkImageBlit blit = {
        .srcSubresource = whole,
        .srcOffsets[1] = {(int32_t)from.width, (int32_t)from.height, 1},
        .dstSubresource = whole,
        .dstOffsets[1] = {(int32_t)swapchain->extent.width, (int32_t)swapchain->extent.height, 1},
    };
    sc_vulkan_change_layout(vulkan, source, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    sc_vulkan_change_layout(vulkan, &screen, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdBlitImage(vulkan->frame->commands, source->image, source->layout, screen.image, screen.layout, 1,
                   &blit, VK_FILTER_NEAREST);
    sc_vulkan_change_layout(vulkan, &screen, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    sc_vulkan_change_layout(vulkan, source, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return (int32_t)index;
}

void sc_vulkan_present(sc_vulkan *vulkan, uint32_t index) {
    sc_vulkan_swapchain *swapchain = &vulkan->swapchain;
    VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &swapchain->images.items[index].drawn,
        .swapchainCount = 1,
        .pSwapchains = &swapchain->handle,
        .pImageIndices = &index,
    };
    VkResult result = vkQueuePresentKHR(vulkan->queue, &info);
    if (sc_vulkan_is_loss(vulkan, result) || result != VK_SUCCESS) swapchain->stale = true;
}
