/* What became of a saved file, as a Report of web/server.js. Each gives NULL without memory. */
#ifndef LAYER_TOOLS_PAGE_REPORTS_H
#define LAYER_TOOLS_PAGE_REPORTS_H

#include "shader_file.h"

#include <jansson.h>

/* An array of those that the layer has left in the folder. */
json_t *reports_by_layer(const char *root);
/* For when no game runs. It cannot tell whether the shader fits the game's pipelines. */
json_t *report_by_compiler(const char *root, const shader_file *file, contents text);

#endif
