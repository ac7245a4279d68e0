#include <weft/draw/fonts.hpp>

#include "typesetter.hpp"

namespace weft {

Fonts::Fonts(const Assets& assets) : typesetter_(std::make_unique<detail::Typesetter>(assets)) {}
Fonts::Fonts(Fonts&& other) noexcept = default;
Fonts& Fonts::operator=(Fonts&& other) noexcept = default;
Fonts::~Fonts() = default;

Vec2 Fonts::measure(std::string_view text, const TextOptions& options) {
    if (!(options.size > 0)) return {};
    return typesetter_->set(text, options).size(options.line_spacing) * options.size;
}

Result<> Fonts::load(const Font& font) {
    return typesetter_->load(font);
}

} // namespace weft
