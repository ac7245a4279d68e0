// A JSON save is written from the body of a binary one, so `weft inspect` and the game print the same text.

#include "names.hpp"
#include "save_body.hpp"

#include <weft/core/text.hpp>

#include <algorithm>
#include <numeric>

namespace weft::detail {
namespace {

/// Starts the next line of an object or a list whose lines are being gathered.
void begin_line(std::string& lines, std::size_t indent) {
    lines += lines.empty() ? "\n" : ",\n";
    lines.append(indent, ' ');
}

void begin_member(std::string& lines, std::size_t indent, std::string_view key) {
    begin_line(lines, indent);
    append_json_text(lines, key);
    lines += ": ";
}

void append_handles(std::string& lines, std::size_t indent, std::span<const Entity> handles) {
    constexpr std::size_t per_line = 10;
    for (std::size_t index = 0; index < handles.size(); ++index) {
        if (index % per_line == 0)
            begin_line(lines, indent);
        else
            lines += ", ";
        append_json_text(lines, to_string(handles[index]));
    }
}

bool in_index_order(std::span<const Entity> handles) {
    return std::ranges::is_sorted(handles, {}, &Entity::index);
}

class JsonSaveWriter {
public:
    explicit JsonSaveWriter(std::span<const std::byte> body)
        : body_(body), values_(body_.schema()), handles_(body_.indices()) {
        // A guess, to spare copies as it grows: a value's text is about four times its bytes.
        lines_.reserve(4 * body.size());
    }

