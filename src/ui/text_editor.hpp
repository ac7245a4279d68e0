#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

namespace weft::detail {

/// Bytes from `first` up to `end`.
struct TextSpan {
    std::size_t first = 0;
    std::size_t end = 0;

    [[nodiscard]] bool empty() const { return first == end; }
};

struct EditRules {
    std::size_t max_length = 0; ///< In characters. No limit, if zero.
    bool one_line = true;
    bool secret = false; ///< The whole text counts as one word, so that nothing shows where its spaces are.
    bool read_only = false;
};

/// A text, its selection and its history. It knows nothing of keys or fonts.
/// The caret and the selection's other end, the anchor, always lie between characters.
class TextEditor {
public:
    /// Edits of one kind in a row are undone together, a word at a time.
    enum class Stroke : std::uint8_t { Single, Typing, Erasing };

    EditRules rules;

    /// Takes any bytes as they are, puts the caret at the end and forgets the history.
    void reset(std::string_view text);
    /// Takes a text that the program changed, and keeps the caret as near its place as it can.
    void adopt(std::string_view text);

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] std::size_t caret() const { return caret_; }
    [[nodiscard]] TextSpan selection() const;
    [[nodiscard]] std::string_view selected_text() const;

    void select(std::size_t anchor, std::size_t caret);
    void select_all() { select(0, text_.size()); }
    void move_to(std::size_t offset, bool selecting) { select(selecting ? anchor_ : offset, offset); }

    /// The start of the word before the caret, and the end of the one after it.
    [[nodiscard]] std::size_t word_before() const;
    [[nodiscard]] std::size_t word_after() const;
    /// The word, or the run of spaces or of symbols, that holds a byte.
    [[nodiscard]] TextSpan word_at(std::size_t offset) const;
    /// The same between line feeds.
    [[nodiscard]] TextSpan paragraph_at(std::size_t offset) const;

    /// Replaces the selection with as much of `text` as the rules allow.
    void insert(std::string_view text, Stroke stroke);
    /// Erases the selection, or with none, from the caret to `offset`.
    void erase(std::size_t offset);
    void undo();
    void redo();

private:
    struct Edit {
        std::size_t offset = 0;
        std::string removed;
        std::string inserted;
        std::size_t anchor = 0; ///< Before the edit.
        std::size_t caret = 0;
    };

    [[nodiscard]] std::size_t room_for(std::string_view typed) const;
    void replace(TextSpan span, std::string_view text, Stroke stroke);
    [[nodiscard]] bool extend_last_edit(const Edit& edit, Stroke stroke);
    void remember(Edit edit);
    void place_caret_after(std::size_t offset);

    std::string text_;
    std::size_t anchor_ = 0;
    std::size_t caret_ = 0;
    std::deque<Edit> history_;
    std::size_t done_ = 0; ///< The edits after this many have been undone.
    Stroke last_stroke_ = Stroke::Single;
};

} // namespace weft::detail
