// Finding a Vulkan device that can do what the back end needs, and opening it.
#include "gfx/vulkan/vulkan.h"

#include <stdio.h>

#ifdef _WIN32
#define ADVICE "Update your graphics card's driver, or use --renderer d3d11"
#else
#define ADVICE \
    "Install your graphics card's Vulkan driver (on Debian, mesa-vulkan-drivers), or use --renderer gles"
#endif

void sc_vulkan_check(VkResult result, const char *call) {
    SC_ASSERT(result >= 0, "the graphics device failed (VkResult %d) in %s", result, call);
}

bool sc_vulkan_is_loss(sc_vulkan *vulkan, VkResult result) {
    bool is_loss = result == VK_ERROR_DEVICE_LOST || result == VK_ERROR_SURFACE_LOST_KHR;
    vulkan->lost |= is_loss;
    return is_loss;
}

static VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                             VkDebugUtilsMessageTypeFlagsEXT types,
                                             const VkDebugUtilsMessengerCallbackDataEXT *data, void *gfx) {
    (void)severity, (void)types;
    sc_gfx_report_validation_error(gfx, data->pMessage);
    return VK_FALSE;
}

static bool create_instance(sc_gfx *gfx, sc_error *error) {
    sc_vulkan *vulkan = gfx->device;
    if (volkInitialize() != VK_SUCCESS) return sc_fail(error, "Vulkan is not installed. " ADVICE);

    SC_ARRAY(const char *) extensions = {0};
    for (uint32_t i = 0; i < gfx->window.vulkan_extension_count; i++) {
        SC_PUSH(extensions, gfx->window.vulkan_extensions[i]);
    }
    if (gfx->validate) SC_PUSH(extensions, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);

    VkValidationFeatureEnableEXT hazards = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT checks = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                      .enabledValidationFeatureCount = 1,
                                      .pEnabledValidationFeatures = &hazards};
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = gfx->validate ? &checks : NULL,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .pEngineName = "Scoria",
                                                 .apiVersion = VK_API_VERSION_1_3},
        .enabledLayerCount = gfx->validate,
        .ppEnabledLayerNames = (const char *[]){"VK_LAYER_KHRONOS_validation"},
        .enabledExtensionCount = extensions.count,
        .ppEnabledExtensionNames = extensions.items,
    };
    VkResult result = vkCreateInstance(&info, NULL, &vulkan->instance);
    SC_RELEASE(extensions);
    if (result != VK_SUCCESS) {
        vulkan->instance = VK_NULL_HANDLE;
        if (result != VK_ERROR_LAYER_NOT_PRESENT) return sc_fail(error, "there is no Vulkan device. " ADVICE);
        return sc_fail(error,
                       "Vulkan's validation layers are missing. On Debian, install vulkan-validationlayers");
    }
    volkLoadInstance(vulkan->instance);

    VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = report,
        .pUserData = gfx,
    };
    if (gfx->validate)
        SC_VK(vkCreateDebugUtilsMessengerEXT(vulkan->instance, &messenger, NULL, &vulkan->messenger));
    return true;
}

static bool has_extension(VkPhysicalDevice physical, const char *name) {
    uint32_t count = 0;
    SC_VK(vkEnumerateDeviceExtensionProperties(physical, NULL, &count, NULL));
    VkExtensionProperties *extensions = SC_NEW(VkExtensionProperties, count);
    SC_VK(vkEnumerateDeviceExtensionProperties(physical, NULL, &count, extensions));
    bool found = false;
    for (uint32_t i = 0; i < count; i++) found |= strcmp(extensions[i].extensionName, name) == 0;
    free(extensions);
    return found;
}

// A queue family that draws, and presents if there is a surface.
static bool find_queue_family(VkPhysicalDevice physical, VkSurfaceKHR surface, uint32_t *family) {
    VkQueueFamilyProperties families[16];
    uint32_t count = SC_COUNT(families);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (*family = 0; *family < count; ++*family) {
        VkBool32 presents = !surface;
        if (surface) vkGetPhysicalDeviceSurfaceSupportKHR(physical, *family, surface, &presents);
        if (presents && families[*family].queueFlags & VK_QUEUE_GRAPHICS_BIT) return true;
    }
    return false;
}

// Vulkan promises only that a window's images can be drawn to, but pictures are copied there.
static bool can_copy_to(VkPhysicalDevice physical, VkSurfaceKHR surface) {
    VkSurfaceCapabilitiesKHR can;
    return !surface || (vkGetPhysicalDeviceSurfaceCapabilitiesKHR(physical, surface, &can) == VK_SUCCESS &&
                        can.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT);
}

enum { SOFTWARE = 1, INTEGRATED, DISCRETE, ASKED_FOR };

