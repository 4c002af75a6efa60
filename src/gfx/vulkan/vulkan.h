// The Vulkan 1.3 back end. All of a frame goes into one command buffer, in order; passes use dynamic
// rendering, and bindings are pushed, so there are no render passes or descriptor pools to manage.
#pragma once

#include "gfx/backend.h"

#include <volk.h>

// For calls that fail only if memory runs out.
#define SC_VK(call) sc_vulkan_check(call, #call)
void sc_vulkan_check(VkResult result, const char *call);

typedef struct sc_vulkan_buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    uint8_t *mapped; // NULL unless the buffer is a stream
} sc_vulkan_buffer;

typedef struct sc_vulkan_image {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
    VkImageAspectFlags aspect;
    VkImageLayout layout; // after the commands recorded so far
} sc_vulkan_image;

// What is destroyed once the GPU has finished the frame in which it was given up. Any may be null.
typedef struct sc_vulkan_remains {
    VkBuffer buffer;
    VkImage image;
    VkImageView view;
    VkDeviceMemory memory;
    VkPipeline pipeline;
    VkSemaphore semaphore;
    VkSwapchainKHR swapchain;
} sc_vulkan_remains;

typedef struct sc_vulkan_frame {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence finished;
    VkSemaphore acquired;
    SC_ARRAY(sc_vulkan_remains) remains;
} sc_vulkan_frame;

typedef struct sc_vulkan_screen_image {
    VkImage image;
    VkSemaphore drawn;
} sc_vulkan_screen_image;

typedef struct sc_vulkan_swapchain {
    VkSwapchainKHR handle;
    VkExtent2D extent;
    VkExtent2D picture_extent; // of the picture that it was made for
    bool stale;
    SC_ARRAY(sc_vulkan_screen_image) images;
} sc_vulkan_swapchain;

typedef struct sc_vulkan {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkSurfaceKHR surface;
    VkPhysicalDevice physical;
    uint32_t queue_family;
    bool anisotropic;
    VkDevice device;
    VkQueue queue;
    VkPresentModeKHR present_mode;
    bool lost; // the device or the surface. Commands are still recorded, but never submitted

    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout; // shared by all pipelines
    VkSampler samplers[SC_GFX_FILTERS][SC_GFX_WRAPS][SC_GFX_WRAPS];

    sc_vulkan_frame frames[SC_GFX_FRAMES];
    sc_vulkan_frame *frame; // the one being recorded
    sc_vulkan_swapchain swapchain;
} sc_vulkan;

// device.c
bool sc_vulkan_start(sc_gfx *gfx, sc_error *error);
void sc_vulkan_stop(sc_gfx *gfx);

// Whether the result tells of a lost device or surface, which is then noted.
bool sc_vulkan_is_loss(sc_vulkan *vulkan, VkResult result);

// frame.c
void sc_vulkan_start_frames(sc_vulkan *vulkan);
void sc_vulkan_stop_frames(sc_vulkan *vulkan);
void sc_vulkan_retire(sc_vulkan *vulkan, sc_vulkan_remains remains);
void sc_vulkan_finish(sc_vulkan *vulkan); // runs what has been recorded, and waits for it
void sc_vulkan_end_frame(sc_gfx *gfx, const sc_gfx_resource *picture);

// Orders all that was recorded before all that follows. A frame has few enough to be this blunt.
void sc_vulkan_barrier(sc_vulkan *vulkan);
void sc_vulkan_change_layout(sc_vulkan *vulkan, sc_vulkan_image *image, VkImageLayout layout); // likewise

// swapchain.c
// Records the copy of a picture to the window. Returns the index of the window's image, or -1 if it has none.
int32_t sc_vulkan_copy_to_window(sc_vulkan *vulkan, const sc_gfx_resource *picture);
void sc_vulkan_present(sc_vulkan *vulkan, uint32_t index);
void sc_vulkan_retire_swapchain(sc_vulkan *vulkan);

// resources.c
VkFormat sc_vulkan_format(sc_gfx_format format);
void *sc_vulkan_create_buffer(sc_gfx *gfx, const sc_gfx_resource *resource);
void *sc_vulkan_create_texture(sc_gfx *gfx, const sc_gfx_texture_desc *desc);
void sc_vulkan_destroy(sc_gfx *gfx, const sc_gfx_resource *resource);
void *sc_vulkan_map_stream(sc_gfx *gfx, sc_gfx_slice slice);
void sc_vulkan_write_buffer(sc_gfx *gfx, sc_gfx_slice slice, const void *data);
void sc_vulkan_write_texture(sc_gfx *gfx, const sc_gfx_resource *texture, sc_gfx_rect rect,
                             const void *pixels);
void sc_vulkan_read_texture(sc_gfx *gfx, const sc_gfx_resource *texture, void *pixels);

// pipeline.c
void sc_vulkan_start_bindings(sc_vulkan *vulkan);
void sc_vulkan_stop_bindings(sc_vulkan *vulkan);
void *sc_vulkan_create_pipeline(sc_gfx *gfx, const sc_gfx_pipeline_desc *desc); // a VkPipeline *
