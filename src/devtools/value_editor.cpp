#include "value_editor.hpp"

#include "icon_button.hpp"
#include "words.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/text.hpp>
#include <weft/ui/ui.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

constexpr float name_column = 92;
constexpr float nesting_indent = 8;
constexpr float row_gap = 3;
constexpr std::size_t page_length = 32;

std::string summary_of(ConstValue value) {
    const TypeKind kind = value.type().kind;
    if (kind == TypeKind::Struct) return std::string(short_name(value.type().name));
    if (kind == TypeKind::Enum) return to_string(value);
    return concat(value.count(), value.count() == 1 ? " item" : " items");
}

void erase_element(Value list, std::size_t index) {
    for (; index + 1 < list.count(); ++index) list.element(index).assign(list.element(index + 1));
    list.resize(index);
}

void copy_entries_but(ConstValue from, ConstValue left_out, Value to) {
    to.resize(0);
    from.each_entry([&](ConstValue key, ConstValue value) {
        if (key.data() != left_out.data()) to.insert(OwnedValue(key).get()).assign(value);
    });
}

} // namespace

void ValueEditor::show(Entity entity, ConstValue whole, bool removable, bool start_open) {
    const TypeInfo& type = whole.type();
    at_ = {entity, std::string(type.name)};
    options_.read_only = options_.read_only || !why_not_editable(type.name).empty();
    const std::string_view name = short_name(type.name);
    const auto scope = ui_->scope(name);
    const bool empty = type.tag || (type.kind == TypeKind::Struct && type.fields.empty());
    bool& open = memory_->open.try_emplace(memory_key(), start_open).first->second;
    {
        const auto row = ui_->row({.spacing = row_gap});
        static_cast<void>(ui_->tree(name, {.id = type.name, .open = &open, .leaf = empty, .header = true}));
        const auto remove = [&] { requests_->edits.push_back(Edit::remove(entity, type)); };
        end_row(removable ? Erase(remove) : Erase());
    }
    if (open && !empty) contents(whole);
}

void ValueEditor::part(std::string step, std::string_view label, ConstValue value, Erase erase) {
    const auto scope = ui_->scope(step);
    at_.path.push_back(std::move(step));
    rows(label, value, erase);
    at_.path.pop_back();
}

void ValueEditor::rows(std::string_view label, ConstValue value, Erase erase) {
    const TypeInfo& type = value.type();
    if (fits_a_row(type))
        line(label, [&] { widgets(value); }, erase);
    else if (type.kind == TypeKind::Shared)
        part("0", label, value.element(0), erase);
    else if (type.kind == TypeKind::Optional || type.kind == TypeKind::Variant)
        choice(label, value, erase);
    else
        branch(label, value, erase);
}

void ValueEditor::line(std::string_view label, FunctionRef<void()> widgets, Erase erase) {
    const auto row = ui_->row({.spacing = row_gap});
    const float width = std::max(name_column - nesting_indent * static_cast<float>(depth_), name_column / 2);
    ui_->label(label, {.color = ui_->theme().text_muted, .width = width, .overflow = Overflow::Cut});
    if (label.size() > 8) ui_->tooltip(label);
    {
        const auto between = ui_->row({.width = grow(), .spacing = row_gap});
        widgets();
    }
    end_row(erase);
}

void ValueEditor::end_row(Erase erase) {
    if (erase && !options_.read_only && icon_button(*ui_, Icon::Cross, "remove", "Remove")) (*erase)();
    if (options_.history && icon_button(*ui_, Icon::Clock, "history", "History", options_.watched == at_))
        requests_->history = at_;
}

void ValueEditor::branch(std::string_view label, ConstValue value, Erase erase) {
    const TypeInfo& type = value.type();
    bool& open = memory_->open[memory_key()];
    {
        const auto row = ui_->row({.spacing = row_gap});
        static_cast<void>(ui_->tree(label, {.id = "open", .open = &open, .detail = summary_of(value)}));
        const bool grows = type.kind == TypeKind::List && type.reflected && !options_.read_only;
        if (grows && icon_button(*ui_, Icon::Plus, "add", "Add an item")) {
            change(value, [](Value list) { list.resize(list.count() + 1); });
            open = true;
        }
        end_row(erase);
    }
    if (open) indented([&] { contents(value); });
}

