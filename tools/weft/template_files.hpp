#pragma once

#include <span>
#include <string_view>

namespace tool {

struct TemplateFile {
    std::string_view path;
    std::string_view contents;
};

/// The files of template/, which embed.cmake builds into the tool.
[[nodiscard]] std::span<const TemplateFile> template_files();

} // namespace tool
