#pragma once

#include <weft/core/color.hpp>
#include <weft/core/log_tap.hpp>
#include <weft/devtools/tool.hpp>

#include <array>
#include <deque>
#include <mutex>

namespace weft::detail {

[[nodiscard]] Color color_of_level(log::Level level);

/// The last of the process's log. It listens from when it is made, whether or not the tools are open.
class Console final : public Tool, private log::Sink {
public:
    static constexpr std::size_t max_lines = 1000;
    static constexpr std::size_t max_line_bytes = 4000;

    void show(ToolContext& context) override;
    void take_over(Tool& earlier) override;

private:
    static constexpr std::size_t levels = 4;

    struct Line {
        log::Level level = log::Level::Info;
        std::string text;
        std::uint64_t repeats = 1;
        std::uint64_t number = 0; ///< Among all there have been, from 1.
    };

    struct Lines {
        std::deque<Line> kept;
        std::uint64_t written = 0;
        std::uint64_t dropped = 0;
        std::uint64_t edition = 1; ///< Rises with every change.
    };

    struct Choices {
        std::array<bool, levels> hidden{};
        std::string search;
        std::uint64_t opened = 0; ///< The line that is shown in full.
    };

    void write(log::Level level, std::string_view message) override;
    void show_filters(Ui& ui);

    std::mutex mutex_;
    Lines heard_; ///< Under the mutex.
    Lines shown_; ///< A copy, since the GUI may log while it shows them.
    Choices chosen_;
    log::Tap tap_{*this}; ///< Last, so that no message finds the rest unmade or destroyed.
};

} // namespace weft::detail
