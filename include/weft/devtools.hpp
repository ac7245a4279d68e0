#pragma once

// The developer's tools. An App wires them in; include this only to add a tool of your own.

#include <weft/devtools/devtools.hpp>
#include <weft/devtools/tool.hpp>
