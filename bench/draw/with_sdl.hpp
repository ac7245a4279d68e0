#pragma once

#include "crowd.hpp"

#include <SDL.h>

#include <array>
#include <memory>

namespace bench {

/// `SDL_Renderer`, with batching on. SDL's video must be running, as it is while a `weft::Window` is open.
class WithSdl final : public Contestant {
public:
    enum class Way : std::uint8_t {
        Copies,   ///< On OpenGL, with a call for each sprite.
        Geometry, ///< On OpenGL, with one array of triangles, which suits only one image and no rotation.
        Software, ///< With a call for each sprite, which lands on whole pixels.
    };

    explicit WithSdl(Way way);

    void draw(const Crowd& crowd) override;
    [[nodiscard]] weft::Image picture() override;

private:
    void draw_copies(const Crowd& crowd);
    void draw_geometry(const Crowd& crowd);

    Way way_;
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface_{nullptr, SDL_FreeSurface};
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{nullptr, SDL_DestroyRenderer};
    std::array<SDL_Texture*, most_images> textures_{}; ///< The renderer owns them.
    std::vector<SDL_FPoint> corners_;
    std::vector<SDL_FPoint> texture_corners_;
    std::vector<int> indices_;
};

/// Waits until the current OpenGL context has drawn all that it was given.
void finish_drawing();

} // namespace bench
