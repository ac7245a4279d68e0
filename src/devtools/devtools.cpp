#include <weft/devtools/devtools.hpp>

#include <weft/sim/simulation.hpp>
#include <weft/ui/ui.hpp>

#include <algorithm>
#include <map>

namespace weft {

struct Devtools::State {
    struct Entry {
        ToolOptions options;
        std::unique_ptr<Tool> tool;
    };

    Entry* find(std::string_view name) {
        const auto found = std::ranges::find(tools, name, [](const Entry& each) -> auto& { return each.options.name; });
        return found == tools.end() ? nullptr : &*found;
    }

    Ui ui;
    Selection selection;
    std::vector<Entry> tools;
    std::map<std::string, Banner> banners;
    bool open = false;
};

Devtools::Devtools(Simulation& /*simulation*/) : state_(std::make_unique<State>()) {}
Devtools::~Devtools() = default;

void Devtools::add(const ToolOptions& options, std::unique_ptr<Tool> tool) {
    state_->tools.push_back({options, std::move(tool)});
}
void Devtools::show(std::string_view tool, bool shown) {
    if (State::Entry* entry = state_->find(tool)) entry->options.shown = shown;
}
bool Devtools::shown(std::string_view tool) const {
    const State::Entry* entry = state_->find(tool);
    return entry != nullptr && entry->options.shown;
}
void Devtools::show_banner(std::string_view topic, Banner banner) {
    state_->banners[std::string(topic)] = std::move(banner);
}
void Devtools::hide_banner(std::string_view topic) {
    state_->banners.erase(std::string(topic));
}
Selection& Devtools::selection() {
    return state_->selection;
}
Ui& Devtools::ui() {
    return state_->ui;
}
void Devtools::take_over(Devtools& earlier) {
    state_->selection = earlier.selection();
}
void Devtools::set_open(bool open) {
    state_->open = open;
}
bool Devtools::is_open() const {
    return state_->open;
}
bool Devtools::handle(const DeviceEvent& /*event*/) {
    return false;
}
void Devtools::before_ticks() {}
void Devtools::before_picture(const RunState& /*run*/) {}
void Devtools::end_frame() {}

} // namespace weft
