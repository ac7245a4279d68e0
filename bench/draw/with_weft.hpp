#pragma once

#include "crowd.hpp"

#include <weft/draw.hpp>

#include <array>

namespace bench {

/// One call of `Canvas::sprite` for each sprite.
class WithWeft final : public Contestant {
public:
    WithWeft();

    void draw(const Crowd& crowd) override;
    [[nodiscard]] weft::Image picture() override { return renderer_.capture(canvas_).value(); }
    [[nodiscard]] weft::RenderStats stats() const { return renderer_.stats(); }
    [[nodiscard]] std::string driver() const;

private:
    weft::Window window_;
    weft::Renderer renderer_;
    weft::Canvas canvas_{screen_size};
    std::array<weft::AssetId, most_images> images_{"red", "green", "cyan", "violet"};
};

} // namespace bench
