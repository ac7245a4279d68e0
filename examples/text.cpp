// Fonts, fallbacks, wrapping and measuring.
#include <weft/weft.hpp>

#include <cmath>

// From Debian's fonts-dejavu-core and fonts-droid-fallback. A game would ship its fonts among its assets.
const weft::Font sans{"dejavu/DejaVuSans.ttf", "droid/DroidSansFallbackFull.ttf"};
const weft::Font serif = "dejavu/DejaVuSerif.ttf";

/// Text on a card that is measured to fit it.
void card(weft::Canvas& canvas, weft::Fonts& fonts, std::string_view text, weft::Vec2 corner, weft::Align align) {
    constexpr float width = 260;
    const weft::TextOptions options{
        .font = sans, .size = 17, .align = align, .wrap = width, .line_spacing = 1.15F, .space = weft::Space::Screen};
    const weft::Rect box{corner, {width, fonts.measure(text, options).y}};
    canvas.rect(box.grown(12), {.color = {38, 46, 68, 255}, .corner_radius = 8, .space = weft::Space::Screen});
    canvas.text(text, {align == weft::Align::End ? box.right() : box.left(), box.top()}, options);
}

void show(weft::Canvas& canvas, weft::Fonts& fonts, weft::Ui& ui, const weft::FrameTime& time) {
    card(canvas, fonts,
         "A waffle office: kerning (AVATAR, Toy) and ligatures come from the font. Ελληνικά и кириллица too.",
         {42, 130}, weft::Align::Start);
    card(canvas, fonts, "日本語は単語の間に空白がなくても、「禁則」を守って折り返します。中文也一样。", {350, 130},
         weft::Align::Start);
    card(canvas, fonts, "مرحبا بالعالم! هذا النص يُكتب من اليمين، ومعه Weft 2.\nשלום עולם (גרסה 2)", {658, 130},
         weft::Align::End);

    const float swing = std::sin(static_cast<float>(time.seconds));
    canvas.set_camera({.zoom = 5 + 4 * swing, .rotation = swing / 12});
    canvas.text("Sharp at any zoom", {0, 12},
                {.color = weft::colors::orange,
                 .font = serif,
                 .size = 10,
                 .align = weft::Align::Center,
                 .vertical_align = weft::Align::Center});

    ui.theme().font = serif;
    const auto title = ui.panel("title", {.anchor = weft::Anchor::Top, .background = false});
    ui.label("Text", {.size = 56});
}

int main(int argc, char** argv) {
    weft::App app({.title = "Text", .size = {960, 540}}, argc, argv);
    app.assets().add_root("/usr/share/fonts/truetype");
    app.add_system<show>(weft::Phase::Draw);
    return app.run();
}
