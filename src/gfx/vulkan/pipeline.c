// Pipelines, and the one layout and set of samplers that they share.
#include "gfx/vulkan/vulkan.h"

static VkSampler create_sampler(sc_vulkan *vulkan, sc_gfx_filter filter, sc_gfx_wrap wrap_u,
                                sc_gfx_wrap wrap_v) {
    static const VkSamplerAddressMode modes[] = {
        [SC_GFX_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [SC_GFX_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [SC_GFX_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
    };
    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter == SC_GFX_NEAREST ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
        .minFilter = filter == SC_GFX_NEAREST ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
        .mipmapMode =
            filter == SC_GFX_SMOOTH ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = modes[wrap_u],
        .addressModeV = modes[wrap_v],
        .anisotropyEnable = filter == SC_GFX_SMOOTH && vulkan->anisotropic,
        .maxAnisotropy = SC_GFX_ANISOTROPY,
        .compareEnable = filter == SC_GFX_COMPARE,
        .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL,
        .maxLod = VK_LOD_CLAMP_NONE,
    };
    VkSampler sampler;
    SC_VK(vkCreateSampler(vulkan->device, &info, NULL, &sampler));
    return sampler;
}

void sc_vulkan_start_bindings(sc_vulkan *vulkan) {
    VkDescriptorSetLayoutBinding bindings[SC_GFX_BINDINGS];
    for (uint32_t i = 0; i < SC_GFX_BINDINGS; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){
            .binding = i,
            .descriptorType = i < SC_GFX_UNIFORM_SLOTS ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                                       : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
            .descriptorCount = 1,
            .stageFlags = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT,
        };
    }
    VkDescriptorSetLayoutCreateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                           .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
                                           .bindingCount = SC_GFX_BINDINGS,
                                           .pBindings = bindings};
    SC_VK(vkCreateDescriptorSetLayout(vulkan->device, &set, NULL, &vulkan->set_layout));
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1,
                                         .pSetLayouts = &vulkan->set_layout};
    SC_VK(vkCreatePipelineLayout(vulkan->device, &layout, NULL, &vulkan->pipeline_layout));

    for (int filter = 0; filter < SC_GFX_FILTERS; filter++) {
        for (int u = 0; u < SC_GFX_WRAPS; u++) {
            for (int v = 0; v < SC_GFX_WRAPS; v++)
                vulkan->samplers[filter][u][v] = create_sampler(vulkan, filter, u, v);
        }
    }
}

void sc_vulkan_stop_bindings(sc_vulkan *vulkan) {
    for (int filter = 0; filter < SC_GFX_FILTERS; filter++) {
        for (int u = 0; u < SC_GFX_WRAPS; u++) {
            for (int v = 0; v < SC_GFX_WRAPS; v++)
                vkDestroySampler(vulkan->device, vulkan->samplers[filter][u][v], NULL);
        }
    }
    vkDestroyPipelineLayout(vulkan->device, vulkan->pipeline_layout, NULL);
    vkDestroyDescriptorSetLayout(vulkan->device, vulkan->set_layout, NULL);
}

static VkPipelineShaderStageCreateInfo create_stage(sc_vulkan *vulkan, const sc_shader *shader,
                                                    VkShaderStageFlagBits bit) {
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = shader->spirv_size,
                                     .pCode = shader->spirv};
    VkPipelineShaderStageCreateInfo stage = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = bit, .pName = "main"};
    SC_VK(vkCreateShaderModule(vulkan->device, &info, NULL, &stage.module));
    return stage;
}

typedef struct vertex_input {
    VkPipelineVertexInputStateCreateInfo info;
    VkVertexInputBindingDescription slots[SC_GFX_VERTEX_SLOTS];
    VkVertexInputAttributeDescription attributes[SC_GFX_ATTRIBUTES];
} vertex_input;

