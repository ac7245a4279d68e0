// Files load in the background, and again when they are saved. These are in assets/loading.
#include <weft/assets.hpp>
#include <weft/platform/live_image.hpp>
#include <weft/weft.hpp>

#include <string>

weft::Result<std::string> parse_caption(std::span<const std::byte> bytes, std::string_view name) {
    std::string text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    text.erase(text.find_last_not_of("\r\n ") + 1);
    if (text.find('\n') != std::string::npos) return weft::Error(weft::concat(name, ":2: a caption has one line"));
    return text;
}

void draw(weft::Canvas& canvas, const weft::Assets& assets) {
    if (const weft::LoadProgress progress = assets.progress(); !progress.finished()) {
        canvas.rect({{120, 176}, {400 * progress.fraction(), 8}});
        return;
    }
    canvas.sprite("dusk.jpg", canvas.size() / 2);
    if (const auto caption = weft::load_live(assets, "caption.txt", parse_caption).get())
        canvas.text(*caption, {320, 40}, {.size = 24, .align = weft::Align::Center});
}

int main(int argc, char** argv) {
    weft::App app({.title = "Loading", .size = {640, 360}}, argc, argv);
    weft::load_live_image(app.assets(), "dusk.jpg");
    weft::load_live(app.assets(), "caption.txt", parse_caption);
    app.add_system<draw>(weft::Phase::Draw);
    return app.run();
}
