/* Follows images, views, framebuffers and render passes, to tell what a pass draws into. */
#include "targets.h"

#include "base/chain.h"

#include <stdatomic.h>

typedef struct framebuffer_facts {
    small_extent size;
    uint32_t count;
    uint32_t images[];
} framebuffer_facts;

typedef struct subpass_facts {
    uint32_t color; /* each is the index of an attachment, or VK_ATTACHMENT_UNUSED */
    uint32_t depth;
    uint32_t view_mask;
} subpass_facts;

typedef struct render_pass_facts {
    uint32_t count;
    subpass_facts subpasses[];
} render_pass_facts;

/* Stands for an image of which nothing is known. */
#define SOME_IMAGE 1U

void targets_add_image(catalogue *all, VkImage image, const VkImageCreateInfo *info)
{
    static atomic_uint last_number = SOME_IMAGE;
    image_facts *facts = catalogue_add(all, FACT_IMAGE, HANDLE_BITS(image), sizeof *facts);
    if (facts)
        *facts = (image_facts){.size = small_extent_of(info->extent.width, info->extent.height),
                               .number = ++last_number};
}

static uint32_t at_level(uint32_t length, uint32_t level)
{
    return level < 16 && length >> level ? length >> level : 1;
}

void targets_add_view(catalogue *all, VkImageView view, const VkImageViewCreateInfo *info)
{
    const image_facts *image = catalogue_find(all, FACT_IMAGE, HANDLE_BITS(info->image));
    image_facts *facts =
        image ? catalogue_add(all, FACT_VIEW, HANDLE_BITS(view), sizeof *facts) : NULL;
    uint32_t level = info->subresourceRange.baseMipLevel;
    if (facts)
        *facts = (image_facts){.size = small_extent_of(at_level(image->size.width, level),
                                                       at_level(image->size.height, level)),
                               .number = image->number};
}

/* Returns the number of the view's image, and makes `size` no larger than the view. */
static uint32_t attach(catalogue *all, VkImageView view, small_extent *size)
{
    if (!view)
        return 0;
    const image_facts *facts = catalogue_find(all, FACT_VIEW, HANDLE_BITS(view));
    if (!facts)
        return SOME_IMAGE;
    if (!size->width || facts->size.width < size->width)
        size->width = facts->size.width;
    if (!size->height || facts->size.height < size->height)
        size->height = facts->size.height;
    return facts->number;
}

static uint32_t image_of(catalogue *all, VkImageView view)
{
    return attach(all, view, &(small_extent){0});
}

void targets_add_framebuffer(catalogue *all, VkFramebuffer framebuffer,
                             const VkFramebufferCreateInfo *info)
{
    uint32_t count = info->flags & VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT ? 0 : info->attachmentCount;
    framebuffer_facts *facts = catalogue_add(all, FACT_FRAMEBUFFER, HANDLE_BITS(framebuffer),
                                             sizeof *facts + count * sizeof *facts->images);
    if (!facts)
        return;
    *facts = (framebuffer_facts){small_extent_of(info->width, info->height), count};
    for (uint32_t i = 0; i < count; i++)
        facts->images[i] = image_of(all, info->pAttachments[i]);
}

static subpass_facts read_subpass(const VkRenderPassCreateInfo *info, uint32_t index)
{
    const VkSubpassDescription *own = &info->pSubpasses[index];
    const VkRenderPassMultiviewCreateInfo *views =
        chain_find(info->pNext, VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO);
    subpass_facts facts = {VK_ATTACHMENT_UNUSED, VK_ATTACHMENT_UNUSED,
                           views && views->subpassCount ? views->pViewMasks[index] : 0};
    for (uint32_t i = 0; i < own->colorAttachmentCount && facts.color == VK_ATTACHMENT_UNUSED; i++)
        facts.color = own->pColorAttachments[i].attachment;
    if (own->pDepthStencilAttachment)
        facts.depth = own->pDepthStencilAttachment->attachment;
    return facts;
}

