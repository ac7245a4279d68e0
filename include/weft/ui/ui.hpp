#pragma once

#include <weft/assets/assets.hpp>
#include <weft/core/color.hpp>
#include <weft/core/rect.hpp>
#include <weft/draw/canvas.hpp>
#include <weft/platform/device_event.hpp>
#include <weft/ui/theme.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

namespace weft {

/// The part of the screen that a panel keeps to.
enum class Anchor : std::uint8_t { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight };

struct PanelOptions {
    Anchor anchor = Anchor::TopLeft; ///< Its labels line up on the same side.
    Vec2 offset;                     ///< From where the anchor puts it.
    float width = 0;                 ///< The least width of its contents. Buttons span them.
    bool background = true;          ///< Without one, only its buttons take the pointer.
    /// Whether arrows, Tab, the direction pad and the left stick move a focus between its buttons, and Enter, Space
    /// and South press the focused one. While such a panel shows a button, the game does not get those presses.
    bool navigable = false;
};

struct LabelOptions {
    std::optional<Color> color; ///< The theme's, if unset.
    float size = 0;             ///< The theme's, if zero.
    bool bold = false;
    std::optional<Font> font; ///< The theme's, if unset.
    float wrap = 0;           ///< The greatest width of a line. No limit, if zero.
};

struct ButtonOptions {
    std::string_view id; ///< For a button whose text changes. The text, if empty.
    float size = 0;      ///< Of the text. The theme's, if zero.
    bool enabled = true;
};

/// An immediate-mode GUI: each frame, call the widgets that should show. They form a column, from the top left of
/// the screen or inside a panel.
///
///     const auto menu = ui.panel("pause", {.anchor = weft::Anchor::Center, .navigable = true});
///     ui.label("Paused", {.size = 40});
///     if (ui.button("Resume")) resume();
///
/// A widget is known by its text within its panel and scopes, not by its place, so hiding one disturbs no other.
class Ui {
    struct State;

public:
    static constexpr bool view = true;

    /// Ends its panel or scope when it is destroyed.
    class [[nodiscard]] Scope {
    public:
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        friend class Ui;
        explicit Scope(State& state) : state_(&state) {}

        State* state_;
    };

    /// The theme's font is found through `assets`.
    explicit Ui(const Assets& assets);
    Ui();
    Ui(Ui&& other) noexcept;
    Ui& operator=(Ui&& other) noexcept;
    ~Ui();

    void label(std::string_view text, const LabelOptions& options = {});
    /// True in the one frame after it is clicked, which is a press and a release both on it, or activated.
    bool button(std::string_view text, const ButtonOptions& options = {});
    /// A gap in the column.
    void space(float height);

    /// Widgets go in this panel while the result lives. Later panels cover earlier ones. Opening the same name again
    /// in a frame adds to it.
    Scope panel(std::string_view name, const PanelOptions& options = {});
    /// Keeps widgets with the same text apart, such as the "Buy" of each row. Without it they go by their order.
    Scope scope(std::string_view name);

    [[nodiscard]] Theme& theme();

    /// Whether the pointer is over the GUI, or is still holding a press that began there.
    [[nodiscard]] bool wants_pointer() const;
    /// Whether a navigable panel is taking the keys and pad buttons that work it.
    [[nodiscard]] bool wants_navigation() const;
    /// Where the first widget with this text was last drawn, in screen units, so that a test can click it.
    [[nodiscard]] std::optional<Rect> find(std::string_view text) const;

    // The app makes these calls each frame: `handle` for each event, then the systems run, then `end_frame`.

    /// Acts on what the last frame showed; `canvas` places the pointer. True if the GUI took the event and the game
    /// should not see it. It takes only presses and the wheel, so nothing the game saw pressed stays held.
    bool handle(const DeviceEvent& event, const Canvas& canvas);
    /// Lays out this frame's widgets and draws them. Throws if a panel or scope is still open.
    void end_frame(Canvas& canvas);

private:
    std::unique_ptr<State> state_;
};

} // namespace weft
