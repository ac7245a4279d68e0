#include "sheet_json.hpp"

#include "sheet_rules.hpp"

#include <weft/core/detail/letters.hpp>
#include <weft/core/text.hpp>
#include <weft/save/detail/suggestion.hpp>

#include <charconv>
#include <numeric>

namespace weft::detail {
namespace {

// A float holds every whole number up to this.
constexpr int largest_number = 1 << 24;

template <class Number>
std::optional<Number> parse_number(std::string_view digits) {
    Number number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc{} || end != digits.data() + digits.size()) return std::nullopt;
    return number;
}

} // namespace

void refuse_value(JsonNode node, std::string_view wanted) {
    fail_at(node.line(), concat(node.key().empty() ? "this item" : concat('\'', node.key(), '\''), " must be ", wanted,
                                ", not ", excerpt(node)));
}

std::optional<JsonNode> optional_key(JsonNode object, std::string_view key) {
    if (!object.is(JsonKind::Object)) refuse_value(object, "an object in { }");
    const std::optional<JsonNode> found = object.find(key);
    return found && !found->is(JsonKind::Null) ? found : std::nullopt;
}

JsonNode required_key(JsonNode object, std::string_view key) {
    if (const std::optional<JsonNode> found = optional_key(object, key)) return *found;
    fail_at(object.line(),
            concat(object.key().empty() ? "this item" : concat('\'', object.key(), '\''), " has no '", key, '\''));
}

std::optional<JsonNode> optional_list(JsonNode object, std::string_view key) {
    const std::optional<JsonNode> found = optional_key(object, key);
    if (found && !found->is(JsonKind::Array)) refuse_value(*found, "a list in [ ]");
    return found;
}

double number_of(JsonNode node) {
    const std::optional<double> number = parse_number<double>(node.text());
    if (!number && !node.is(JsonKind::Number)) refuse_value(node, "a number");
    if (!number || !(math::abs(*number) <= largest_number))
        refuse_value(node, concat("from ", -largest_number, " to ", largest_number));
    return *number;
}

int whole_of(JsonNode node) {
    const double number = number_of(node);
    if (number != math::floor(number)) refuse_value(node, "a whole number");
    return static_cast<int>(number);
}

int count_of(JsonNode node) {
    const int count = whole_of(node);
    if (count < 0) refuse_value(node, "zero or more");
    return count;
}

float seconds_of(JsonNode node, double unit) {
    const auto seconds = static_cast<float>(number_of(node) / unit);
    if (!(seconds > 0)) refuse_value(node, "above zero");
    return seconds;
}

bool flag_of(JsonNode node) {
    if (node.text() != "true" && node.text() != "false") refuse_value(node, "true or false");
    return node.text() == "true";
}

std::string_view text_of(JsonNode node) {
    if (!node.is(JsonKind::Text) && !node.is(JsonKind::Number)) refuse_value(node, "text");
    return node.text();
}

std::string word_of(JsonNode node) {
    return loose(text_of(node));
}

void SheetDraft::add_frame(JsonNode source, SheetFrame frame) {
    if (sheet.frames.size() == Sheet::max_frames)
        fail_at(source.line(), concat("has more than ", Sheet::max_frames, " frames"));
    if (!frame.name.empty()) numbers_.try_emplace(frame.name, static_cast<int>(sheet.frames.size()));
    sheet.frames.push_back(std::move(frame));
}

void SheetDraft::add_clip(JsonNode source, const std::string& name, Clip clip) {
    if (const std::string fault = fault_of(clip, sheet.frames.size()); !fault.empty())
        fail_at(source.line(), concat("the clip '", name, "' ", fault));
    clip_frames_ += clip.frames.size();
    if (clip_frames_ > Sheet::max_frames)
        fail_at(source.line(), concat("its clips have more than ", Sheet::max_frames, " frames in all"));
    sheet.clips.insert_or_assign(name, std::move(clip));
}

int SheetDraft::frame_of(JsonNode node) {
    return node.is(JsonKind::Text) ? frame_named(node.text(), node.line()) : whole_of(node);
}

int SheetDraft::frame_named(std::string_view name, std::size_t line) {
    if (const auto found = numbers_.find(name); found != numbers_.end()) return found->second;
    if (const std::optional<int> number = parse_number<int>(name)) {
        if (*number >= 0 && *number < std::ssize(sheet.frames)) return *number;
        fail_at(line, concat("uses ", no_such_frame(*number, sheet.frames.size())));
    }
    std::vector<std::string_view> names;
    names.reserve(numbers_.size());
    for (const auto& entry : numbers_) names.emplace_back(entry.first);
    fail_at(line, concat("there is no frame '", name, '\'', suggestion(name, names)));
}

std::vector<int> SheetDraft::range_of(JsonNode object, std::string_view clip, std::string_view cure) const {
    const auto end_at = [&](std::string_view key) {
        const JsonNode node = required_key(object, key);
        const int frame = whole_of(node);
        if (frame < 0 || frame >= std::ssize(sheet.frames))
            fail_at(node.line(),
                    concat("the clip '", clip, "' uses ", no_such_frame(frame, sheet.frames.size()), cure));
        return frame;
    };
    const int from = end_at("from");
    const int to = end_at("to");
    if (from > to) fail_at(object.line(), concat("the clip '", clip, "' ends at frame ", to, ", before frame ", from));
    std::vector<int> frames(static_cast<std::size_t>(to - from) + 1);
    std::iota(frames.begin(), frames.end(), from);
    return frames;
}

} // namespace weft::detail
