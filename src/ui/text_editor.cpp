#include "text_editor.hpp"

#include <weft/draw/detail/characters.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

constexpr std::size_t most_edits = 1000;
constexpr std::size_t most_edit_bytes = std::size_t{16} << 20U;

bool is_gap(CharacterKind kind) {
    return kind == CharacterKind::Space || kind == CharacterKind::LineEnd;
}

} // namespace

void TextEditor::reset(std::string_view text) {
    text_ = text;
    history_.clear();
    done_ = 0;
    move_to(text_.size(), false);
}

void TextEditor::adopt(std::string_view text) {
    // What the two have in common at either end stays, so the change can be undone like any other.
    const auto head = static_cast<std::size_t>(std::ranges::mismatch(text_, text).in1 - text_.begin());
    if (head == text.size() && head == text_.size()) return;
    const std::size_t most = std::min(text.size(), text_.size()) - head;
    std::size_t tail = 0;
    while (tail < most && text[text.size() - 1 - tail] == text_[text_.size() - 1 - tail]) ++tail;
    const std::size_t old_end = text_.size() - tail;
    const std::size_t new_end = text.size() - tail;
    const std::size_t caret = caret_ < head ? caret_ : new_end + (std::max(caret_, old_end) - old_end);

    replace({head, old_end}, text.substr(head, new_end - head), Stroke::Single);
    move_to(caret, false);
}

TextSpan TextEditor::selection() const {
    return {std::min(anchor_, caret_), std::max(anchor_, caret_)};
}

std::string_view TextEditor::selected_text() const {
    return std::string_view(text_).substr(selection().first, selection().end - selection().first);
}

void TextEditor::select(std::size_t anchor, std::size_t caret) {
    anchor_ = character_start(text_, anchor);
    caret_ = character_start(text_, caret);
    last_stroke_ = Stroke::Single;
}

std::size_t TextEditor::word_before() const {
    std::size_t offset = previous_character(text_, caret_);
    while (offset > 0 && is_gap(character_kind(text_, offset))) offset = previous_character(text_, offset);
    return word_at(offset).first;
}

std::size_t TextEditor::word_after() const {
    std::size_t offset = caret_;
    while (offset < text_.size() && is_gap(character_kind(text_, offset))) offset = next_character(text_, offset);
    return word_at(offset).end;
}

TextSpan TextEditor::word_at(std::size_t offset) const {
    if (rules.secret) return {0, text_.size()};
    offset = character_start(text_, offset);
    if (character_kind(text_, offset) == CharacterKind::LineEnd) {
        const std::size_t before = previous_character(text_, offset);
        if (character_kind(text_, before) == CharacterKind::LineEnd) return {offset, offset};
        offset = before;
    }
    const CharacterKind kind = character_kind(text_, offset);
    TextSpan word{offset, offset};
    // Forwards from ever further back, since each step backwards through a run of flags must count them all.
    for (std::size_t reach = 64, from = offset; word.first == from && from > 0; reach *= 2) {
        word.first = from = character_start(text_, offset - std::min(offset, reach));
        for (std::size_t at = from; at < offset; at = next_character(text_, at))
            if (character_kind(text_, at) != kind) word.first = next_character(text_, at);
    }
    while (character_kind(text_, word.end) == kind) word.end = next_character(text_, word.end);
    return word;
}

TextSpan TextEditor::paragraph_at(std::size_t offset) const {
    if (rules.one_line) return {0, text_.size()};
    return {offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1, std::min(text_.find('\n', offset), text_.size())};
}

void TextEditor::insert(std::string_view text, Stroke stroke) {
    if (rules.read_only) return;
    std::string typed = typable_text(text, rules.one_line);
    if (rules.max_length > 0) {
        std::size_t end = 0;
        for (std::size_t room = room_for(typed); room > 0 && end < typed.size(); --room)
            end = next_character(typed, end);
        typed.resize(end);
    }
    if (!typed.empty()) replace(selection(), typed, stroke);
}

std::size_t TextEditor::room_for(std::string_view typed) const {
    const std::size_t kept = count_characters(text_) - count_characters(selected_text());
    // An accent that joins the letter before it takes no room.
    const std::size_t before = previous_character(text_, selection().first);
    const std::string last = text_.substr(before, selection().first - before);
    const bool joins = !last.empty() && next_character(last + std::string(typed), 0) > last.size();
    return rules.max_length - std::min(kept, rules.max_length) + (joins ? 1U : 0U);
}

void TextEditor::erase(std::size_t offset) {
    if (rules.read_only) return;
    offset = character_start(text_, offset);
    if (!selection().empty())
        replace(selection(), {}, Stroke::Single);
    else if (offset != caret_)
        replace({std::min(offset, caret_), std::max(offset, caret_)}, {}, Stroke::Erasing);
}

void TextEditor::replace(TextSpan span, std::string_view text, Stroke stroke) {
    Edit edit{span.first, text_.substr(span.first, span.end - span.first), std::string(text), anchor_, caret_};
    text_.replace(span.first, span.end - span.first, text);
    history_.resize(done_);
    if (!extend_last_edit(edit, stroke)) remember(std::move(edit));
    place_caret_after(span.first + text.size());
    last_stroke_ = stroke;
}

bool TextEditor::extend_last_edit(const Edit& edit, Stroke stroke) {
    if (stroke == Stroke::Single || stroke != last_stroke_ || history_.empty()) return false;
    Edit& last = history_.back();
    if (stroke == Stroke::Typing) {
        const bool new_word = !rules.secret && last.inserted.ends_with(' ') && !edit.inserted.starts_with(' ');
        if (new_word || edit.offset != last.offset + last.inserted.size()) return false;
        last.inserted += edit.inserted;
    } else if (edit.offset == last.offset) {
        last.removed += edit.removed;
    } else if (edit.offset + edit.removed.size() == last.offset) {
        last.removed.insert(0, edit.removed);
        last.offset = edit.offset;
    } else {
        return false;
    }
    return true;
}

void TextEditor::remember(Edit edit) {
    history_.push_back(std::move(edit));
    const auto size_of = [](const Edit& one) { return one.removed.size() + one.inserted.size(); };
    std::size_t bytes = 0;
    for (const Edit& one : history_) bytes += size_of(one);
    for (; history_.size() > most_edits || (bytes > most_edit_bytes && history_.size() > 1); history_.pop_front())
        bytes -= size_of(history_.front());
    done_ = history_.size();
}

void TextEditor::undo() {
    if (done_ == 0 || rules.read_only) return;
    const Edit& edit = history_[--done_];
    text_.replace(edit.offset, edit.inserted.size(), edit.removed);
    select(edit.anchor, edit.caret);
}

void TextEditor::redo() {
    if (done_ == history_.size() || rules.read_only) return;
    const Edit& edit = history_[done_++];
    text_.replace(edit.offset, edit.removed.size(), edit.inserted);
    place_caret_after(edit.offset + edit.inserted.size());
}

/// An edit can join the characters on its two sides into one.
void TextEditor::place_caret_after(std::size_t offset) {
    const std::size_t start = character_start(text_, offset);
    move_to(start == offset ? offset : next_character(text_, start), false);
}

} // namespace weft::detail