static subpass_facts read_subpass_2(const VkRenderPassCreateInfo2 *info, uint32_t index)
{
    const VkSubpassDescription2 *own = &info->pSubpasses[index];
    subpass_facts facts = {VK_ATTACHMENT_UNUSED, VK_ATTACHMENT_UNUSED, own->viewMask};
    for (uint32_t i = 0; i < own->colorAttachmentCount && facts.color == VK_ATTACHMENT_UNUSED; i++)
        facts.color = own->pColorAttachments[i].attachment;
    if (own->pDepthStencilAttachment)
        facts.depth = own->pDepthStencilAttachment->attachment;
    return facts;
}

void targets_add_render_pass(catalogue *all, VkRenderPass pass, const void *info)
{
    bool is_first = *(const VkStructureType *)info == VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO;
    uint32_t count = is_first ? ((const VkRenderPassCreateInfo *)info)->subpassCount
                              : ((const VkRenderPassCreateInfo2 *)info)->subpassCount;
    render_pass_facts *facts = catalogue_add(all, FACT_RENDER_PASS, HANDLE_BITS(pass),
                                             sizeof *facts + count * sizeof *facts->subpasses);
    if (!facts)
        return;
    facts->count = count;
    for (uint32_t i = 0; i < count; i++)
        facts->subpasses[i] = is_first ? read_subpass(info, i) : read_subpass_2(info, i);
}

static uint8_t count_views(uint32_t mask)
{
    return mask ? (uint8_t)__builtin_popcount(mask) : 1;
}

/* The render area may be a part of the attachments, so it gives the size only without them. */
draw_pass targets_of_rendering(catalogue *all, const VkRenderingInfo *info)
{
    draw_target target = {0};
    for (uint32_t i = info->colorAttachmentCount; i-- > 0;)
        if (info->pColorAttachments[i].imageView)
            target.color = attach(all, info->pColorAttachments[i].imageView, &target.size);
    if (info->pDepthAttachment)
        target.depth = attach(all, info->pDepthAttachment->imageView, &target.size);
    if (info->pStencilAttachment && !target.depth)
        target.depth = attach(all, info->pStencilAttachment->imageView, &target.size);
    const VkRect2D *area = &info->renderArea;
    if (!target.size.width)
        target.size = small_extent_of((uint32_t)area->offset.x + area->extent.width,
                                      (uint32_t)area->offset.y + area->extent.height);
    return (draw_pass){target, count_views(info->viewMask)};
}

static uint32_t attached_image(catalogue *all, const VkRenderPassBeginInfo *info,
                               const framebuffer_facts *framebuffer, uint32_t index)
{
    if (index < framebuffer->count)
        return framebuffer->images[index];
    const VkRenderPassAttachmentBeginInfo *late =
        chain_find(info->pNext, VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO);
    return late && index < late->attachmentCount ? image_of(all, late->pAttachments[index]) : 0;
}

void targets_of_render_pass(catalogue *all, const VkRenderPassBeginInfo *info, pass_list *list)
{
    const render_pass_facts *pass =
        catalogue_find(all, FACT_RENDER_PASS, HANDLE_BITS(info->renderPass));
    const framebuffer_facts *framebuffer =
        catalogue_find(all, FACT_FRAMEBUFFER, HANDLE_BITS(info->framebuffer));
    draw_pass *added = pass && framebuffer ? VECTOR_EXTEND(*list, pass->count) : NULL;
    for (uint32_t i = 0; added && i < pass->count; i++) {
        const subpass_facts *each = &pass->subpasses[i];
        added[i] =
            (draw_pass){{framebuffer->size, attached_image(all, info, framebuffer, each->color),
                         attached_image(all, info, framebuffer, each->depth)},
                        count_views(each->view_mask)};
    }
}

draw_pass targets_of_secondary(catalogue *all, const VkCommandBufferInheritanceInfo *info)
{
    if (info->renderPass) {
        const render_pass_facts *pass =
            catalogue_find(all, FACT_RENDER_PASS, HANDLE_BITS(info->renderPass));
        bool is_known = pass && info->subpass < pass->count;
        return (draw_pass){.views = is_known ? count_views(pass->subpasses[info->subpass].view_mask)
                                             : 0};
    }
    const VkCommandBufferInheritanceRenderingInfo *rendering =
        chain_find(info->pNext, VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO);
    return (draw_pass){.views = count_views(rendering ? rendering->viewMask : 0)};
}
