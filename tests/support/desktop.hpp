#pragma once

#include "eventually.hpp"
#include "process.hpp"

#include <weft/platform/image.hpp>

namespace support {

/// An X server of the test's own, 1280 by 720, with no window manager.
class Desktop {
public:
    Desktop() {
        // It picks a free display, and prints the number when it is ready.
        const auto ready = [&] { return server_.output().ends_with('\n'); };
        eventually([&] { return ready() || !server_.running(); });
        if (!ready()) throw weft::Error("Xvfb did not start: " + server_.errors());
        display_ = "DISPLAY=:" + std::to_string(std::stoi(server_.output()));
    }

    /// A command that runs on this desktop and on no other.
    [[nodiscard]] std::vector<std::string> command(std::vector<std::string> words) const {
        // The settings and saves of whoever runs the tests are neither used nor touched.
        const std::string data = "XDG_DATA_HOME=" + data_folder().string();
        words.insert(words.begin(), {"-u", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER=x11", display_, data});
        return words;
    }

    [[nodiscard]] std::filesystem::path data_folder() const { return folder_ / "data"; }

    void xdotool(std::vector<std::string> words) const {
        words.insert(words.begin(), "xdotool");
        const Outcome outcome = Process(command(words), folder_.path()).wait();
        if (outcome.exit_code != 0) throw weft::Error("xdotool " + words[1] + " failed: " + outcome.errors);
    }

    /// What is on the screen now. The server keeps it in a file, whose last bytes are the pixels, blue first.
    [[nodiscard]] weft::Image picture() const {
        weft::Image image({1280, 720});
        const std::span<weft::Color> pixels = image.pixels();
        std::ifstream file(folder_ / "Xvfb_screen0", std::ios::binary);
        const auto size = static_cast<std::streamsize>(pixels.size_bytes());
        file.seekg(-size, std::ios::end).read(reinterpret_cast<char*>(pixels.data()), size);
        if (!file) throw weft::Error("cannot read Xvfb's screen");
        for (weft::Color& pixel : pixels) pixel = {pixel.b, pixel.g, pixel.r};
        return image;
    }

private:
    ScratchFolder folder_;
    Process server_{{"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-fbdir", ".", "-nolisten", "tcp"},
                    folder_.path()};
    std::string display_;
};

} // namespace support
