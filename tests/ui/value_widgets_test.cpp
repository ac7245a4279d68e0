#include "field_fixture.hpp"

#include "../../src/ui/number_rules.hpp"

#include <support/errors.hpp>

#include <bit>
#include <cmath>

namespace {

using weft::Color, weft::Vec2;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float endless = std::numeric_limits<float>::infinity();

class NumberField : public FieldTest {
protected:
    template <class Number>
    void show_slider(Number& value, std::type_identity_t<Number> min, std::type_identity_t<Number> max,
                     const weft::SliderOptions& options = {}) {
        show([=, this, &value] { changes += ui.slider("Field", value, min, max, options) ? 1 : 0; });
    }

    template <class Number>
    void show_drag(Number& value, const weft::DragOptions<std::type_identity_t<Number>>& options = {}) {
        show([=, this, &value] { changes += ui.drag("Field", value, options) ? 1 : 0; });
    }

    void enter(std::string text) {
        tap(Key::Enter);
        type(std::move(text));
        tap(Key::Enter);
    }

    void drag_by(float distance) { drag(at(0.4F), at(0.4F) + Vec2{distance, 0}); }

    int changes = 0;
};

using Slider = NumberField;
using DragNumber = NumberField;

TEST_F(Slider, FollowsThePointerToBothEndsEvenOffTheTrack) {
    float value = 0;
    show_slider(value, -1, 3, {.format = " "});
    button(at(0.4F), true);
    EXPECT_TRUE(value > 0.5F && value < 1.5F) << value;
    move({5000, 600});
    EXPECT_EQ(value, 3);
    button({-50, 0}, false);
    EXPECT_EQ(value, -1);
    EXPECT_TRUE(status.finished);
    move(at(0.5F));
    EXPECT_EQ(changes, 3);
}

TEST_F(Slider, TracksEndTogetherWhateverTheirNumbers) {
    int narrow = 0;
    int wide = 0;
    show([&] {
        ui.slider("Narrow", narrow, 0, 100);
        ui.slider("Field", wide, 0, 100, {.format = "%d metres"});
    });
    click({at(0.5F).x, ui.find("Narrow")->center().y});
    click(at(0.5F));
    EXPECT_GT(wide, 50);
    EXPECT_EQ(narrow, wide);
}

TEST_F(Slider, IgnoresADragThatBeganElsewhere) {
    float value = 0;
    show_slider(value, 0, 1);
    drag({700, 600}, at(0.5F));
    drag(ui.find("Before")->center(), at(0.5F));
    EXPECT_EQ(changes, 0);
}

TEST_F(Slider, NeverRewritesAValueThatIsNotTouched) {
    for (const float given : {0.0012345F, 7.0F, -0.0F, not_a_number, -endless}) {
        float value = given;
        show_slider(value, 0, 1, {.step = 0.1});
        move(at(0.3F));
        tap(Key::Enter);
        tap(Key::Enter);
        enter("nonsense");
        enter("nan");
        if (given == 0.0012345F) click(at(0.02F));
        EXPECT_EQ(std::bit_cast<std::uint32_t>(value), std::bit_cast<std::uint32_t>(given));
    }
    EXPECT_EQ(changes, 0);
}

TEST_F(Slider, SurvivesEmptyReversedAndEndlessRanges) {
    float value = 5;
    show_slider(value, 5, 5, {.logarithmic = true});
    drag_by(40);
    tap(Key::Right);
    EXPECT_EQ(changes, 0);

    show_slider(value, 10, 0, {.step = 1});
    tap(Key::Right);
    EXPECT_EQ(value, 4);
    drag_by(-900);
    EXPECT_EQ(value, 10);

    show_slider(value, -endless, endless);
    drag_by(900);
    EXPECT_EQ(value, std::numeric_limits<float>::max());

    value = not_a_number;
    show_slider(value, 2, 4, {.step = 1});
    tap(Key::Right);
    EXPECT_EQ(value, 3);
    show_slider(value, not_a_number, 1);
    drag_by(900);
    EXPECT_EQ(value, 3);
}

TEST_F(Slider, ReachesEvery64BitInteger) {
    using Limits = std::numeric_limits<std::int64_t>;
    std::int64_t value = 0;
    show_slider(value, Limits::min(), Limits::max(), {.step = 1});
    drag_by(900);
    tap(Key::Right);
    EXPECT_EQ(value, Limits::max());
    tap(Key::Left);
    EXPECT_EQ(value, Limits::max() - 1);
    drag_by(-900);
    EXPECT_EQ(value, Limits::min());
    enter("9007199254740993");
    EXPECT_EQ(value, 9'007'199'254'740'993);
}

TEST_F(Slider, StepsLandOnTheNumbersThatAProgramWouldWrite) {
    double value = -0.2;
    show_slider(value, -100, 100, {.step = 0.1F});
    for (const double expected : {-0.1, 0.0, 0.1, 0.2, 0.3}) {
        pad({PadButton::Right});
        EXPECT_EQ(value, expected);
    }
    tap(Key::LeftCtrl, Key::Right);
    EXPECT_EQ(value, 1.3);
    enter("2,77");
    EXPECT_EQ(value, 2.8);
}

TEST_F(Slider, ShiftDragsTenTimesAsFinelyAndCtrlByTenths) {
    float value = 0;
    show_slider(value, 0, 1000);
    const auto slide_from_zero = [&] {
        value = 0;
        drag(at(0.02F), at(0.02F) + Vec2{100, 0});
        return value;
    };
    const float plain = slide_from_zero();
    hold(Key::LeftShift);
    EXPECT_NEAR(slide_from_zero(), plain / 10, 1);
    hold(Key::LeftShift, false);
    hold(Key::LeftCtrl);
    EXPECT_EQ(slide_from_zero(), std::round(plain / 100) * 100);
}

TEST_F(Slider, ALogarithmicOneStepsByRatiosAndMayCrossZero) {
    double value = 1;
    show_slider(value, 1, 1e20, {.logarithmic = true});
    tap(Key::Right);
    tap(Key::Right);
    EXPECT_EQ(value, 100);
    int count = -1;
    show_slider(count, -10, 10, {.logarithmic = true});
    for (const int expected : {0, 1, 2}) {
        tap(Key::Right);
        EXPECT_EQ(count, expected);
    }
}

TEST_F(Slider, AClickOnItsNumberTypesOneThatCountsWhenAccepted) {
    float value = 0.5F;
    show_slider(value, 0, 1);
    click(at(0.97F));
    type("0.123456");
    EXPECT_EQ(value, 0.5F);
    click({700, 600});
    EXPECT_EQ(value, 0.123456F);
    tap(Key::Enter);
    type("1");
    tap(Key::Escape);
    EXPECT_EQ(changes, 1);
}

TEST(NumberFormat, AnyConversionSuitsAnyNumberAndZeroHasNoSign) {
    using weft::detail::format_number;
    EXPECT_EQ(format_number(64.6L, "%d%%"), "65%");
    EXPECT_EQ(format_number(-0.001L, "%.1f m"), "0.0 m");
    EXPECT_EQ(format_number(255, "0x%04X"), "0x00FF");
    EXPECT_EQ(format_number(3, "%+7.2f"), "  +3.00");
    EXPECT_EQ(format_number(-5, "%03lld"), "-05");
    EXPECT_EQ(format_number(0x1p64L - 1, "%u"), "18446744073709551615");
    EXPECT_EQ(format_number(1, "Off"), "Off");
}

TEST_F(Slider, AFormatThatIsNoNumbersIsRefused) {
    int value = 0;
    for (const char* format : {"%s", "%d of %d", "100%"})
        EXPECT_THAT(support::error_from([&] { ui.slider("Bad", value, 0, 1, {.format = format}); }),
                    support::mentions(format));
}

TEST_F(DragNumber, ChangesBySpeedTimesDistanceAndTurnsBackFromALimitAtOnce) {
    double value = 1;
    show_drag(value, {.speed = 0.1, .max = 10});
    drag_by(23);
    EXPECT_EQ(value, 3.3);
    hold(Key::LeftShift);
    drag_by(-23);
    hold(Key::LeftShift, false);
    EXPECT_EQ(value, 3.07);
    button(at(0), true);
    move(at(0) + Vec2{500, 0});
    move(at(0) + Vec2{490, 0});
    EXPECT_EQ(value, 9);
    EXPECT_FALSE(ui.wants_text());
}

TEST_F(DragNumber, SlowMovementAddsUpEvenBesideTheGreatestInteger) {
    constexpr std::uint64_t greatest = std::numeric_limits<std::uint64_t>::max();
    std::uint64_t value = greatest;
    show_drag(value, {.speed = 0.125});
    tap(Key::Right);
    button(at(0.5F), true);
    for (float x = 1; x <= 24; ++x) move(at(0.5F) - Vec2{x, 0});
    EXPECT_EQ(value, greatest - 3);
}

TEST_F(DragNumber, ATypedNumberIsHeldToItsType) {
    std::int8_t value = 0;
    show_drag(value);
    for (const auto& [typed, expected] :
         {std::pair{"300", 127}, {"-1e40", -128}, {"0x1F", 31}, {" +2.6", 3}, {"--1", 3}}) {
        enter(typed);
        EXPECT_EQ(value, expected) << typed;
    }
}

TEST_F(DragNumber, AClickTypesAndChangesNothingByItself) {
    double value = 0.1 + 0.2;
    show_drag(value);
    drag_by(1);
    tap(Key::LeftCtrl, Key::C);
    EXPECT_EQ(clipboard.text(), "0.30000000000000004");
    tap(Key::Tab);
    EXPECT_EQ(changes, 0);
}

TEST_F(DragNumber, StartsFromZeroWhenItIsNotFiniteAndStepsEvenAGreatFloat) {
    for (float value : {not_a_number, endless}) {
        show_drag(value, {.speed = 1});
        drag_by(5);
        EXPECT_EQ(value, 5);
    }
    float great = 1e20F;
    show_drag(great, {.step = 1});
    tap(Key::Right);
    EXPECT_EQ(great, std::nextafter(1e20F, endless));
}

TEST_F(DragNumber, APadTypesWithAKeypad) {
    using enum PadButton;
    int value = 7;
    show_drag(value);
    pad({Right});
    EXPECT_EQ(value, 8);
    pad({South, South, Down, Left, South, Start});
    EXPECT_EQ(value, 10);
}

class ColorPicker : public FieldTest {
protected:
    void open(Color initial, const weft::ColorPickerOptions& options = {}) {
        color = initial;
        show([this, options] { changes += ui.color_picker("Field", color, options) ? 1 : 0; });
        pad({PadButton::South});
        frame();
    }

    Vec2 in(std::string_view part, Vec2 share) { return ui.find(part).value().position + ui.find(part)->size * share; }
    void pull(std::string_view part, Vec2 share) { drag(in(part, {0.5F, 0.5F}), in(part, share)); }

    Color color;
    int changes = 0;
};

TEST_F(ColorPicker, OpeningAndClosingItChangesNothing) {
    open({13, 201, 77, 99});
    EXPECT_TRUE(ui.find("Shade"));
    pad({PadButton::East});
    EXPECT_FALSE(ui.find("Shade"));
    click(at(0.5F));
    EXPECT_TRUE(ui.find("Shade"));
    click(at(0.5F));
    EXPECT_FALSE(ui.find("Shade"));
    EXPECT_EQ(changes, 0);
}

TEST_F(ColorPicker, KeepsItsHueThroughGreyAndBlack) {
    open({0, 0, 200, 50});
    pull("Shade", {-1, -1});
    EXPECT_EQ(color, (Color{255, 255, 255, 50}));
    pull("Shade", {-1, 2});
    EXPECT_EQ(color, (Color{0, 0, 0, 50}));
    color = {90, 90, 90, 50};
    pull("Shade", {2, -1});
    EXPECT_EQ(color, (Color{0, 0, 255, 50}));
    EXPECT_TRUE(status.finished);
}

TEST_F(ColorPicker, TheBarsChangeOnlyTheirOwnPart) {
    open({13, 201, 77, 99});
    pull("Alpha", {2, 0});
    EXPECT_EQ(color, (Color{13, 201, 77, 255}));
    pull("Hue", {-1, 0});
    EXPECT_EQ(color, (Color{201, 13, 13, 255}));
}

TEST_F(ColorPicker, TakesHexInEveryLengthAndIgnoresWhatIsNoColour) {
    open({1, 2, 3, 4});
    click(in("Hex", {0.5F, 0.5F}));
    for (const auto& [typed, expected] :
         {std::pair{"#f80", Color{255, 136, 0}}, {"10203040", {16, 32, 48, 64}}, {"#12345g", {1, 2, 3, 4}}}) {
        tap(Key::LeftCtrl, Key::A);
        type(typed);
        EXPECT_EQ(color, expected) << typed;
    }
}

TEST_F(ColorPicker, WithoutAlphaItLeavesAlphaAlone) {
    open({1, 2, 3, 4}, {.alpha = false});
    EXPECT_FALSE(ui.find("Alpha"));
    click(in("Hex", {0.5F, 0.5F}), 3);
    type("10203040");
    EXPECT_EQ(color, (Color{16, 32, 48, 4}));
}

TEST_F(ColorPicker, APadWorksEveryPart) {
    using enum PadButton;
    open({255, 0, 0});
    pad({Left});
    EXPECT_EQ(color, (Color{255, 5, 5}));
    pad({South, Right, Down, East});
    EXPECT_EQ(color, (Color{250, 0, 0}));
    pad({Down, Right, Down, Left});
    EXPECT_EQ(color, (Color{250, 29, 0, 250}));
    pad({Down, South, West, West, Start});
    EXPECT_EQ(color, (Color{250, 29, 0, 255}));
}

class Plot : public FieldTest {
protected:
    void show_plot(std::vector<float> plotted, const weft::PlotOptions& options = {}) {
        samples = std::move(plotted);
        show([this, options] { result = ui.plot("Field", samples, options); });
    }

    std::vector<float> samples;
    weft::PlotResult result;
};

TEST_F(Plot, ThePointerFindsTheNearestPointOrTheBarUnderIt) {
    show_plot({1, 2, 3});
    move(at(0.3F));
    EXPECT_TRUE(result.hovered == 1U && !result.picked);
    show_plot({1, 2, 3}, {.kind = weft::PlotKind::Bars});
    button(at(0.3F), true);
    EXPECT_EQ(result.picked, 0U);
    frame();
    EXPECT_FALSE(result.picked);
    move({790, 600});
    EXPECT_EQ(result.picked, 2U);
    button({790, 600}, false);
    frame();
    EXPECT_FALSE(result.hovered);
}

TEST_F(Plot, KeysStepFromTheMarkerOrTheLastPick) {
    show_plot({1, 2, 3, 4});
    tap(Key::Left);
    pad({PadButton::Left});
    EXPECT_EQ(result.picked, 1U);
    show_plot({1, 2, 3, 4}, {.marker = 99});
    tap(Key::Right);
    EXPECT_EQ(result.picked, 3U);
}

TEST_F(Plot, OneSpikeAmongManySamplesCanBeFoundAndTheyCostNoMoreToDraw) {
    show_plot(std::vector<float>(2000, 1), {.min = 0});
    const std::size_t commands = canvas.command_count();
    samples.resize(100'000, 1);
    samples[50'100] = 9;
    frame();
    EXPECT_EQ(canvas.command_count(), commands);
    std::vector<std::size_t> hovered;
    for (float x = -3; x <= 3; x += 0.5F) {
        move(at(0.5F) + Vec2{x, 0});
        hovered.push_back(result.hovered.value());
    }
    EXPECT_THAT(hovered, testing::Contains(50'100));
}

TEST_F(Plot, SurvivesSamplesThatSpanNothingOrEverything) {
    constexpr float greatest = std::numeric_limits<float>::max();
    for (const std::vector<float>& odd : {std::vector<float>{},
                                          {5},
                                          {not_a_number, endless},
                                          {-greatest, greatest},
                                          std::vector<float>(900, not_a_number)}) {
        for (const weft::PlotKind kind : {weft::PlotKind::Lines, weft::PlotKind::Bars}) {
            show_plot(odd, {.kind = kind, .max = not_a_number, .marker = 0});
            move(at(0.999F));
            EXPECT_EQ(result.hovered, odd.empty() ? std::nullopt : std::optional(odd.size() - 1));
        }
    }
}

} // namespace