void ValueEditor::choice(std::string_view label, ConstValue value, Erase erase) {
    const TypeInfo& type = value.type();
    const bool optional = type.kind == TypeKind::Optional;
    const bool held = value.count() > 0;
    const bool beside = optional && held && fits_a_row(*type.elements[0]);
    const std::string step = optional ? "0" : concat(value.alternative());
    const auto within = [&](FunctionRef<void()> show) {
        at_.path.push_back(step);
        show();
        at_.path.pop_back();
    };
    const auto chooser = [&] {
        const auto frozen = ui_->disabled(options_.read_only || !type.reflected);
        if (optional) {
            bool wanted = held;
            if (ui_->checkbox(held ? "" : "none", wanted, {.id = "set"}))
                change(value, [&](Value copy) { copy.resize(wanted ? 1 : 0); });
            return;
        }
        std::vector<std::string_view> names;
        for (const TypeInfo* alternative : type.elements) names.push_back(short_name(alternative->name));
        std::size_t chosen = value.alternative();
        if (ui_->drop_down("", chosen, names, {.id = "kind", .width = grow()}) && chosen != value.alternative())
            change(value, [&](Value copy) { copy.set_alternative(chosen); });
    };
    line(
        label,
        [&] {
            chooser();
            if (beside) within([&] { widgets(value.element(0)); });
        },
        erase);
    if (held && !beside) within([&] { indented([&] { contents(value.element(0)); }); });
}

void ValueEditor::contents(ConstValue value) {
    const TypeInfo& type = value.type();
    if (type.kind == TypeKind::Struct) {
        for (const Field& field : type.fields) part(std::string(field.name), field.name, value.field(field));
    } else if (type.kind == TypeKind::Array || type.kind == TypeKind::List) {
        elements(value);
    } else if (type.kind == TypeKind::Map) {
        entries(value);
    } else if (is_flags(type)) {
        flags(value);
    } else {
        rows("value", value, {});
    }
}

void ValueEditor::elements(ConstValue list) {
    const bool shrinks = list.type().kind == TypeKind::List && list.type().reflected;
    const auto [first, end] = page(list.count());
    for (std::size_t index = first; index < end; ++index) {
        bool erased = false;
        const auto erase = [&] { erased = true; };
        part(concat(index), concat(index), list.element(index), shrinks ? Erase(erase) : Erase());
        if (erased) change(list, [&](Value copy) { erase_element(copy, index); });
    }
}

void ValueEditor::entries(ConstValue map) {
    if (!map.type().elements[0]->reflected) {
        ui_->label("Its keys are not reflected.", {.color = ui_->theme().text_disabled, .overflow = Overflow::Wrap});
        return;
    }
    const std::pair<std::size_t, std::size_t> shown = page(map.count());
    std::size_t place = 0;
    map.each_entry([&](ConstValue key, ConstValue value) {
        if (const std::size_t index = place++; index < shown.first || index >= shown.second) return;
        std::string step = key_step(key);
        const std::string label = key.type().kind >= TypeKind::Struct ? to_string(key) : step;
        bool erased = false;
        const auto erase = [&] { erased = true; };
        part(std::move(step), label, value, map.type().reflected ? Erase(erase) : Erase());
        if (erased) change(map, [&](Value copy) { copy_entries_but(map, key, copy); });
    });
    if (map.type().reflected && !options_.read_only) new_entry(map);
}

void ValueEditor::new_entry(ConstValue map) {
    const std::string name = memory_key();
    OwnedValue& key = memory_->new_keys.try_emplace(name, *map.type().elements[0]).first->second;
    const auto scope = ui_->scope("new key");

    // The key is in no world, so its editor's requests are met here.
    EditorRequests asked;
    ValueEditor editor(*ui_, *memory_, asked, {.history = false});
    editor.at_.type = concat("a key of ", name);
    editor.depth_ = depth_;
    editor.rows("new key", key.get(), {});
    for (const Edit& edit : asked.edits) {
        ByteReader reader(edit.value);
        if (const std::optional<Value> target = find_part(key.get(), edit.field.path)) decode(*target, reader);
    }
    if (!asked.complaint.empty()) requests_->complaint = asked.complaint;

    if (ui_->button("Add this key", {.compact = true}))
        change(map, [&](Value copy) { copy.insert(OwnedValue(key).get()); });
}

std::pair<std::size_t, std::size_t> ValueEditor::page(std::size_t count) {
    if (count <= page_length) return {0, count};
    std::size_t& first = memory_->first_shown[memory_key()];
    const auto row = ui_->row({.spacing = row_gap});
    ui_->label("showing from", {.color = ui_->theme().text_muted});
    ui_->drag("", first, {.id = "from", .max = count - page_length, .width = grow()});
    first = std::min(first, count - page_length);
    return {first, first + page_length};
}

void ValueEditor::indented(FunctionRef<void()> widgets) {
    const auto column = ui_->column({.width = grow(), .indent = nesting_indent});
    ++depth_;
    widgets();
    --depth_;
}

void ValueEditor::change(ConstValue value, FunctionRef<void(Value)> alter) {
    try {
        OwnedValue copy(value);
        alter(copy.get());
        requests_->edits.push_back(Edit::set(at_, copy.get()));
    } catch (const std::exception& error) {
        // A type's own `from_text` may throw anything.
        requests_->complaint = concat("cannot edit ", at_, ": ", error.what());
    }
}

} // namespace weft::detail
