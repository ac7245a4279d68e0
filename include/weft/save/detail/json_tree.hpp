#pragma once

// The shape that stored values take on their way between bytes, text and today's types.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace weft::detail {

inline constexpr std::size_t max_json_depth = 1'024;
inline constexpr std::size_t max_json_values = std::size_t{1} << 27U;

enum class JsonKind : std::uint8_t { Null, Bool, Number, Text, Array, Object };

class JsonNode;

/// Values in the order that they are written, at 16 bytes each. A number stays as its digits, since only the type
/// that it is meant for can round it correctly.
class JsonTree {
public:
    struct Entry {
        std::uint32_t start; ///< Of its key in the pool. Its text follows that.
        std::uint32_t key_size;
        std::uint32_t size; ///< Of its text, or how many entries an array or object spans after its own.
        std::uint32_t line : 29;
        std::uint32_t kind : 3;
    };

    /// Returns its index. What is added after an array or an object is inside it, until that is closed.
    std::uint32_t add(JsonKind kind, std::string_view key, std::string_view text = {}, std::size_t line = 0);
    void close(std::uint32_t index) { entries_[index].size = static_cast<std::uint32_t>(entries_.size()) - index - 1; }
    void reserve(std::size_t values, std::size_t text);
    void clear();

    [[nodiscard]] JsonNode root() const;

private:
    friend class JsonNode;

    std::vector<Entry> entries_;
    std::string pool_;
};

/// One value of a tree, and a range over the values directly inside it.
class JsonNode {
public:
    struct Iterator;

    JsonNode(const JsonTree& tree, std::uint32_t index) : tree_(&tree), index_(index) {}

    [[nodiscard]] const JsonTree& tree() const { return *tree_; }
    [[nodiscard]] std::uint32_t index() const { return index_; }
    [[nodiscard]] JsonKind kind() const { return static_cast<JsonKind>(entry().kind); }
    [[nodiscard]] bool is(JsonKind wanted) const { return kind() == wanted; }
    [[nodiscard]] bool has_parts() const { return kind() >= JsonKind::Array; }
    /// 0 unless it was read from text.
    [[nodiscard]] std::size_t line() const { return entry().line; }
    [[nodiscard]] std::string_view key() const { return {tree_->pool_.data() + entry().start, entry().key_size}; }
    [[nodiscard]] std::string_view text() const {
        return {tree_->pool_.data() + entry().start + entry().key_size, has_parts() ? 0 : entry().size};
    }

    /// The index after all that it holds.
    [[nodiscard]] std::uint32_t end_index() const { return index_ + 1 + (has_parts() ? entry().size : 0); }
    [[nodiscard]] bool holds(JsonNode other) const { return other.index_ >= index_ && other.index_ < end_index(); }
    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] Iterator end() const;

    // Both are O(parts).
    [[nodiscard]] std::size_t count() const;
    [[nodiscard]] std::optional<JsonNode> find(std::string_view wanted) const;

private:
    [[nodiscard]] const JsonTree::Entry& entry() const { return tree_->entries_[index_]; }

    const JsonTree* tree_;
    std::uint32_t index_;
};

struct JsonNode::Iterator {
    JsonNode node;

    JsonNode operator*() const { return node; }
    Iterator& operator++() {
        node.index_ = node.end_index();
        return *this;
    }
    bool operator==(const Iterator& other) const { return node.index_ == other.node.index_; }
};

inline JsonNode::Iterator JsonNode::begin() const {
    return {{*tree_, index_ + 1}};
}
inline JsonNode::Iterator JsonNode::end() const {
    return {{*tree_, end_index()}};
}
inline JsonNode JsonTree::root() const {
    return {*this, 0};
}

/// Takes a byte order mark, UTF-16, any line ending, comments and trailing commas. Throws as `fail_at` does.
[[nodiscard]] JsonTree parse_json(std::span<const std::byte> file);

/// On one line.
void append_json(std::string& text, JsonNode node);
/// Cut short, for a message.
[[nodiscard]] std::string excerpt(JsonNode node);

[[nodiscard]] bool is_utf8(std::string_view text);

/// Throws an `Error` that `in_file` turns into `name:line: cause`. Line 0 is no line.
[[noreturn]] void fail_at(std::size_t line, std::string_view cause);
/// Puts a file's name before the message of what was thrown while reading it.
[[nodiscard]] std::string in_file(std::string_view name, std::string_view message);

/// Throws unless it is an array or an object, as `kind` says.
void require_kind(JsonNode node, JsonKind kind, std::string_view what);
/// Throws, suggesting the nearest, if an object has a key that is not one of `known`, or has one twice.
void require_keys(JsonNode object, std::initializer_list<std::string_view> known);

} // namespace weft::detail
