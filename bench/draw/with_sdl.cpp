#include "with_sdl.hpp"

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <numbers>

namespace bench {
namespace {

constexpr float side = sprite_side;
constexpr std::array<SDL_FPoint, 4> unit_corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

void require(bool succeeded) {
    if (!succeeded) throw weft::Error(weft::concat("SDL_Renderer: ", SDL_GetError()));
}

} // namespace

WithSdl::WithSdl(Way way) : way_(way) {
    if (way == Way::Software) {
        surface_.reset(SDL_CreateRGBSurfaceWithFormat(0, screen_size.x, screen_size.y, 32, SDL_PIXELFORMAT_RGB888));
        renderer_.reset(SDL_CreateSoftwareRenderer(surface_.get()));
    } else {
        SDL_GL_ResetAttributes();
        for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
            SDL_GL_SetAttribute(channel, 8);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        // Naming a driver would otherwise turn it off.
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        window_.reset(SDL_CreateWindow("", 0, 0, screen_size.x, screen_size.y, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN));
        renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_ACCELERATED));
    }
    SDL_RendererInfo info{};
    require(renderer_ && SDL_GetRendererInfo(renderer_.get(), &info) == 0);
    if (way != Way::Software && std::string_view(info.name) != "opengl")
        throw weft::Error(weft::concat("SDL_Renderer chose its driver '", info.name, "', not 'opengl'"));

    for (std::size_t i = 0; i < most_images; ++i) {
        std::vector<Uint32> pixels;
        const weft::Image image = sprite_image(i);
        for (const auto [r, g, b, a] : image.pixels())
            pixels.push_back(Uint32{a} << 24U | Uint32{r} << 16U | Uint32{g} << 8U | b);
        textures_[i] = SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                                         sprite_side, sprite_side);
        require(SDL_UpdateTexture(textures_[i], nullptr, pixels.data(), sprite_side * 4) == 0);
        SDL_SetTextureBlendMode(textures_[i], SDL_BLENDMODE_BLEND);
        if (way != Way::Software) SDL_SetTextureScaleMode(textures_[i], SDL_ScaleModeLinear);
    }

    if (way != Way::Geometry) return;
    corners_.resize(sprite_count * 4);
    for (int first = 0; first < static_cast<int>(corners_.size()); first += 4) {
        texture_corners_.insert(texture_corners_.end(), unit_corners.begin(), unit_corners.end());
        for (const int corner : {0, 1, 2, 0, 2, 3}) indices_.push_back(first + corner);
    }
}

void WithSdl::draw(const Crowd& crowd) {
    SDL_SetRenderDrawColor(renderer_.get(), 0, 0, 0, 255);
    SDL_RenderClear(renderer_.get());
    if (way_ == Way::Geometry)
        draw_geometry(crowd);
    else
        draw_copies(crowd);
    require(SDL_RenderFlush(renderer_.get()) == 0);
}

void WithSdl::draw_copies(const Crowd& crowd) {
    const std::size_t mask = crowd.workload.images - 1;
    const auto area = [&](std::size_t i) {
        return SDL_FRect{crowd.centers[i].x - side / 2, crowd.centers[i].y - side / 2, side, side};
    };
    if (!crowd.workload.turned) {
        for (std::size_t i = 0; i < sprite_count; ++i) {
            const SDL_FRect to = area(i);
            SDL_RenderCopyF(renderer_.get(), textures_[i & mask], nullptr, &to);
        }
        return;
    }
    for (std::size_t i = 0; i < sprite_count; ++i) {
        const SDL_FRect to = area(i);
        const double degrees = static_cast<double>(crowd.rotations[i]) * (180 / std::numbers::pi);
        SDL_SetTextureColorMod(textures_[i & mask], crowd.tints[i].r, crowd.tints[i].g, crowd.tints[i].b);
        SDL_RenderCopyExF(renderer_.get(), textures_[i & mask], nullptr, &to, degrees, nullptr, SDL_FLIP_NONE);
    }
    for (SDL_Texture* texture : textures_) SDL_SetTextureColorMod(texture, 255, 255, 255);
}

void WithSdl::draw_geometry(const Crowd& crowd) {
    SDL_FPoint* next = corners_.data();
    for (const weft::Vec2 center : crowd.centers)
        for (const auto [x, y] : unit_corners) *next++ = {center.x + (x - 0.5F) * side, center.y + (y - 0.5F) * side};
    const SDL_Color white{255, 255, 255, 255};
    require(SDL_RenderGeometryRaw(renderer_.get(), textures_[0], &corners_[0].x, sizeof(SDL_FPoint), &white, 0,
                                  &texture_corners_[0].x, sizeof(SDL_FPoint), static_cast<int>(corners_.size()),
                                  indices_.data(), static_cast<int>(indices_.size()), sizeof(int)) == 0);
}

weft::Image WithSdl::picture() {
    weft::Image image(screen_size);
    require(SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_RGBA32, image.pixels().data(),
                                 screen_size.x * 4) == 0);
    return image;
}

void finish_drawing() {
    reinterpret_cast<void (*)()>(SDL_GL_GetProcAddress("glFinish"))();
}

} // namespace bench
