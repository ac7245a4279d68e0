#include <weft/ui/ui.hpp>

#include "interaction.hpp"
#include "page.hpp"

#include <weft/core/error.hpp>
#include <weft/draw/fonts.hpp>

#include <algorithm>
#include <cmath>

namespace weft {

using detail::Page, detail::Widget, detail::WidgetId, detail::WidgetKind;

struct Ui::State {
    struct OpenScope {
        Hash name = 0;
        std::size_t panel = Page::root;
    };

    explicit State(const Assets& assets) : fonts(assets) {}

    Widget& add(WidgetKind kind, std::string_view text, const TextOptions& options, Vec2 padding) {
        const Vec2 size = fonts.measure(text, options) + padding * 2;
        building.widgets.push_back({.kind = kind,
                                    .panel = scopes.back().panel,
                                    .text_start = building.characters.size(),
                                    .text_length = text.size(),
                                    .text = options,
                                    .rect = {{}, {std::ceil(size.x), std::ceil(size.y)}}});
        building.characters += text;
        return building.widgets.back();
    }

    [[nodiscard]] float text_size(float wanted) const { return wanted > 0 ? wanted : theme.text_size; }
    [[nodiscard]] Hash scoped(std::string_view name) const { return hash_text(name, scopes.back().name); }

    Fonts fonts;
    Theme theme;
    Page building;
    Page shown;
    detail::Interaction interaction{shown};
    std::vector<OpenScope> scopes{OpenScope{}};
};

Ui::Scope::~Scope() {
    state_->scopes.pop_back();
}

Ui::Ui(const Assets& assets) : state_(std::make_unique<State>(assets)) {}
Ui::Ui() : Ui(Assets()) {}
Ui::Ui(Ui&& other) noexcept = default;
Ui& Ui::operator=(Ui&& other) noexcept = default;
Ui::~Ui() = default;

void Ui::label(std::string_view text, const LabelOptions& options) {
    const Color color = options.color.value_or(theme().text);
    state_->add(WidgetKind::Label, text,
                {.color = color,
                 .font = options.font.value_or(theme().font),
                 .size = state_->text_size(options.size),
                 .bold = options.bold,
                 .wrap = options.wrap},
                {});
}

bool Ui::button(std::string_view text, const ButtonOptions& options) {
    const Hash name = state_->scoped(options.id.empty() ? text : options.id);
    const auto namesakes =
        static_cast<std::uint64_t>(std::ranges::count(state_->building.widgets, name, &Widget::name));
    const TextOptions style{.color = options.enabled ? theme().text : theme().text_disabled,
                            .font = theme().font,
                            .size = state_->text_size(options.size),
                            .align = Align::Center,
                            .vertical_align = Align::Center};

    Widget& widget = state_->add(WidgetKind::Button, text, style, theme().button_padding);
    widget.name = name;
    if (options.enabled) widget.id = WidgetId{hash_combine(name, namesakes)};
    return state_->interaction.activated(widget.id);
}

void Ui::space(float height) {
    state_->building.widgets.push_back(
        {.kind = WidgetKind::Space, .panel = state_->scopes.back().panel, .rect = {{}, {0, height}}});
}

Ui::Scope Ui::panel(std::string_view name, const PanelOptions& options) {
    auto& panels = state_->building.panels;
    const Hash scoped = state_->scoped(name);
    auto found = std::ranges::find(panels, scoped, &detail::Panel::name);
    if (found == panels.end()) found = panels.insert(found, {.name = scoped, .options = options});
    state_->scopes.push_back({scoped, static_cast<std::size_t>(found - panels.begin())});
    return Scope(*state_);
}

Ui::Scope Ui::scope(std::string_view name) {
    state_->scopes.push_back({state_->scoped(name), state_->scopes.back().panel});
    return Scope(*state_);
}

Theme& Ui::theme() {
    return state_->theme;
}

bool Ui::wants_pointer() const {
    return state_->interaction.wants_pointer();
}

bool Ui::wants_navigation() const {
    return state_->interaction.wants_navigation();
}

std::optional<Rect> Ui::find(std::string_view text) const {
    for (const Widget& widget : state_->shown.widgets)
        if (state_->shown.text_of(widget) == text) return widget.rect;
    return std::nullopt;
}

bool Ui::handle(const DeviceEvent& event, const Canvas& canvas) {
    return state_->interaction.handle(event, canvas);
}

void Ui::end_frame(Canvas& canvas) {
    State& state = *state_;
    if (state.scopes.size() > 1)
        throw Error(
            "the GUI's frame ended inside a panel or scope; keep what panel() and scope() return in a local variable");
    std::swap(state.building, state.shown);
    state.building.clear();
    detail::lay_out(state.shown, state.theme, canvas.size());
    state.interaction.start_frame();
    detail::paint(state.shown, state.theme, state.interaction.highlights(), canvas);
}

} // namespace weft