    std::vector<std::byte> run() && {
        while (const std::optional<StoredTable> table = body_.next_table()) read_table(*table);
        list_children();

        file_.reserve(lines_.size() + pieces_.size() * 8 + handles_.size() * 24 + order_.size() + free_.size() +
                      resources_.size() + events_.size() + sparse_order_.size() + 4'096);
        put(concat("{\n  \"weft\": \"save\",\n  \"format\": ", save_format.version));
        append_section("versions", "{}", versions());
        append_section("resources", "{}", resources_);
        append_section("absent_resources", "[]", listed(body_.absent_resources()));
        append_entities();
        append_section("events", "{}", events_);
        append_section("systems", "[]", listed(body_.systems()));
        put(concat(",\n  \"indices\": ", body_.indices()));
        append_section("free", "[]", free_);
        append_section("order", "[]", order_);
        append_section("sparse_order", "{}", sparse_order_);
        put("\n}\n");
        return std::move(file_).take();
    }

private:
    /// One component's line, which lies in `lines_`.
    struct Piece {
        std::uint32_t start;
        std::uint32_t size;
        std::uint32_t index;
    };

    [[nodiscard]] const std::string& name_of(std::uint32_t column) const { return body_.schema().types()[column].name; }

    void read_table(const StoredTable& table) {
        switch (table.kind) {
        case TableKind::Free: append_handles(free_, 4, table.entities); break;
        case TableKind::Events: read_events(table); break;
        case TableKind::Resource:
            begin_member(resources_, 4, name_of(table.columns[0]));
            values_.append_json(table.columns[0], body_.bytes(), resources_);
            break;
        case TableKind::Entities:
            for (const Entity entity : table.entities)
                if (std::exchange(handles_[entity.index()], entity))
                    body_.bytes().fail(concat(entity, " is there twice"));
            if (!in_index_order(table.entities)) append_handles(order_, 4, table.entities);
            for (const std::uint32_t column : table.columns) read_components(column, table.entities);
            break;
        case TableKind::Sparse:
            read_components(table.columns[0], table.entities);
            if (in_index_order(table.entities)) break;
            std::string handles;
            append_handles(handles, 6, table.entities);
            begin_member(sparse_order_, 4, name_of(table.columns[0]));
            sparse_order_ += concat("[", handles, "\n    ]");
        }
    }

    void read_events(const StoredTable& table) {
        std::vector<EventTurn> turns(table.rows);
        values_.read(table.columns[0], body_.bytes(), value_of(turns[0]), turns.size());
        std::string lines;
        for (const EventTurn& turn : turns) {
            begin_line(lines, 6);
            lines += concat(R"({"system": )", turn.system, R"(, "last_tick": )", turn.last_tick, R"(, "event": )");
            values_.append_json(table.columns[1], body_.bytes(), lines);
            lines += '}';
        }
        begin_member(events_, 4, name_of(table.columns[1]));
        events_ += concat("[", lines, "\n    ]");
    }

    void read_components(std::uint32_t column, std::span<const Entity> entities) {
        if (name_of(column) == Parent::type_name) {
            std::vector<Parent> links(entities.size());
            values_.read(column, body_.bytes(), value_of(links[0]), links.size());
            next_siblings_.resize(handles_.size());
            for (std::size_t row = 0; row < links.size(); ++row)
                next_siblings_[entities[row].index()] = links[row].next_sibling;
        } else if (name_of(column) == Children::type_name) {
            std::vector<Children> links(entities.size());
            values_.read(column, body_.bytes(), value_of(links[0]), links.size());
            for (std::size_t row = 0; row < links.size(); ++row)
                first_children_.emplace_back(entities[row], links[row].first);
        } else {
            std::string key;
            append_json_text(key, name_of(column));
            key += ": ";
            for (const Entity entity : entities) {
                const std::size_t start = lines_.size();
                lines_ += key;
                values_.append_json(column, body_.bytes(), lines_);
                end_piece(start, entity);
            }
        }
    }

    /// The links would be hard to edit and keep whole, so a parent lists its children instead.
    void list_children() {
        for (const auto& [parent, first] : first_children_) {
            const std::size_t start = lines_.size();
            lines_ += concat('"', Children::type_name, "\": [");
            // Each link is used up, so a corrupt ring ends too.
            for (Entity child = first; child && child.index() < next_siblings_.size();) {
                if (lines_.back() != '[') lines_ += ", ";
                append_json_text(lines_, to_string(child));
                child = std::exchange(next_siblings_[child.index()], {});
            }
            lines_ += ']';
            end_piece(start, parent);
        }
    }

    void end_piece(std::size_t start, Entity entity) {
        if (lines_.size() > UINT32_MAX) throw Error("is too large for JSON: the limit is 4 GiB");
        pieces_.push_back(
            {static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(lines_.size() - start), entity.index()});
    }

    [[nodiscard]] std::string versions() const {
        std::map<std::string_view, std::uint32_t> by_name;
        for (const StoredType& type : body_.schema().types()) {
            const bool is_link = type.name == Parent::type_name || type.name == Children::type_name;
            if (type.kind == TypeKind::Struct && type.name != nameless_struct && !is_link)
                by_name[type.name] = type.version;
        }
        std::string lines;
        for (const auto& [name, version] : by_name) {
            begin_member(lines, 4, name);
            lines += std::to_string(version);
        }
        return lines;
    }

    [[nodiscard]] static std::string listed(std::span<const std::string_view> names) {
        std::string lines;
        for (const std::string_view name : names) {
            begin_line(lines, 4);
            append_json_text(lines, name);
        }
        return lines;
    }

    void append_section(std::string_view key, std::string_view brackets, std::string_view lines) {
        if (!lines.empty()) put(concat(",\n  \"", key, "\": ", brackets[0], lines, "\n  ", brackets[1]));
    }

    /// By index and then by name, so that a line stays where it is in the text when its entity changes table.
    void append_entities() {
        std::vector<std::uint32_t> ends(handles_.size() + 1);
        for (const Piece& piece : pieces_) ++ends[piece.index + 1];
        std::partial_sum(ends.begin(), ends.end(), ends.begin());
        std::vector<Piece> sorted(pieces_.size());
        for (const Piece& piece : pieces_) sorted[ends[piece.index]++] = piece;

        const auto line_of = [&](const Piece& piece) { return std::string_view(&lines_[piece.start], piece.size); };
        put(",\n  \"entities\": {");
        std::size_t next = 0;
        std::string_view separator = "\n    \"";
        for (std::size_t index = 0; index < handles_.size(); ++index) {
            const std::span<Piece> pieces = std::span(sorted).subspan(next, ends[index] - next);
            next = ends[index];
            if (!handles_[index] && !pieces.empty())
                throw Error(concat("index ", index, " has components but no entity"));
            if (!handles_[index]) continue;
            put(std::exchange(separator, ",\n    \""));
            put(to_string(handles_[index]));
            put("\": {");
            std::ranges::sort(pieces, {}, line_of);
            for (const Piece& piece : pieces) {
                put(&piece == pieces.data() ? "\n      " : ",\n      ");
                put(line_of(piece));
            }
            put(pieces.empty() ? "}" : "\n    }");
        }
        put("\n  }");
    }

    void put(std::string_view text) { file_.write_bytes(std::as_bytes(std::span(text))); }

    BodyReader body_;
    SchemaReader values_;
    std::vector<Entity> handles_;       ///< By index.
    std::vector<Entity> next_siblings_; ///< By index.
    std::vector<std::pair<Entity, Entity>> first_children_;
    std::vector<Piece> pieces_;
    std::string lines_;
    std::string resources_;
    std::string events_;
    std::string free_;
    std::string order_;
    std::string sparse_order_;
    ByteWriter file_;
};

} // namespace

std::vector<std::byte> body_to_json(std::span<const std::byte> body) {
    return JsonSaveWriter(body).run();
}

} // namespace weft::detail
