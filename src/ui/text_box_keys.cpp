// What keys, input methods and pads do to a text box.

#include "text_box.hpp"

#include <weft/draw/detail/characters.hpp>
#include <weft/platform/clipboard.hpp>

namespace weft::detail {
namespace {

/// A layout with no Latin letters, such as Russian, has its shortcuts where a US one does.
char shortcut_letter(const KeyEvent& event) {
    if (event.letter != 0 || event.key < Key::A || event.key > Key::Z) return event.letter;
    return static_cast<char>('a' + static_cast<int>(event.key) - static_cast<int>(Key::A));
}

} // namespace

TextBox::Outcome TextBox::strike(Gui& gui, Rect bounds, const Keystroke& stroke) {
    if (const auto* key = std::get_if<KeyEvent>(&stroke.event)) return press(gui, bounds, *key, stroke.modifiers);
    column_.reset();
    ends_row_ = false;
    if (const auto* pad = std::get_if<PadButtonEvent>(&stroke.event)) return press(pad->button);
    if (const auto* unfinished = std::get_if<CompositionEvent>(&stroke.event)) compose(*unfinished);
    if (const auto* typed = std::get_if<TextEvent>(&stroke.event)) {
        composition_ = {};
        keyboard_.reset();
        editor.insert(typed->text, TextEditor::Stroke::Typing);
    }
    return Outcome::Editing;
}

void TextBox::compose(const CompositionEvent& event) {
    if (editor.rules.read_only) return;
    composition_.text = typable_text(event.text, true);
    composition_.cursor = character_start(composition_.text, event.cursor);
    if (!composition_.text.empty()) editor.erase(editor.caret());
}

TextBox::Outcome TextBox::press(Gui& gui, Rect bounds, const KeyEvent& key, Modifiers held) {
    // Until an input method has finished, the keys are for it.
    if (!composition_.text.empty()) {
        if (key.key == Key::Escape) composition_ = {};
        return Outcome::Editing;
    }
    // Ctrl with Alt is how some systems report AltGr, which types.
    held.ctrl = (held.ctrl || held.super) && !held.alt;
    const std::string_view text = editor.text();
    const std::size_t before = editor.caret();
    switch (key.key) {
    case Key::Escape: return key.repeat ? Outcome::Editing : Outcome::Canceled;
    case Key::Enter:
    case Key::KeypadEnter:
        if (editor.rules.one_line || held.ctrl) return key.repeat ? Outcome::Editing : Outcome::Submitted;
        editor.insert("\n", TextEditor::Stroke::Single);
        break;
    case Key::Backspace:
        editor.erase(held.ctrl ? editor.word_before() : previous_character(text, editor.caret()));
        break;
    case Key::Delete:
        if (held.shift && !editor.selection().empty())
            use_shortcut(gui, 'x', false);
        else
            editor.erase(held.ctrl ? editor.word_after() : next_character(text, editor.caret()));
        break;
    case Key::Insert:
        if (held.shift || held.ctrl) use_shortcut(gui, held.shift ? 'v' : 'c', false);
        break;
    default:
        if (!held.ctrl || shortcut_letter(key) == 0) {
            move_caret(scene_in(gui, bounds), key.key, held);
            return Outcome::Editing;
        }
        use_shortcut(gui, shortcut_letter(key), held.shift);
    }
    column_.reset();
    ends_row_ = ends_row_ && editor.caret() == before;
    return Outcome::Editing;
}

void TextBox::use_shortcut(Gui& gui, char letter, bool shift) {
    if (letter == 'a') editor.select_all();
    if (letter == 'v') editor.insert(clipboard_of(gui).text(), TextEditor::Stroke::Single);
    if (letter == 'z' && !shift) editor.undo();
    if (letter == 'y' || (letter == 'z' && shift)) editor.redo();
    if ((letter != 'c' && letter != 'x') || editor.selection().empty() || editor.rules.secret) return;
    clipboard_of(gui).set_text(editor.selected_text());
    if (letter == 'x') editor.erase(editor.caret());
}

void TextBox::move_to(CaretPlace place, bool selecting) {
    editor.move_to(place.offset, selecting);
    ends_row_ = place.ends_row;
}

void TextBox::step_caret(bool forward, Modifiers held) {
    const TextSpan selected = editor.selection();
    if (held.ctrl)
        move_to({forward ? editor.word_after() : editor.word_before()}, held.shift);
    else if (!held.shift && !selected.empty())
        move_to({forward ? selected.end : selected.first}, false);
    else
        move_to({(forward ? next_character : previous_character)(editor.text(), editor.caret())}, held.shift);
}

void TextBox::move_caret(const TextScene& scene, Key key, Modifiers held) {
    const auto move_down = [&](int rows) { move_to(view_.place_below(scene, caret(), rows, column_), held.shift); };
    switch (key) {
    case Key::Up: move_down(-1); return;
    case Key::Down: move_down(1); return;
    case Key::PageUp: move_down(-scene.lines()); return;
    case Key::PageDown: move_down(scene.lines()); return;
    case Key::Left:
    case Key::Right: step_caret((key == Key::Right) != view_.runs_leftward(scene, caret()), held); break;
    case Key::Home: move_to({held.ctrl ? 0 : view_.row_span(scene, caret()).first}, held.shift); break;
    case Key::End:
        move_to({held.ctrl ? scene.text.size() : view_.row_span(scene, caret()).end, true}, held.shift);
        break;
    default: return;
    }
    column_.reset();
}

TextBox::Outcome TextBox::press(PadButton button) {
    using Command = ScreenKeyboard::Command;
    if (!keyboard_) {
        if (button == PadButton::East) return Outcome::Canceled;
        if (button == PadButton::Start) return Outcome::Submitted;
        if (!editor.rules.read_only) {
            keyboard_.emplace(layout_);
            return Outcome::Editing;
        }
        // There is nothing to type, but there may be more to read.
        const bool across = button == PadButton::Left || button == PadButton::Right;
        if (across) step_caret(button == PadButton::Right, {.ctrl = true});
        if (button == PadButton::Up)
            move_to({previous_character(editor.text(), editor.paragraph_at(editor.caret()).first)}, false);
        if (button == PadButton::Down)
            move_to({editor.paragraph_at(next_character(editor.text(), editor.caret())).end}, false);
        return button == PadButton::South ? Outcome::Submitted : Outcome::Editing;
    }
    const ScreenKeyboard::Press press = keyboard_->press(button);
    switch (press.command) {
    case Command::Type: editor.insert(press.text, TextEditor::Stroke::Typing); break;
    case Command::Erase: editor.erase(previous_character(editor.text(), editor.caret())); break;
    case Command::Left:
    case Command::Right: step_caret(press.command == Command::Right, {}); break;
    case Command::Done: return Outcome::Submitted;
    case Command::Cancel: return Outcome::Canceled;
    default: break;
    }
    return Outcome::Editing;
}

} // namespace weft::detail
