// Every block, to fill the hotbar from. The game goes on behind it, so a choice is a message like any other.

#include "hotbar.hpp"
#include "view.hpp"

namespace voxels {
namespace {

constexpr std::size_t blocks_across = 9;

weft::WidgetStatus block_button(Ui& ui, Block block, const weft::SpriteOptions& icon) {
    return ui.area(block.name(), {.width = 58, .height = 58}, [icon](const weft::Brush& brush) {
        brush.box(brush.bounds(), weft::BoxStyle::Button);
        brush.sprite(icon_sheet, brush.bounds().center(), icon);
        brush.focus_ring(brush.bounds());
    });
}

void show_palette(const Voxels& land, const Canvas& canvas, Overlays& overlays, Ui& ui, Messages& messages) {
    if (!overlays.palette) return;
    {
        // It takes a click beside the palette, which would otherwise break a block.
        const auto behind = ui.panel("behind the palette", {.background = false, .rect = Rect{{}, canvas.size()}});
        if (ui.area("close", {.height = weft::grow()}, [](const weft::Brush&) {}).clicked) overlays.palette = false;
    }

    std::vector<Block> blocks;
    for (const BlockType& type : land.types().all())
        if (can_be_held(land, type.block)) blocks.push_back(type.block);

    const auto panel = ui.panel("palette", {.anchor = weft::Anchor::Center, .offset = {0, -30}, .navigable = true});
    Block pointed_at;
    for (std::size_t first = 0; first < blocks.size(); first += blocks_across) {
        const auto row = ui.row({.width = weft::grow(), .spacing = 6});
        for (const Block block : std::span(blocks).subspan(first, math::min(blocks_across, blocks.size() - first))) {
            const weft::WidgetStatus status =
                block_button(ui, block, icon_of(land, block).value_or(weft::SpriteOptions{}));
            if (status.hovered || (status.focused && !pointed_at)) pointed_at = block;
            if (status.clicked) messages.send(FillSlot{block});
        }
    }
    ui.label(pointed_at ? name_of(pointed_at) : "Blocks", {.color = inks::straw, .size = 24});
    ui.label("Choose one for the slot in hand. 1 to 9 change the slot.", {.color = inks::lichen, .size = 16});
    if (ui.back()) overlays.palette = false;
}

} // namespace

void add_palette(weft::App& app) {
    app.add_system<show_palette>(Phase::Draw);
}

} // namespace voxels
