#pragma once

#include "support/blocks.hpp"
#include <weft/draw3d/renderer3.hpp>
#include <weft/gpu/target.hpp>

#include <support/captured_warnings.hpp>
#include <support/errors.hpp>
#include <support/pixels.hpp>
#include <support/scratch_folder.hpp>

#include <algorithm>

inline int brightness(weft::Color color) {
    return color.r + color.g + color.b;
}

// Which channel stands out.
inline bool looks_red(weft::Color color) {
    return color.r > color.g + 40 && color.r > color.b + 40;
}
inline bool looks_green(weft::Color color) {
    return color.g > color.r + 40 && color.g > color.b + 40;
}
inline bool looks_blue(weft::Color color) {
    return color.b > color.r + 40 && color.b > color.g + 20;
}
inline bool looks_magenta(weft::Color color) {
    return color.r > color.g + 60 && color.b > color.g + 60;
}

/// A world of level grey stone, whose top is at y = 2, under a grey sky, and a renderer with no display.
class BlocksInView : public testing::Test {
protected:
    enum Tile : std::uint8_t { Grey, Red, Lattice, Blue, Stick, Quarters, TileCount };

    static constexpr weft::IVec2 size{96, 64};

    static weft::Color texel_of(int tile, int x, int y) {
        constexpr weft::Color hole{0, 0, 0, 0};
        switch (tile) {
        case Red: return support::red;
        case Lattice: return (x / 4 + y / 4) % 2 == 0 ? support::green : hole;
        case Blue: return {0, 60, 255, 150};
        case Stick: return x / 2 != 3 && x / 2 != 4 ? hole : y >= 8 ? weft::Color{255, 230, 120, 255} : hole;
        case Quarters: return y >= 8 ? support::blue : x < 8 ? support::red : support::green;
        default: return {150, 150, 150, 255};
        }
    }

    static weft::Image sheet() {
        weft::Image image({48, 32});
        for (int y = 0; y < 32; ++y)
            for (int x = 0; x < 48; ++x) image.at(x, y) = texel_of(x / 16 + y / 16 * 3, x % 16, y % 16);
        return image;
    }

    static weft::voxel::BlockTypes types(std::string_view more = "") {
        return support::parse_blocks(weft::concat(R"({"sheet": "sheet.png", "tile_size": 16, "blocks": [
            {"name": "stone", "tiles": 0}, {"name": "brick", "tiles": 1}, {"name": "sign", "tiles": 5},
            {"name": "lamp", "tiles": 1, "light": 15},
            {"name": "fence", "tiles": 2, "look": "cutout"},
            {"name": "leaves", "tiles": 2, "look": "cutout", "sways": true},
            {"name": "water", "tiles": 3, "look": "water", "dimming": 1},
            {"name": "plant", "tiles": 2, "look": "cross", "sways": true},
            {"name": "torch", "tiles": 4, "look": "post", "light": 14})",
                                                  more, "]}"),
                                     "blocks.json")
            .value();
    }

    static weft::voxel::Voxels level_world(weft::voxel::BlockTypes kinds) {
        const weft::voxel::Block stone("stone");
        return {std::move(kinds), {.height = 32, .sea_level = 0}, weft::voxel::flat_land({stone, stone})};
    }

    BlocksInView() {
        weft::save_png(sheet(), folder / "sheet.png").value();
        canvas.set_size(weft::to_vec2(size));
        canvas.quality = {
            .shadow_cascades = 0, .shadow_size = 256, .samples = 1, .bloom = false, .simple_shading = true};
    }

    void fill(weft::IVec3 first, weft::IVec3 last, std::string_view name) {
        voxels.fill(origin + first, origin + last, weft::voxel::Block(name));
    }
    void put(weft::IVec3 cell, std::string_view name) { fill(cell, cell, name); }
    void look(weft::DVec3 from, weft::DVec3 to, const weft::Camera3& camera = {}) {
        canvas.set_camera(
            {weft::Transform3::looking(weft::to_dvec3(origin) + from, weft::to_dvec3(origin) + to), camera});
    }

    /// Ends the frame. Without `wait`, it is the one that a player would see.
    weft::Image picture(bool wait = true) {
        constexpr weft::Color grey{200, 200, 200, 255};
        canvas.sky({.zenith = grey, .horizon = grey, .ground = grey, .sun_size = 0});
        canvas.light(weft::SunLight{.color = weft::colors::white, .intensity = 0.8F}, sunlight);
        canvas.voxels(voxels, options);
        stats = renderer.draw(canvas, {.target = &target, .viewport = {{}, size}, .wait = wait});
        canvas.clear();
        return device.read(&target);
    }

    /// The pixel that shows a point.
    [[nodiscard]] weft::Color at(const weft::Image& image, weft::DVec3 point) const {
        const weft::IVec2 pixel = weft::floor_to_int(canvas.world_to_screen(weft::to_dvec3(origin) + point).value());
        return image.at(pixel.x, pixel.y);
    }

    static std::ptrdiff_t count(const weft::Image& image, bool (*matches)(weft::Color)) {
        return std::ranges::count_if(image.pixels(), matches);
    }

    support::ScratchFolder folder;
    support::CapturedWarnings warnings;
    weft::Assets assets{{folder.path()}};
    weft::Window window = weft::Window::open({.size = {8, 8}, .hidden = true}).value();
    weft::gpu::Device device{window};
    weft::gpu::Target target{device, size};
    weft::JobPool jobs{1};
    weft::Renderer3 renderer{device, assets, jobs};
    weft::Canvas3 canvas;
    weft::voxel::Voxels voxels = level_world(types());
    weft::VoxelDrawOptions options{.radius = 1};
    weft::IVec3 origin{16, 0, 16}; ///< What the calls above measure from.
    weft::Vec3 sunlight{-0.6F, -1, -0.3F};
    weft::RenderStats3 stats;
};

/// The same with simple shading and with full.
class BlocksShaded : public BlocksInView, public testing::WithParamInterface<bool> {
protected:
    BlocksShaded() { canvas.quality.simple_shading = GetParam(); }
};
