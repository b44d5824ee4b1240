/* Keeps a program's stored pipeline binaries true to the code that the driver would get. */
#ifndef LAYER_TRANSLATE_PIPELINE_BINARY_H
#define LAYER_TRANSLATE_PIPELINE_BINARY_H

#include "state/device.h"

/* The key of the pipeline's translation, mixed with `salt`. */
VkResult pipeline_key(layer_device *device, const VkPipelineCreateInfoKHR *given, uint64_t salt,
                      VkPipelineBinaryKeyKHR *key);
/* The driver's own cache is said to lack a pipeline that has code to translate, and with
 * `needs_code` any pipeline. The program then creates it from its code. */
VkResult pipeline_binaries_create(layer_device *device, const VkPipelineBinaryCreateInfoKHR *given,
                                  bool needs_code, const VkAllocationCallbacks *allocator,
                                  VkPipelineBinaryHandlesInfoKHR *binaries);

#endif