static void describe_input(const sc_gfx_pipeline_desc *desc, vertex_input *input) {
    static const VkFormat formats[] = {
        [SC_GFX_FLOAT2] = VK_FORMAT_R32G32_SFLOAT,         [SC_GFX_FLOAT3] = VK_FORMAT_R32G32B32_SFLOAT,
        [SC_GFX_FLOAT4] = VK_FORMAT_R32G32B32A32_SFLOAT,   [SC_GFX_UNORM8X4] = VK_FORMAT_R8G8B8A8_UNORM,
        [SC_GFX_UNORM16X4] = VK_FORMAT_R16G16B16A16_UNORM, [SC_GFX_SNORM16X4] = VK_FORMAT_R16G16B16A16_SNORM,
    };
    VkPipelineVertexInputStateCreateInfo *info = &input->info;
    *info = (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .pVertexBindingDescriptions = input->slots,
        .pVertexAttributeDescriptions = input->attributes};
    for (uint32_t i = 0; i < SC_GFX_VERTEX_SLOTS; i++) {
        sc_gfx_vertex_slot slot = desc->slots[i];
        if (!slot.stride) continue;
        VkVertexInputRate rate =
            slot.per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX;
        input->slots[info->vertexBindingDescriptionCount++] =
            (VkVertexInputBindingDescription){i, slot.stride, rate};
    }
    for (uint32_t i = 0; i < SC_GFX_ATTRIBUTES; i++) {
        sc_gfx_attribute attribute = desc->attributes[i];
        if (attribute.format == SC_GFX_UNUSED) continue;
        input->attributes[info->vertexAttributeDescriptionCount++] = (VkVertexInputAttributeDescription){
            i, attribute.slot, formats[attribute.format], attribute.offset};
    }
}

static VkPipelineColorBlendAttachmentState describe_blending(const sc_gfx_pipeline_desc *desc) {
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = desc->blend,
        .srcColorBlendFactor = desc->multiply ? VK_BLEND_FACTOR_ZERO : VK_BLEND_FACTOR_ONE,
        .dstColorBlendFactor =
            desc->multiply ? VK_BLEND_FACTOR_SRC_COLOR : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
                          VK_COLOR_COMPONENT_A_BIT,
    };
}

void *sc_vulkan_create_pipeline(sc_gfx *gfx, const sc_gfx_pipeline_desc *desc) {
    sc_vulkan *vulkan = gfx->device;
    VkPipelineShaderStageCreateInfo stages[] = {
        create_stage(vulkan, desc->vertex, VK_SHADER_STAGE_VERTEX_BIT),
        create_stage(vulkan, desc->fragment, VK_SHADER_STAGE_FRAGMENT_BIT)};
    vertex_input input;
    describe_input(desc, &input);
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = desc->topology == SC_GFX_LINES ? VK_PRIMITIVE_TOPOLOGY_LINE_LIST
                                                   : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkPipelineViewportStateCreateInfo viewport = {.sType =
                                                      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                  .viewportCount = 1,
                                                  .scissorCount = 1};
    VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = desc->multisampled ? SC_GFX_SAMPLES : 1};
    VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = desc->depth != SC_GFX_IGNORE_DEPTH,
        .depthWriteEnable = desc->depth >= SC_GFX_WRITE_DEPTH,
        .depthCompareOp =
            desc->depth == SC_GFX_REPLACE_DEPTH ? VK_COMPARE_OP_ALWAYS : VK_COMPARE_OP_GREATER_OR_EQUAL};

    uint32_t color_count = desc->color_format != SC_GFX_NO_FORMAT;
    VkFormat color_format = sc_vulkan_format(desc->color_format);
    VkPipelineColorBlendAttachmentState blending = describe_blending(desc);
    VkPipelineColorBlendStateCreateInfo blend = {.sType =
                                                     VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                 .attachmentCount = color_count,
                                                 .pAttachments = &blending};
    VkPipelineRenderingCreateInfo targets = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = color_count,
        .pColorAttachmentFormats = &color_format,
        .depthAttachmentFormat = sc_vulkan_format(desc->has_depth ? SC_GFX_DEPTH : SC_GFX_NO_FORMAT)};

    VkDynamicState set_later[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                  VK_DYNAMIC_STATE_CULL_MODE, VK_DYNAMIC_STATE_FRONT_FACE};
    VkPipelineDynamicStateCreateInfo dynamic = {.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                .dynamicStateCount = SC_COUNT(set_later),
                                                .pDynamicStates = set_later};
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &targets,
        .stageCount = SC_COUNT(stages),
        .pStages = stages,
        .pVertexInputState = &input.info,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &raster,
        .pMultisampleState = &samples,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = vulkan->pipeline_layout,
    };
    VkPipeline *pipeline = SC_NEW(VkPipeline, 1);
    SC_VK(vkCreateGraphicsPipelines(vulkan->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline));
    for (size_t i = 0; i < SC_COUNT(stages); i++)
        vkDestroyShaderModule(vulkan->device, stages[i].module, NULL);
    return pipeline;
}
