// The one file that sees nlohmann-json. It is given strict UTF-8 JSON, with every line where it was.
// Not joined: in a larger file GCC has no room left to inline the lexer.

#include <weft/save/detail/json_tree.hpp>

#include <weft/assets/detail/text_file.hpp>
#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

std::size_t line_at(std::string_view text, std::size_t offset) {
    return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

/// Overwrites with spaces what people write and JSON lacks.
class Tidier {
public:
    explicit Tidier(std::string& text) : text_(text) {}

    /// Returns how many values there can be.
    std::size_t run() {
        while (at_ < text_.size()) {
            const char letter = text_[at_];
            if (letter == ' ' || letter == '\n' || letter == '\t')
                ++at_;
            else if (letter == '/')
                blank_comment();
            else if (letter == '\'' || static_cast<unsigned char>(letter) >= 0x80)
                blank_or_refuse();
            else
                pass_token(letter);
        }
        if (last_ == 0) throw Error("is empty");
        return values_;
    }

private:
    [[nodiscard]] std::string_view rest() const { return std::string_view(text_).substr(at_); }
    [[noreturn]] void fail(std::string_view cause) const { fail_at(line_at(text_, at_), cause); }

    void blank(std::size_t count) {
        for (const std::size_t end = at_ + count; at_ < end; ++at_)
            if (text_[at_] != '\n') text_[at_] = ' ';
    }

    void blank_comment() {
        if (rest().starts_with("//")) {
            blank(std::min(rest().find('\n'), rest().size()));
            return;
        }
        if (!rest().starts_with("/*")) fail("has a '/' that begins no comment");
        const std::size_t end = rest().find("*/", 2);
        if (end == std::string_view::npos) fail("has a comment that is never closed");
        blank(end + 2);
    }

    void blank_or_refuse() {
        for (const std::string_view invisible : {"\xef\xbb\xbf", "\xc2\xa0", "\xe2\x80\x8b"}) {
            if (!rest().starts_with(invisible)) continue;
            blank(invisible.size());
            return;
        }
        if (rest().starts_with('\'') || rest().starts_with("\xe2\x80\x9c") || rest().starts_with("\xe2\x80\x98"))
            fail("has a single or curly quote, where JSON needs a straight double one");
        fail("is not valid JSON: it has a character outside quotes that is not ASCII");
    }

    void pass_token(char letter) {
        if ((letter == '}' || letter == ']') && last_ == ',' && after_value_) text_[last_at_] = ' ';
        after_value_ = last_ != '[' && last_ != '{';
        if (letter == ',' || letter == '[' || letter == '{') ++values_;
        last_ = letter;
        last_at_ = at_++;
        if (letter != '"') return;
        // In locals, since as far as the compiler knows the text could hold this object.
        const std::string_view text = text_;
        std::size_t end = at_;
        while (end < text.size() && text[end] != '"') {
            if (text[end] == '\n') {
                at_ = end;
                fail("has text whose closing quote is missing");
            }
            end += text[end] == '\\' ? 2U : 1U;
        }
        at_ = end + 1;
    }

    std::string& text_;
    std::size_t at_ = 0;
    std::size_t values_ = 1;
    char last_ = 0;
    std::size_t last_at_ = 0;
    bool after_value_ = false;
};

struct Lines {
    std::size_t reached = 1;
    std::size_t of_token = 1; ///< The parser reads one character past a number, which may end the line.
};

/// The parser's events carry no position, so its input keeps count.
struct CountingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    Lines* lines;

    reference operator*() const { return *at; }
    CountingIterator& operator++() {
        if (*at == '\n')
            ++lines->reached;
        else if (*at != ' ')
            lines->of_token = lines->reached;
        ++at;
        return *this;
    }
    bool operator==(const CountingIterator& other) const { return at == other.at; }
};

class TreeBuilder {
public:
    TreeBuilder(JsonTree& tree, const Lines& lines) : tree_(tree), lines_(lines) {}

    bool null() { return add(JsonKind::Null, {}); }
    bool boolean(bool value) { return add(JsonKind::Bool, value ? "true" : "false"); }
    // Only a number with a minus sign arrives as signed.
    bool number_integer(std::int64_t value) { return add(JsonKind::Number, value == 0 ? "-0" : std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) { return add(JsonKind::Number, std::to_string(value)); }
    bool number_float(double /*rounded*/, std::string digits) {
        // The parser has put in the C locale's decimal point.
        std::ranges::replace(digits, ',', '.');
        return add(JsonKind::Number, digits);
    }
    bool string(const std::string& text) { return add(JsonKind::Text, text); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool key(const std::string& name) {
        key_ = name;
        key_line_ = lines_.of_token;
        return true;
    }
    bool start_object(std::size_t /*count*/) { return open(JsonKind::Object); }
    bool start_array(std::size_t /*count*/) { return open(JsonKind::Array); }
    bool end_object() { return end_array(); }
    bool end_array() {
        tree_.close(open_.back());
        open_.pop_back();
        return true;
    }

    [[noreturn]] bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                                  const nlohmann::json::exception& error) const {
        std::string_view cause = error.what();
        const auto says = [&](std::string_view words) { return cause.find(words) != std::string_view::npos; };
        if (says("ill-formed UTF-8")) fail_at(lines_.of_token, "has text that is not UTF-8; save the file as UTF-8");
        if (says("unexpected end of input") || says("missing closing quote"))
            fail_at(lines_.of_token, "is truncated: it ends before all that it opens is closed");
        if (says("invalid literal"))
            fail_at(lines_.of_token, R"(has a word that needs quotes, as names, text, "nan" and "inf" do)");
        if (says("forbidden character after backslash"))
            fail_at(lines_.of_token, "has a lone backslash in text; write two, or / in a path");
        cause.remove_prefix(says(" - ") ? cause.find(" - ") + 3 : cause.find("] ") + 2);
        const bool lacks_comma = says("unexpected string literal; expected '}'") || says("; expected ']'");
        fail_at(lines_.of_token,
                concat("is not valid JSON: ", cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 120)),
                       lacks_comma ? "; is a comma missing?" : ""));
    }

private:
    bool add(JsonKind kind, std::string_view text) {
        last_ = tree_.add(kind, key_, text, key_line_ > 0 ? key_line_ : lines_.of_token);
        key_.clear();
        key_line_ = 0;
        return true;
    }

    bool open(JsonKind kind) {
        if (open_.size() == max_json_depth)
            fail_at(lines_.of_token, concat("nests more than ", max_json_depth, " deep"));
        add(kind, {});
        open_.push_back(last_);
        return true;
    }

    JsonTree& tree_;
    const Lines& lines_;
    std::string key_;
    std::size_t key_line_ = 0;
    std::uint32_t last_ = 0;
    std::vector<std::uint32_t> open_;
};

} // namespace

JsonTree parse_json(std::span<const std::byte> file) {
    TextFile decoded = decode_text(file);
    if (!decoded.fault.empty()) fail_at(decoded.line, decoded.fault);
    std::string& text = decoded.text;
    JsonTree tree;
    tree.reserve(Tidier(text).run(), text.size());
    Lines lines;
    TreeBuilder builder(tree, lines);
    nlohmann::json::sax_parse(CountingIterator{text.data(), &lines},
                              CountingIterator{text.data() + text.size(), &lines}, &builder);
    return tree;
}

} // namespace weft::detail
