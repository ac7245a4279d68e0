#include "console.hpp"

#include "words.hpp"

#include <weft/ui/ui.hpp>

#include <algorithm>

namespace weft::detail {

Color color_of_level(log::Level level) {
    switch (level) {
    case log::Level::Debug: return {158, 168, 190, 255};
    case log::Level::Warning: return {255, 202, 87, 255};
    case log::Level::Error: return {255, 122, 112, 255};
    default: return {236, 240, 248, 255};
    }
}

void Console::write(log::Level level, std::string_view message) {
    std::string text = cut_to(message, max_line_bytes);
    const std::lock_guard lock(mutex_);
    ++heard_.edition;
    std::deque<Line>& kept = heard_.kept;
    if (!kept.empty() && kept.back().level == level && kept.back().text == text) {
        ++kept.back().repeats;
        return;
    }
    kept.push_back({level, std::move(text), 1, ++heard_.written});
    if (kept.size() <= max_lines) return;
    kept.pop_front();
    ++heard_.dropped;
}

void Console::take_over(Tool& earlier) {
    auto& other = static_cast<Console&>(earlier);
    chosen_ = other.chosen_;
    // It has heard all that this one has.
    const std::scoped_lock lock(mutex_, other.mutex_);
    heard_ = other.heard_;
    shown_ = heard_;
}

void Console::show(ToolContext& context) {
    if (const std::lock_guard lock(mutex_); shown_.edition != heard_.edition) shown_ = heard_;
    Ui& ui = context.ui;
    show_filters(ui);

    const std::vector<std::string> words = search_words(chosen_.search);
    std::vector<const Line*> lines;
    for (const Line& line : shown_.kept)
        if (!chosen_.hidden.at(static_cast<std::size_t>(line.level)) && mentions_all(line.text, words))
            lines.push_back(&line);
    const auto show_line = [&](std::size_t index) {
        constexpr std::size_t longest_row = 300;
        const Line& line = *lines[index];
        const std::string repeats = line.repeats > 1 ? concat('x', line.repeats) : "";
        const bool opened = line.number == chosen_.opened;
        if (ui.selectable(cut_to(std::string_view(line.text).substr(0, line.text.find('\n')), longest_row), opened,
                          {.color = color_of_level(line.level), .detail = repeats}))
            chosen_.opened = opened ? 0 : line.number;
    };
    ui.list("lines", lines.size(), show_line, {.height = grow(1, 30), .stick_to_bottom = true});

    if (const auto opened = std::ranges::find(lines, chosen_.opened, &Line::number); opened != lines.end()) {
        const auto scrolling = ui.scroll_area("whole line", {.height = 56});
        ui.label((*opened)->text, {.color = color_of_level((*opened)->level), .overflow = Overflow::Wrap});
    } else if (shown_.dropped > 0) {
        ui.label(concat("Older lines dropped: ", shown_.dropped), {.color = ui.theme().text_muted});
    }
}

void Console::show_filters(Ui& ui) {
    {
        constexpr std::array<std::string_view, levels> names{"Debug", "Info", "Warnings", "Errors"};
        const auto row = ui.row();
        for (std::size_t level = 0; level < levels; ++level) {
            const auto count = std::ranges::count(shown_.kept, static_cast<log::Level>(level), &Line::level);
            bool& hidden = chosen_.hidden[level];
            if (ui.button(count > 0 ? concat(names[level], ' ', count) : std::string(names[level]),
                          {.id = names[level], .compact = true, .selected = !hidden}))
                hidden = !hidden;
        }
    }
    const auto row = ui.row();
    ui.text_input("", chosen_.search, {.id = "search", .hint = "search", .width = grow()});
    if (!ui.button("Clear", {.compact = true})) return;
    const std::lock_guard lock(mutex_);
    heard_ = {.written = heard_.written, .edition = heard_.edition + 1};
}

} // namespace weft::detail
