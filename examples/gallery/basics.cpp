// Widgets that show something, and widgets that choose.

#include "gallery.hpp"

namespace gallery {
namespace {

enum class Difficulty { Easy, Fair, Hard };

class Basics {
public:
    void update(weft::Ui& ui, const weft::FrameTime& time) {
        const auto window = ui.window("Basics", {.rect = {{16, 88}, {340, 756}}});
        labels(ui);
        buttons(ui);
        choices(ui);
        pictures(ui, static_cast<float>(time.real_seconds));
    }

private:
    static void labels(weft::Ui& ui) {
        ui.label("A heading", {.size = 26, .bold = true});
        ui.label("A label takes the room that it needs, or wraps to the room that there is.",
                 {.color = ui.theme().text_muted, .overflow = weft::Overflow::Wrap});
        ui.label("Or it is cut short when it has too much to say for itself", {.overflow = weft::Overflow::Cut});
    }

    void buttons(weft::Ui& ui) {
        ui.separator("Buttons");
        {
            const auto row = ui.row();
            // A widget is known by its text, so one whose text changes needs an id.
            if (ui.button(weft::concat("Clicks: ", clicks_), {.id = "counter"})) ++clicks_;
            ui.tooltip("A tooltip belongs to the widget before it");
            if (ui.button("Toggle", {.selected = toggled_})) toggled_ = !toggled_;
            ui.button("Off", {.enabled = false});
        }
        const auto row = ui.row();
        if (ui.button("Open a modal")) asking_ = true;
        if (const auto modal = ui.modal("Reset the counter?", {.open = &asking_})) {
            ui.label("Nothing behind a modal can be used.");
            const auto answers = ui.row();
            if (ui.button("Cancel")) asking_ = false;
            if (ui.button("Reset", {.selected = true})) {
                clicks_ = 0;
                asking_ = false;
            }
        }

        if (ui.button("Open a popup")) adding_ = true;
        if (const auto popup = ui.popup("add", adding_)) {
            for (const int amount : {10, 100, 1000}) {
                if (!ui.selectable(weft::concat("Add ", amount, " clicks"), false)) continue;
                clicks_ += amount;
                adding_ = false;
            }
        }
    }

    void choices(weft::Ui& ui) {
        ui.separator("Choices");
        ui.checkbox("Subtitles", subtitles_);
        {
            const auto only_with_subtitles = ui.disabled(!subtitles_);
            ui.checkbox("Name who is speaking", speakers_);
        }
        {
            const auto row = ui.row({.spacing = 20});
            ui.radio("Easy", difficulty_, Difficulty::Easy);
            ui.radio("Fair", difficulty_, Difficulty::Fair);
            ui.radio("Hard", difficulty_, Difficulty::Hard);
        }
        ui.drop_down("Quality", quality_, {"Low", "Medium", "High", "Absurd"});
        ui.list_box("Class", role_, {"Archer", "Bard", "Knight", "Smith", "Thief", "Witch"}, {.height = 150});
    }

    static void pictures(weft::Ui& ui, float seconds) {
        ui.separator("Bars and images");
        const float loaded = 0.5F - 0.5F * weft::math::cos(seconds);
        ui.progress_bar("Loading", loaded, {.text = weft::concat(weft::math::round_to_int(100 * loaded), '%')});
        ui.progress_bar("Health", 0.35F, {.color = weft::Color::from_hex(0xe0485a)});

        const auto party = ui.field("Party");
        for (const weft::Color tint : {weft::colors::white, weft::colors::yellow, weft::colors::white.faded(0.3F)})
            ui.image("hero.png", {36, 42}, {.tint = tint, .filter = weft::ImageFilter::Nearest});
    }

    int clicks_ = 0;
    bool toggled_ = true;
    bool asking_ = false;
    bool adding_ = false;
    bool subtitles_ = true;
    bool speakers_ = false;
    Difficulty difficulty_ = Difficulty::Fair;
    int quality_ = 2;
    int role_ = 2;
};

} // namespace

void add_basics(weft::App& app) {
    app.add_system(weft::Phase::Draw, Basics());
}

} // namespace gallery