// `wish` is "integrated", a part of a device's name, or NULL.
static int merit_of(const VkPhysicalDeviceProperties *device, const char *wish) {
    bool is_integrated = device->deviceType == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
    if (wish && (strstr(device->deviceName, wish) || (is_integrated && strcmp(wish, "integrated") == 0)))
        return ASKED_FOR;
    if (device->deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return DISCRETE;
    return device->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? SOFTWARE : INTEGRATED;
}

static bool choose_device(sc_gfx *gfx, sc_error *error) {
    sc_vulkan *vulkan = gfx->device;
    VkPhysicalDevice candidates[16];
    uint32_t count = SC_COUNT(candidates);
    if (vkEnumeratePhysicalDevices(vulkan->instance, &count, candidates) < 0) count = 0;

    const char *wish = getenv("SCORIA_GPU");
    if (wish && !*wish) wish = NULL;
    int best = 0;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        VkPhysicalDeviceFeatures features;
        vkGetPhysicalDeviceProperties(candidates[i], &properties);
        vkGetPhysicalDeviceFeatures(candidates[i], &features);
        uint32_t family;
        if (merit_of(&properties, wish) <= best || properties.apiVersion < VK_API_VERSION_1_3 ||
            !has_extension(candidates[i], VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME) ||
            !find_queue_family(candidates[i], vulkan->surface, &family) ||
            !can_copy_to(candidates[i], vulkan->surface)) {
            continue;
        }
        best = merit_of(&properties, wish);
        vulkan->physical = candidates[i];
        vulkan->queue_family = family;
        gfx->info.in_software = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
        // In software, anisotropic filtering would cost more than all the rest of a frame.
        vulkan->anisotropic = features.samplerAnisotropy && !gfx->info.in_software;
        gfx->info.multisamples = true;
        gfx->info.largest_texture = properties.limits.maxImageDimension2D;
    }
    if (wish && best && best != ASKED_FOR)
        fprintf(stderr, "warning: SCORIA_GPU is \"%s\", but no usable Vulkan device matches that\n", wish);
    return best || sc_fail(error, "there is no Vulkan 1.3 device with push descriptors. " ADVICE);
}

static bool open_device(sc_vulkan *vulkan, sc_error *error) {
    const char *extensions[] = {VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME, VK_KHR_SWAPCHAIN_EXTENSION_NAME};
    VkPhysicalDeviceVulkan13Features features = {.sType =
                                                     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                 .dynamicRendering = true,
                                                 .synchronization2 = true};
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = vulkan->queue_family,
                                     .queueCount = 1,
                                     .pQueuePriorities = (float[]){1}};
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = vulkan->surface ? 2 : 1,
        .ppEnabledExtensionNames = extensions,
        .pEnabledFeatures = &(VkPhysicalDeviceFeatures){.samplerAnisotropy = vulkan->anisotropic},
    };
    VkDevice device;
    VkResult result = vkCreateDevice(vulkan->physical, &info, NULL, &device);
    if (result != VK_SUCCESS)
        return sc_fail(error, "the Vulkan device does not open (VkResult %d). " ADVICE, result);
    vulkan->device = device;
    vkGetDeviceQueue(device, vulkan->queue_family, 0, &vulkan->queue);
    return true;
}

bool sc_vulkan_start(sc_gfx *gfx, sc_error *error) {
    sc_vulkan *vulkan = gfx->device = SC_NEW(sc_vulkan, 1);
    vulkan->present_mode = gfx->window.uses_mailbox ? VK_PRESENT_MODE_MAILBOX_KHR : VK_PRESENT_MODE_FIFO_KHR;
    const sc_gfx_window *window = &gfx->window;
    if (!create_instance(gfx, error)) return false;
    if (gfx->windowed &&
        !window->create_vulkan_surface(window->context, vulkan->instance, &vulkan->surface, error)) {
        return false;
    }
    if (!choose_device(gfx, error) || !open_device(vulkan, error)) return false;
    sc_vulkan_start_bindings(vulkan);
    sc_vulkan_start_frames(vulkan);
    return true;
}

void sc_vulkan_stop(sc_gfx *gfx) {
    sc_vulkan *vulkan = gfx->device;
    if (vulkan->device) {
        vkDeviceWaitIdle(vulkan->device);
        sc_vulkan_retire_swapchain(vulkan);
        SC_RELEASE(vulkan->swapchain.images);
        sc_vulkan_stop_frames(vulkan);
        sc_vulkan_stop_bindings(vulkan);
        vkDestroyDevice(vulkan->device, NULL);
    }
    if (vulkan->surface) vkDestroySurfaceKHR(vulkan->instance, vulkan->surface, NULL);
    if (vulkan->messenger) vkDestroyDebugUtilsMessengerEXT(vulkan->instance, vulkan->messenger, NULL);
    if (vulkan->instance) vkDestroyInstance(vulkan->instance, NULL);
    free(vulkan);
}
