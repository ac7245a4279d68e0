// Lists and trees.

#include "gallery.hpp"

#include <array>

namespace gallery {
namespace {

/// `list` asks only for the rows that show, so a long one costs what a short one costs.
class LongList {
public:
    void update(weft::Ui& ui) {
        const auto window = ui.window("100,000 rows", {.rect = {{748, 88}, {320, 440}}});
        const bool jumped = ui.drag("Go to", chosen_, {.speed = 50, .max = row_count - 1});
        ui.label(weft::concat("Rows built in a frame: ", std::exchange(built_, 0)), {.color = ui.theme().text_muted});

        const auto row = [&](std::size_t index) {
            constexpr std::array kinds{"Anvil", "Barrel", "Candle", "Dagger", "Emerald", "Flask", "Gauntlet"};
            if (ui.selectable(kinds[index % kinds.size()], index == chosen_, {.detail = std::to_string(index)}))
                chosen_ = index;
            ++built_;
        };
        ui.list("stock", row_count, row, {.scroll_to = jumped ? std::optional(chosen_) : std::nullopt});
    }

private:
    static constexpr std::size_t row_count = 100'000;

    std::size_t chosen_ = 3;
    int built_ = 0;
};

/// A node's children are simply not called while it is closed.
class Trees {
public:
    void update(weft::Ui& ui) {
        const auto window = ui.window("Trees", {.rect = {{748, 544}, {320, 300}}});
        if (const auto castle = ui.tree("Castle", {.start_open = true})) {
            if (const auto tower = ui.tree("Tower", {.start_open = true, .detail = "2 things"})) {
                leaf(ui, "Bell");
                leaf(ui, "Owl");
            }
            if (const auto cellar = ui.tree("Cellar", {.detail = "1 thing"})) leaf(ui, "Cask");
        }
        if (const auto section = ui.tree("A section", {.start_open = true, .header = true}))
            ui.label("Chosen: " + chosen_);
    }

private:
    void leaf(weft::Ui& ui, std::string_view name) {
        const auto node = ui.tree(name, {.leaf = true, .selected = name == chosen_});
        if (ui.last().clicked) chosen_ = name;
    }

    std::string chosen_ = "Owl";
};

} // namespace

void add_lists(weft::App& app) {
    app.add_system(weft::Phase::Draw, LongList());
    app.add_system(weft::Phase::Draw, Trees());
}

} // namespace gallery
