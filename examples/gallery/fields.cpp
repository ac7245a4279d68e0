// Widgets that edit a value in place. Each returns true in a frame in which it changed it.

#include "gallery.hpp"

#include <array>

namespace gallery {
namespace {

class Fields {
public:
    void update(weft::Ui& ui, const weft::FrameTime& time) {
        const auto window = ui.window("Fields", {.rect = {{372, 88}, {360, 756}}});
        numbers(ui);
        text(ui);
        plots(ui, static_cast<float>(time.real_seconds));
    }

private:
    void numbers(weft::Ui& ui) {
        ui.separator("Numbers");
        ui.slider("Height", height_, 0, 1);
        ui.slider("Waves", waves_, 1, 8);
        ui.slider("Pitch", pitch_, 20, 20'000, {.format = "%.0f Hz", .logarithmic = true});
        ui.drag("Lives", lives_, {.min = 0, .max = 99});
        ui.tooltip("Drag it sideways, or type a number");

        // Several widgets after one label.
        const auto position = ui.field("Position");
        ui.drag("", position_.x, {.id = "x", .width = weft::grow()});
        ui.drag("", position_.y, {.id = "y", .width = weft::grow()});
    }

    void text(weft::Ui& ui) {
        ui.separator("Text");
        ui.text_input("Name", name_, {.max_length = 24});
        ui.text_input("Password", password_, {.password = true});
        if (ui.text_input("Say", message_, {.hint = "Enter adds it to the notes"}).submitted)
            notes_ += '\n' + std::exchange(message_, {});
        ui.text_input("Notes", notes_, {.lines = 3});
    }

    void plots(weft::Ui& ui, float seconds) {
        ui.separator("Colours and plots");
        ui.color_picker("Colour", color_);

        std::array<float, 120> wave{};
        for (std::size_t index = 0; index < wave.size(); ++index) {
            const float along = static_cast<float>(index) / static_cast<float>(wave.size());
            wave[index] = height_ * weft::math::sin(weft::math::tau * static_cast<float>(waves_) * along + seconds);
        }
        ui.plot("Lines", wave, {.min = -1, .max = 1, .height = 92, .color = color_});

        constexpr std::array<float, 12> rainfall{7, 5, 6, 4, 3, 2, 1, 2, 4, 7, 9, 8};
        const weft::PlotResult bars =
            ui.plot("Bars", rainfall, {.kind = weft::PlotKind::Bars, .min = 0, .height = 92, .marker = month_});
        month_ = bars.picked.value_or(month_);
    }

    float height_ = 0.8F;
    int waves_ = 3;
    double pitch_ = 440;
    int lives_ = 3;
    weft::Vec2 position_{120, -48.5F};
    std::string name_ = "Zoë of Ærø";
    std::string password_ = "swordfish";
    std::string message_;
    std::string notes_ = "Select, cut and paste.\nEnter starts a new line.";
    weft::Color color_ = weft::Color::from_hex(0x4fd2a0);
    std::size_t month_ = 9;
};

} // namespace

void add_fields(weft::App& app) {
    app.add_system(weft::Phase::Draw, Fields());
}

} // namespace gallery
