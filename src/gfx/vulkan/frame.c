// Frames in flight: recording, submitting, barriers, and freeing what the GPU has finished with.
#include "gfx/vulkan/vulkan.h"

static void bury_remains(sc_vulkan *vulkan, sc_vulkan_frame *frame) {
    VkDevice device = vulkan->device;
    SC_ITEMS(remains, frame->remains) {
        vkDestroyBuffer(device, remains->buffer, NULL);
        vkDestroyImageView(device, remains->view, NULL);
        vkDestroyImage(device, remains->image, NULL);
        vkFreeMemory(device, remains->memory, NULL);
        vkDestroyPipeline(device, remains->pipeline, NULL);
        vkDestroySemaphore(device, remains->semaphore, NULL);
        if (remains->swapchain) vkDestroySwapchainKHR(device, remains->swapchain, NULL);
    }
    frame->remains.count = 0;
}

void sc_vulkan_retire(sc_vulkan *vulkan, sc_vulkan_remains remains) {
    SC_PUSH(vulkan->frame->remains, remains);
}

// Waits until the GPU has finished the frame's last use, and starts to record it anew.
static void open_frame(sc_vulkan *vulkan, sc_vulkan_frame *frame) {
    VkResult result = vulkan->lost
                          ? vkDeviceWaitIdle(vulkan->device) // the fence may never have been submitted
                          : vkWaitForFences(vulkan->device, 1, &frame->finished, true, UINT64_MAX);
    if (!sc_vulkan_is_loss(vulkan, result)) sc_vulkan_check(result, "the wait for a frame");
    if (!vulkan->lost) SC_VK(vkResetFences(vulkan->device, 1, &frame->finished));
    SC_VK(vkResetCommandPool(vulkan->device, frame->pool, 0));
    bury_remains(vulkan, frame);
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    SC_VK(vkBeginCommandBuffer(frame->commands, &begin));
    vulkan->frame = frame;
}

// `drawn` is null unless the frame draws to the window.
static void submit(sc_vulkan *vulkan, VkSemaphore drawn) {
    sc_vulkan_frame *frame = vulkan->frame;
    SC_VK(vkEndCommandBuffer(frame->commands));
    VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = drawn != VK_NULL_HANDLE,
        .pWaitSemaphores = &frame->acquired,
        .pWaitDstStageMask = (VkPipelineStageFlags[]){VK_PIPELINE_STAGE_TRANSFER_BIT},
        .commandBufferCount = 1,
        .pCommandBuffers = &frame->commands,
        .signalSemaphoreCount = drawn != VK_NULL_HANDLE,
        .pSignalSemaphores = &drawn,
    };
    if (vulkan->lost) return;
    VkResult result = vkQueueSubmit(vulkan->queue, 1, &info, frame->finished);
    if (!sc_vulkan_is_loss(vulkan, result)) sc_vulkan_check(result, "vkQueueSubmit");
}

void sc_vulkan_finish(sc_vulkan *vulkan) {
    submit(vulkan, VK_NULL_HANDLE);
    open_frame(vulkan, vulkan->frame);
}

void sc_vulkan_end_frame(sc_gfx *gfx, const sc_gfx_resource *picture) {
    sc_vulkan *vulkan = gfx->device;
    int32_t index = picture && !vulkan->lost ? sc_vulkan_copy_to_window(vulkan, picture) : -1;
    submit(vulkan, index < 0 ? VK_NULL_HANDLE : vulkan->swapchain.images.items[index].drawn);
    if (index >= 0 && !vulkan->lost) sc_vulkan_present(vulkan, (uint32_t)index);
    open_frame(vulkan, &vulkan->frames[(gfx->frame + 1) % SC_GFX_FRAMES]);
    gfx->info.lost = vulkan->lost;
}

void sc_vulkan_start_frames(sc_vulkan *vulkan) {
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                    .queueFamilyIndex = vulkan->queue_family};
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                               .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (int i = 0; i < SC_GFX_FRAMES; i++) {
        sc_vulkan_frame *frame = &vulkan->frames[i];
        SC_VK(vkCreateCommandPool(vulkan->device, &pool, NULL, &frame->pool));
        VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                .commandPool = frame->pool,
                                                .commandBufferCount = 1};
        SC_VK(vkAllocateCommandBuffers(vulkan->device, &commands, &frame->commands));
        SC_VK(vkCreateFence(vulkan->device, &fence, NULL, &frame->finished));
        SC_VK(vkCreateSemaphore(vulkan->device, &semaphore, NULL, &frame->acquired));
    }
    open_frame(vulkan, &vulkan->frames[0]);
}

void sc_vulkan_stop_frames(sc_vulkan *vulkan) {
    for (int i = 0; i < SC_GFX_FRAMES; i++)
        vkDestroyCommandPool(vulkan->device, vulkan->frames[i].pool, NULL);
    for (int i = 0; i < SC_GFX_FRAMES; i++) {
        sc_vulkan_frame *frame = &vulkan->frames[i];
        bury_remains(vulkan, frame);
        SC_RELEASE(frame->remains);
        vkDestroyFence(vulkan->device, frame->finished, NULL);
        vkDestroySemaphore(vulkan->device, frame->acquired, NULL);
    }
}

void sc_vulkan_barrier(sc_vulkan *vulkan) {
    VkMemoryBarrier2 barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_HOST_BIT,
        .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
    };
    VkDependencyInfo dependency = {
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(vulkan->frame->commands, &dependency);
}

void sc_vulkan_change_layout(sc_vulkan *vulkan, sc_vulkan_image *image, VkImageLayout layout) {
    VkImageMemoryBarrier2 barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
        .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
        .oldLayout = image->layout,
        .newLayout = layout,
        .image = image->image,
        .subresourceRange = {.aspectMask = image->aspect,
                             .levelCount = VK_REMAINING_MIP_LEVELS,
                             .layerCount = 1},
    };
    VkDependencyInfo dependency = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                   .imageMemoryBarrierCount = 1,
                                   .pImageMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(vulkan->frame->commands, &dependency);
    image->layout = layout;
}
